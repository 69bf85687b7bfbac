import type { Model } from '../model';
import { listOfNames } from '../planning/words';
import type { Backends } from './backend';
import { isOnHcpTerraform, stateVariable } from './backend';
import type { Handover } from './handover';
import type { Item } from './items';

interface Facts {
  readonly models: readonly Model[];
  readonly to: string;
  readonly program: string;
  readonly handover: Handover;
  readonly backends: Backends;
  readonly moved: ReadonlySet<Item>;
  readonly readsState: boolean;
  /** The files that only serve the move. */
  readonly temporary: readonly string[];
  readonly script?: string;
}

/** On HCP Terraform there are none to repeat: the new root's block names a workspace of its own. */
function workspacesOf({ models }: Facts): string[] {
  if (isOnHcpTerraform(models[0].graph.root.top.module.backend)) return [];
  const names = new Set(models.flatMap(({ run }) => run.workspaceName ?? []));
  return [...names].filter(name => name !== 'default');
}

function pipelineStep(facts: Facts, from: string): string {
  const { models, to } = facts;
  const same = `the same variables${workspacesOf(facts).length > 0 ? ' and workspace' : ''}`;
  const lines = models.flatMap(({ run: { evidence, source } }) => {
    const location = source ? evidence[0]?.source.locate(evidence[0]) : undefined;
    return location ? `\`${location.file}:${location.line}\` (${source})` : [];
  });
  return lines.length > 0
    ? `Make ${[...new Set(lines)].join(', ')} run \`${to}\` too: after \`${from}\`, and with ${same}. A destroy goes the other way round.`
    : `From now on, apply \`${to}\` after \`${from}\`, with ${same}, and destroy it first. No pipeline was found that runs \`${from}\`.`;
}

/** What to do once the files are written, in order. An indented line is a command. */
export function stepsOf(facts: Facts): string[] {
  const { models, to, program, handover, backends, moved, readsState, temporary, script } = facts;
  const from = models[0].graph.root.folder;
  const environments = [...new Set(models.flatMap(({ run }) => run.name ?? []))];
  const each =
    environments.length > 1
      ? ` Take the next steps once for each of ${listOfNames(environments)}, with its own variables and workspace. Delete no file before all are applied.`
      : '';
  const outputs = [...moved].filter(({ kind }) => kind === 'output').map(({ names }) => names[1]);
  const workspaces = workspacesOf(facts);
  const key = backends.keyGivenAtInit;
  const withTofu =
    program === 'terraform' && handover.removed.length > 0
      ? ' With OpenTofu, or Terraform before 1.10, add -refresh=false.'
      : '';
  const unguarded = handover.removed.length === 0 ? ' An apply before it would destroy them.' : '';
  return [
    `Make sure that the code before the split is applied, and stop every automatic apply of \`${from}\`.${each}`,
    key
      ? `Run \`${program} init\` in both folders. Never give \`${to}\` the old \`${key}\` with -backend-config: two roots with one state destroy each other's resources.${readsState ? ` Set its variable \`${stateVariable}\` to the old root's -backend-config settings.` : ''}`
      : `Run \`${program} init\` in both folders.`,
    workspaces.length > 0 &&
      `Select the same workspace in both folders. In \`${to}\`, first create ${listOfNames(workspaces)} with \`${program} workspace new\`.`,
    script &&
      `Move ${listOfNames(handover.byCommand)} to the new state.${unguarded}\n    sh ${script}`,
    `Apply \`${from}\`. Its plan must destroy nothing${handover.imports.length > 0 ? ': it only forgets the objects that move' : ''}.${withTofu}`,
    `Apply \`${to}\`. Its plan must create and destroy nothing${handover.imports.length > 0 ? ': it imports the objects, and may update some in place' : ''}. If it does more, stop: a variable has another value than the source shows.`,
    `Check that both plans are empty${temporary.length > 0 ? `, then delete ${listOfNames(temporary)}` : ''}.`,
    outputs.length > 0 &&
      `Point whatever reads the ${outputs.length > 1 ? 'outputs' : 'output'} ${listOfNames(outputs)} at the new state.`,
    pipelineStep(facts, from),
  ].filter(step => typeof step === 'string');
}
