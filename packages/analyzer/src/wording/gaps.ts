import type { Gap } from '../naming/Target';

const settings = '`.kube-provider-audit.yaml`';

function runnerVariableIn(label: string): string | undefined {
  return /^(?:\$[({]?|vars\.|env\.)(\w+)[)}]?$/.exec(label)?.[1];
}

function howToSupply({ variable, label }: Extract<Gap, { label: string }>): string {
  if (label === 'terraform.workspace')
    return `List the root's workspaces under \`workspaces\` in ${settings}.`;
  const runnerVariable = runnerVariableIn(label);
  if (runnerVariable) return `Give \`${runnerVariable}\` under \`runner.env\` in ${settings}.`;
  return variable
    ? `Commit a variable file that sets \`var.${variable}\`, or give \`TF_VAR_${variable}\` under \`runner.env\` in ${settings}.`
    : 'Name the cluster with a committed value.';
}

const plainGaps = {
  secret: 'Its name comes from a secret or a sensitive value. Keep the name in a plain variable.',
  placeholder:
    'Its name looks like a placeholder that is replaced before Terraform runs. Pass the name as a variable.',
  several: `It is one of several, by a value that the source does not give. Commit a variable file for each environment, or list them under \`environments\` in ${settings}.`,
  imported:
    'It is imported, and `ignore_changes` lets it keep another name than the one that is written. Write the name that it has.',
  unset: 'No argument gives its name.',
  address:
    'It is known only by an address or an id. Look the cluster up by name, or name it in the arguments of `exec`.',
  kubeconfig:
    'It is the current context of a kubeconfig that is not committed. Pin `config_context`.',
  'missing-context': 'Its committed kubeconfig has no such context. Correct `config_context`.',
  selection: `The run selects it by a name that is not committed. Give that variable under \`runner.env\` in ${settings}.`,
  runner: `The runner supplies it. Give the runner's \`KUBE_CTX\` under \`runner.env\` in ${settings}.`,
  unpinned: 'It is whichever cluster is at hand. Pin `config_context`, or set `host`.',
};

/** What the root that keeps a state lacks, where a setting can supply it. */
function inOtherRun(gap: Gap | undefined): string {
  if (gap?.kind !== 'assumed' && gap?.kind !== 'input') return '';
  const variable = runnerVariableIn(gap.label);
  if (!variable) return '';
  const source = gap.kind === 'assumed' ? 'the default of ' : '';
  return ` There the name rests on ${source}the environment variable \`${variable}\`. Set it in that root's pipeline, or give it under \`runner.env\` in ${settings}.`;
}

/** Why a cluster has no name, and what would supply it. */
export function describeGap(gap: Gap): string {
  switch (gap.kind) {
    case 'doubt':
      return `It rests on something that could not be followed${gap.doubt ? `: ${gap.doubt.reason.replace(/\.$/, '')}` : ''}.`;
    case 'input':
      return `It depends on ${gap.label.includes(' ') ? gap.label : `\`${gap.label}\``}, which no committed file gives. ${howToSupply(gap)}`;
    case 'assumed':
    case 'mock':
      if (gap.label.includes(' ')) return `Its name rests on ${gap.label}.`;
      return `Its name rests on a default or a mock that stands in for \`${gap.label}\`. ${howToSupply(gap)}`;
    case 'computed':
      return `It depends on \`${gap.address}\`, whose value only a run can give. Name the cluster with a committed value.`;
    case 'state':
      return gap.through
        ? `It comes from the output \`${gap.through.output}\` of \`${gap.through.state}\`, for which no run of this repository gives a name.${inOtherRun(gap.behind)}`
        : `It comes from another state, whose location or workspace is not committed. In ${settings}, give the values that locate it under \`runner.env\`, or this root's \`workspaces\`.`;
    default:
      return plainGaps[gap.kind];
  }
}
