import { scan } from '../__testUtils__/scan';
import { connect } from '../naming/__testUtils__/roots';
import type { Files } from './__testUtils__/pipelines';
import { workflow } from './__testUtils__/pipelines';

const apply = 'terraform apply -var given=';
const script = (value: string) => ({ 'apply.sh': `#!/bin/bash\n${apply}"${value}"` });
const make = (value: string) => ({ Makefile: `GIVEN ?= ${value}\napply:\n\t${apply}$(GIVEN)` });
const unit = (value: string) => ({ 'terragrunt.hcl': `inputs = { given = ${value} }` });
const after = (...lines: string[]) => ({
  'apply.sh': ['#!/bin/bash', ...lines, `${apply}"$C"`].join('\n'),
});
const dispatched = (input: string) =>
  workflow(
    `- run: ${apply}%{{ inputs.c }}`,
    `on: { workflow_dispatch: { inputs: { c: ${input} } } }`,
  );
const withFallback = `variable "given" {}
${connect('config_path = "~/.kube/config"', 'config_context = coalesce(var.given, "shop")')}`;
const validated = `variable "given" {
  validation { condition = var.given != "" }
}
${connect('config_path = "~/.kube/config"', 'config_context = var.given')}`;

function verdictsOf(files: Files, ...lines: string[]) {
  const { runs } = scan({ 'main.tf': `variable "given" {}\n${connect(...lines)}`, ...files });
  return runs.flatMap(({ uses }) => uses.map(({ verdict }) => verdict));
}

it.each<[Files, string]>([
  [script('$(kubectl config current-context)'), 'default-kubeconfig'],
  [script('${1:-$(kubectx -c)}'), 'default-kubeconfig'],
  [make('$(shell kubectl config current-context)'), 'default-kubeconfig'],
  [unit('run_cmd("kubectl", "config", "current-context")'), 'default-kubeconfig'],
  [script('$(kubectl config get-contexts -o name | grep shop)'), 'stable'],
  [unit('run_cmd("./context")'), 'stable'],
  [script('${CONTEXT:-}'), 'default-kubeconfig'],
  [make(''), 'default-kubeconfig'],
  [{ justfile: `apply given="":\n  ${apply}{{given}}` }, 'default-kubeconfig'],
  [dispatched("{ default: '' }"), 'default-kubeconfig'],
  [dispatched("{ default: '', required: true }"), 'stable'],
  [script('$CONTEXT'), 'stable'],
  [make('shop'), 'stable'],
  [after('C=${CONTEXT:-}', '[ -n "$C" ] || exit 1'), 'stable'],
  [after('C=${1:-}', 'if [ $# -lt 1 ]; then usage; fi'), 'stable'],
  [after('C=${CONTEXT:-}', ': "${C:?}"'), 'stable'],
  [after('C=${CONTEXT:-}', 'echo "$C"'), 'default-kubeconfig'],
  [after('C=${CONTEXT:-}', 'for each in C; do need $each; done'), 'stable'],
  [
    { ...script('${CONTEXT:-}'), '.gitlab-ci.yml': 'a: { script: [./apply.sh] }' },
    'default-kubeconfig',
  ],
  [{ ...make(''), '.gitlab-ci.yml': 'a: { script: [make apply] }' }, 'default-kubeconfig'],
  [{ ...make(''), '.gitlab-ci.yml': 'a: { script: [make apply GIVEN=$CONTEXT] }' }, 'stable'],
  [after('C=${CONTEXT:-}', 'if [ -n "$C" ]; then echo "no error in $C"; fi'), 'default-kubeconfig'],
  [after('C=${CONTEXT:-}', '[ -n "$C" ] && FLAGS="--context $C"'), 'default-kubeconfig'],
  [after('C=', 'if [ -n "$1" ]; then C=$1; fi'), 'default-kubeconfig'],
  [after('C=${CONTEXT:-}', 'if [ -z "$C" ]; then', 'echo "set it"', 'exit 1', 'fi'), 'stable'],
  [after('C=${CONTEXT:-}', '[ -n "$C" ] || {', 'echo "set it"', 'exit 1', '}'), 'stable'],
  [after('stop() {', 'exit 1', '}', 'C=${CONTEXT:-}', '[ -n "$C" ] || stop'), 'stable'],
  [after('set -e', 'C=${CONTEXT:-}', 'test -n "$C"'), 'stable'],
  [make('\nifeq ($(GIVEN),)\n$(warning an error may follow)\nendif'), 'default-kubeconfig'],
  [{ ...after(': "${C:?}"'), ...workflow('- run: ./apply.sh') }, 'stable'],
  [{ ...make(''), 'main.tf': withFallback }, 'stable'],
  [make('\nifndef GIVEN\n$(error set GIVEN)\nendif'), 'stable'],
  [{ ...make(''), 'main.tf': validated }, 'stable'],
])('judges the context that %j passes as %s', (files, verdict) => {
  expect(verdictsOf(files, 'config_path = "~/.kube/config"', 'config_context = var.given')).toEqual(
    [verdict],
  );
});

it.each<[Files, string]>([
  [script('${KUBECONFIG:-$HOME/.kube/config}'), 'default-kubeconfig'],
  [make('$(HOME)/.kube/config'), 'default-kubeconfig'],
  [make('$(HOME)/.kube/shop'), 'stable'],
  [script('$KUBECONFIG'), 'stable'],
])('judges the kubeconfig that %j passes as %s', (files, verdict) => {
  expect(verdictsOf(files, 'config_path = var.given')).toEqual([verdict]);
});

it.each([
  ['', '[ -n "$C" ] && export TF_VAR_given=$C', 'default-kubeconfig', undefined],
  ['shop', '[ -n "$C" ] && export TF_VAR_given=$C', 'stable', undefined],
  ['', '[ -n "$TF_VAR_given" ] && echo set', 'default-kubeconfig', undefined],
  ['', '[ -n "$TF_VAR_given" ] || exit 1', 'stable', undefined],
  ['shop', '[ -n "${TF_VAR_given:-}" ] || exit 1', 'stable', undefined],
  ['shop', ': "${TF_VAR_given:?}"', 'stable', undefined],
  ['shop', ': "${OTHER:?}"', 'stable', 'shop'],
])('judges the default %j after `%s` as %s', (byDefault, line, verdict, name) => {
  const { runs } = scan({
    'main.tf': `variable "given" { default = "${byDefault}" }
${connect('config_path = "~/.kube/config"', 'config_context = var.given')}`,
    'apply.sh': `#!/bin/bash\n${line}\nterraform apply`,
  });
  const uses = runs.flatMap(run => run.uses.map(use => [use.verdict, use.cluster?.name]));
  expect(uses).toEqual([[verdict, name]]);
});

it.each([
  ['{ a = "shop", (var.given) = "other" }.a', undefined],
  ['zipmap(["a", var.given], ["shop", "other"]).a', undefined],
  ['{ (var.given) = "other", a = "shop" }.a', 'shop'],
  ['{ a = "shop", "team/${var.given}" = "other" }.a', 'shop'],
  ['{ for name, key in { shop = "a", other = var.given } : key => name }.a', 'shop'],
])('lets a computed key replace a written one where it can: %s', (context, name) => {
  const lines = ['config_path = "~/.kube/config"', `config_context = ${context}`];
  const { runs } = scan({ 'main.tf': `variable "given" {}\n${connect(...lines)}` });
  expect(runs.flatMap(run => run.uses.map(use => use.cluster?.name))).toEqual([name]);
});
