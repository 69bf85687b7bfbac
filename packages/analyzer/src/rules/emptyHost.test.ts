import { provider, user, variable } from '../__testUtils__/terraform';
import { testRule } from '../__testUtils__/testRule';

const inDev = 'count = terraform.workspace == "dev" ? 1 : 0';
const onlyInDev = (moduleCount: string, repository = 'example.com/m') =>
  `${provider('host = terraform.workspace == "dev" ? "https://a.example.com" : null')}resource "kubernetes_namespace" "a" {\n${inDev}\n}\nmodule "m" {\nsource = "git::https://${repository}"\n${moduleCount}\n}\n`;

const byMap = (gate: string) =>
  `locals {\nown = { a = [1, 1], b = [0, 0], c = [0, 1], d = [1, 1] }[terraform.workspace]\n}\n${provider('host = local.own[0] == 1 ? "https://a.example.com" : null')}resource "kubernetes_namespace" "a" {\n${gate}\n}\n`;

testRule('empty-host', {
  fires: {
    'a workspace in which only an unread module is left': [
      onlyInDev(''),
      { at: 'host', says: 'can be empty' },
    ],
    'one of several workspaces with resources': [
      byMap('count = local.own[1]'),
      { at: 'host', says: 'can be empty' },
    ],
    'one of several workspaces in which a resource is enabled': [
      byMap('lifecycle {\nenabled = local.own[1] == 1\n}'),
      { at: 'host', says: 'can be empty' },
    ],
    'a map that may lack the workspace': [
      provider('host = lookup({ prod = "https://a" }, terraform.workspace, "")') + user,
      {
        at: 'host',
        says: 'for any `terraform.workspace` that its map does not list',
        advises: 'no default',
      },
    ],
    'a blank default': [
      variable('url', 'default = ""') + provider('host = var.url') + user,
      { at: 'host', says: 'is empty, as `var.url`', severity: 'error' },
    ],
    'a branch of a required flag': [
      variable('on') + provider('host = var.on ? "https://a.example.com" : null') + user,
      { at: 'host', says: 'can be empty' },
    ],
    'a scheme with nothing after it': [
      variable('name', 'default = ""') + provider('host = "https://${var.name}"') + user,
      { at: 'host', says: 'empty' },
    ],
    'a cluster that a flag switches off': [
      `${variable('on')}resource "aws_eks_cluster" "main" {\ncount = var.on ? 1 : 0\n}\n${provider('host = join("", aws_eks_cluster.main[*].endpoint)')}${user}`,
      {
        at: 'host',
        says: '`aws_eks_cluster.main` has no instance',
        passes: ['aws_eks_cluster.main'],
      },
    ],
    'a blank behind remote state, as an info': [
      `data "terraform_remote_state" "a" {}\n${provider('host = try(data.terraform_remote_state.a.outputs.url, "")')}${user}`,
      { at: 'host', says: 'other state', severity: 'info' },
    ],
  },
  quiet: {
    'several workspaces without resources': byMap('count = local.own[0]'),
    'a workspace without resources or unread modules': onlyInDev(inDev),
    'a workspace with only a popular module that uses no cluster, taken from GitHub': onlyInDev(
      '',
      'github.com/terraform-aws-modules/terraform-aws-secrets-manager.git?ref=v2',
    ),
    'a missing key that stops the run before `try` sees it': `locals {\nown = { prod = { host = "https://a" } }[terraform.workspace]\n}\n${provider('host = try(local.own.host, "")')}${user}`,
    'a required variable':
      variable('url') + provider('host = var.url != "" ? var.url : null') + user,
    'a cluster that is on by default': `${variable('on', 'default = true')}resource "aws_eks_cluster" "main" {\ncount = var.on ? 1 : 0\n}\n${provider('host = one(aws_eks_cluster.main[*].endpoint)')}${user}`,
    'a switch between a host and a context':
      variable('local') +
      provider(
        'host = var.local ? null : "https://a.example.com"\nconfig_path = var.local ? "~/.kube/config" : null\nconfig_context = var.local ? "kind" : null',
      ) +
      user,
    'a flag from a module out of reach': `module "m" {\nsource = "acme/m/aws"\n}\n${provider('host = module.m.on ? "https://a.example.com" : ""')}${user}`,
    'a block that nothing uses': provider('host = ""'),
  },
});
