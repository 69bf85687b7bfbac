// Faults for which `fix` has a patch.
import { block, exec, file, namedHost } from '../hcl.ts';
import type { Observation, Scenario, Stack } from '../scenario.ts';
import { stacks } from '../stacks.ts';
import { define, hostAndToken } from './define.ts';
import { eksEndpoint, eksLookup, withEksCluster } from './eks.ts';

/** A scenario that must misbehave as it is, and must not once a rule's patches are applied. */
export interface Repair {
  rule: string;
  /** What `fix` is given as `--context`. */
  context?: string;
  scenario: Scenario;
  /** The steps that the patch is meant to mend. Default: all. */
  at?: (keyof Observation)[];
  /** The credential that its author means. Default: any. */
  credential?: string;
  /** What a patch that changes a version constraint makes Terraform install. */
  stackAfter?: Stack;
}

const host = `host = ${namedHost}`;
const existing = '"shared-existing"';
const lookedUp = 'data.aws_eks_cluster.main';

const helmBlock = {
  'provider.tf': file(block('provider "helm"', block('kubernetes', ...hostAndToken))),
};
const helmConstraint = block(
  'terraform',
  block('required_providers', block('helm =', 'source = "hashicorp/helm"', 'version = "~> 3.0"')),
);

export const repairs: Repair[] = [
  {
    rule: 'missing-dependency',
    scenario: define('fix-missing-dependency', {
      provider: hostAndToken,
      user: 'none',
      blocks: [
        block('resource "kubernetes_namespace" "apps"', block('metadata', 'name = "apps"')),
        block(
          'resource "kubernetes_config_map" "user"',
          block('metadata', 'name = "settings"', 'namespace = "apps"'),
        ),
      ],
      alone: true,
      ci: true,
    }),
  },
  {
    rule: 'deferred-data-source',
    at: ['cluster-updated'],
    scenario: withEksCluster('fix-deferred-data-source', {
      provider: [...eksEndpoint(lookedUp), exec()],
      blocks: [eksLookup('aws_eks_cluster', 'local.name', 'depends_on = [aws_eks_cluster.main]')],
    }),
  },
  {
    rule: 'exec-shell-syntax',
    scenario: define('fix-exec-pipe', {
      provider: [host, exec({ args: '["get-token", "|", "jq", ".status.token"]' })],
      alone: true,
    }),
  },
  {
    rule: 'exec-api-version',
    scenario: define('fix-exec-api-version', {
      provider: [host, exec({ version: 'v1alpha1' })],
      alone: true,
    }),
  },
  {
    rule: 'unsupported-argument',
    scenario: define('fix-load-config-file', {
      provider: [...hostAndToken, 'load_config_file = false'],
      alone: true,
    }),
  },
  {
    rule: 'unsupported-argument',
    stackAfter: stacks.previousProviders,
    scenario: define('fix-helm3-pin', {
      user: 'release',
      provider: [],
      files: {
        ...helmBlock,
        'versions.tf': file(helmConstraint),
      },
      alone: true,
    }),
  },
  {
    rule: 'unsupported-argument',
    scenario: define('fix-helm3-attribute', {
      user: 'release',
      provider: [],
      files: helmBlock,
      alone: true,
    }),
  },
  {
    rule: 'conflicting-auth',
    credential: 'exec',
    scenario: define('fix-conflicting-auth', { provider: [...hostAndToken, exec()] }),
  },
  {
    rule: 'mixed-connection',
    credential: 'exec',
    scenario: define('fix-mixed-connection', {
      provider: [
        host,
        'cluster_ca_certificate = var.certificate',
        'config_path = "~/.kube/config"',
        exec(),
      ],
    }),
  },
  {
    rule: 'certificate-encoding',
    scenario: define('fix-certificate-encoding', {
      stack: stacks.eks,
      provider: [
        `host = ${lookedUp}.endpoint`,
        `cluster_ca_certificate = ${lookedUp}.certificate_authority[0].data`,
        exec(),
      ],
      blocks: [eksLookup('aws_eks_cluster', existing)],
      alone: true,
    }),
  },
  {
    rule: 'expiring-token',
    scenario: define('fix-expiring-token', {
      stack: stacks.eks,
      provider: [host, 'token = data.aws_eks_cluster_auth.main.token'],
      blocks: [eksLookup('aws_eks_cluster_auth', existing)],
      waitsForApproval: true,
    }),
  },
];
