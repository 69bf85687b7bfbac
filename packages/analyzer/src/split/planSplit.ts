import { posix } from 'node:path';
import { cloudIdentityOf } from '../connections/cloudIdentity';
import { textOf } from '../edits/edit';
import type { Block } from '../hcl/ast';
import type { Model } from '../model';
import { joinPath, nameOf, pathIn } from '../paths';
import { execIdentityMismatch } from '../rules/execIdentityMismatch';
import { isOverrideFile } from '../fileKinds';
import { literalIn } from '../workspace/Module';
import { subtreeOf } from '../workspace/moduleTree';
import { backendsOf, isOnHcpTerraform } from './backend';
import { companionFiles } from './companionFiles';
import { crossingsOf, lookupsAmong } from './crossings';
import { only, onlyVariables, without } from './fileTexts';
import { handoverOf, stateScript } from './handover';
import { block, freeName, quoted } from './hclText';
import type { Item } from './items';
import { itemsOf } from './items';
import type { Partition } from './partition';
import { partitionOf, usesOpenTofu } from './partition';
import { RelativePaths } from './relativePaths';
import { relocationEdits } from './relocation';
import { SplitRefusal } from './SplitRefusal';
import { stepsOf } from './steps';

/** The texts that a split writes, by their paths from the top; undefined for a file that it deletes. */
export interface SplitPlan {
  readonly texts: ReadonlyMap<string, string | undefined>;
  /** Those of them that hold only addresses and names. */
  readonly generated: ReadonlySet<string>;
  /** Those whose first line is our own comment. */
  readonly headed: ReadonlySet<string>;
  readonly moved: readonly string[];
  readonly steps: readonly string[];
}

/** What the blocks that a split adds read: the variables of lookups and imports, and the lookups' providers. */
function keysNeededBy(
  partition: Partition,
  items: readonly Item[],
  [{ graph }]: readonly Model[],
): string[] {
  return [...lookupsAmong(partition, items)].flatMap(([cluster, names]) => [
    ...cluster.mentions
      .filter(({ attribute }) => names.includes(attribute.name))
      .map(({ key }) => key)
      .filter(key => /^(var|local)\./.test(key)),
    graph.providers.of(cluster.resources[0]).address,
  ]);
}

/** They go along, so that a scan of the new root still finds the mismatch. */
function providersThatExecIgnores(models: readonly Model[]): string[] {
  return models.flatMap(model =>
    execIdentityMismatch.check(model).length > 0
      ? model.connections.flatMap(each => cloudIdentityOf(each, model)?.configuration.address ?? [])
      : [],
  );
}

function refuseUnwritable(items: Iterable<Item>): void {
  for (const { key, kind, place } of items) {
    const { path } = place.source;
    const name = kind === 'terraform' ? 'The `terraform` block' : `\`${key}\``;
    // A variable is only copied.
    if (path.endsWith('.json') && kind !== 'variable')
      throw new SplitRefusal(
        `${name} lies in \`${path}\`, and JSON files are not rewritten. Move it to a \`.tf\` file first.`,
      );
    if (isOverrideFile(path))
      throw new SplitRefusal(
        `${name} is changed by \`${path}\`. Merge that file into the others first.`,
      );
  }
}

/** There, the new root's workspace has another name. */
function refuseRenamedWorkspace(going: readonly Item[], backend: Block | undefined): void {
  const reads = ({ mentions, call }: Item) =>
    mentions.some(({ key }) => key === 'terraform.workspace') ||
    (call ? subtreeOf(call) : []).some(({ module }) =>
      module.files.some(({ source }) => source.text.includes('terraform.workspace')),
    );
  const reader = isOnHcpTerraform(backend) && going.find(reads);
  if (reader)
    throw new SplitRefusal(
      `\`${reader.key}\` reads \`terraform.workspace\`, which would have another value in the new root. Put a variable in its place first.`,
    );
}

/** The state names each aliased configuration, which must be declared until its resources are forgotten. */
function providersToForgetWith({ moved, lingering }: Partition): string[] {
  return [...moved]
    .filter(({ kind }) => kind === 'provider')
    .flatMap(item => {
      const written = item.place as Block;
      const alias = literalIn(written, 'alias');
      if (lingering.includes(item)) return textOf(written).replaceAll('\r\n', '\n');
      return alias ? block(`provider "${written.labels[0]}"`, ['alias', quoted(alias)]) : [];
    });
}

function fileOf(comment: string, blocks: readonly string[]): string | undefined {
  return blocks.length > 0 ? `# ${comment}\n\n${blocks.join('\n\n')}\n` : undefined;
}

/** `models` holds the root in each of its runs. `hasPath` says whether the repository has a file or folder. */
export function planSplit(
  models: readonly Model[],
  to: string,
  hasPath: (path: string) => boolean,
): SplitPlan {
  const [{ graph }] = models;
  const { folder, top } = graph.root;
  const items = itemsOf(graph);
  const first = partitionOf(items, models);
  const handover = handoverOf(first.moved, models);
  const partition = partitionOf(items, models, [
    ...handover.needs,
    ...keysNeededBy(first, items, models),
    ...providersThatExecIgnores(models),
    ...[...first.tokens.values()].flat().map(({ provider }) => provider),
  ]);
  const { moved, copied, gone } = partition;
  const going = items.filter(item => moved.has(item) || copied.has(item));
  const settings = items.filter(({ kind }) => kind === 'terraform');
  const keys = new Set(going.map(({ key }) => key));
  refuseUnwritable([...settings, ...items.filter(item => keys.has(item.key) || gone.has(item))]);

  const name = nameOf(to)
    .replace(/[^\w-]+/g, '-')
    .toLowerCase();
  const oldPath = posix.relative(`/${to}`, `/${folder}`).replace(/^(?!\.\.)/, './');
  const old = { path: oldPath, has: (path: string) => hasPath(joinPath(folder, path) ?? '') };
  const backends = backendsOf(top.module.backend, {
    name,
    oldPath,
    hasSettingsAtInit: models.some(each => each.run.backendSettings.size > 0),
    hasWorkspaces:
      models.some(each => (each.run.workspaceName ?? 'default') !== 'default') ||
      items.some(({ mentions }) => mentions.some(({ key }) => key === 'terraform.workspace')),
  });
  refuseRenamedWorkspace(going, top.module.backend);
  const crossings = crossingsOf(partition, items, models);
  const edits = [
    ...crossings.edits,
    ...backends.edits,
    ...new RelativePaths(going, old, models).edits(),
    ...going.flatMap(item => relocationEdits(item, old, key => keys.has(key))),
  ];

  const variables = new Set(
    going.filter(({ kind }) => kind === 'variable').map(({ names }) => names[1]),
  );
  const texts = new Map<string, string | undefined>();
  for (const file of top.module.files) {
    const { path, text } = file.source;
    const rest = without(file, [...gone]);
    const part = path.endsWith('.json')
      ? onlyVariables(file, variables)
      : only(file, [...going, ...settings], edits);
    if (rest !== text) texts.set(path, rest);
    if (part !== undefined) texts.set(pathIn(to, nameOf(path)), part);
  }
  for (const [path, text] of companionFiles(models, variables, name))
    texts.set(pathIn(to, path), text);

  const taken = new Set([...texts.keys(), ...top.module.files.map(({ source }) => source.path)]);
  const add = (
    within: string,
    stem: string,
    extension: string,
    text: string | undefined,
  ): string[] => {
    if (text === undefined) return [];
    const spell = (each: string) => pathIn(within, `${each}${extension}`);
    const path = spell(freeName(stem, taken, spell));
    texts.set(path, text);
    return [path];
  };
  const program = usesOpenTofu(models) ? 'tofu' : 'terraform';
  const readsState = crossings.outputs.length > 0;
  const providers = handover.removed.length > 0 ? providersToForgetWith(partition) : [];
  const reads = [
    ...crossings.lookups,
    ...(readsState ? backends.remoteState(crossings.stateName) : []),
  ];
  const headed = add(
    to,
    'cluster',
    '.tf',
    fileOf(
      'What this root reads of the one that makes the cluster, which is applied first.',
      reads,
    ),
  );
  const outputs = add(
    folder,
    `outputs_for_${name}`,
    '.tf',
    fileOf(`What ${name} reads of this state.`, crossings.outputs),
  );
  const [script] = add(
    to,
    'move-state',
    '.sh',
    handover.byCommand.length > 0 ? stateScript(handover.byCommand, oldPath, program) : undefined,
  );
  const removed = add(
    folder,
    'removed',
    '.tf',
    fileOf(`These moved to ${name}. Terraform forgets them, and destroys nothing.`, [
      ...handover.removed,
      ...providers,
    ]),
  );
  const inNewRoot = [
    ...add(
      to,
      'imports',
      '.tf',
      fileOf(
        'These objects exist already. Delete this file once every environment is applied.',
        handover.imports,
      ),
    ),
    ...(script ? [script] : []),
  ];
  const temporary = [...removed, ...inNewRoot];
  return {
    texts,
    generated: new Set([
      ...(partition.lingering.length > 0 ? [] : removed),
      ...inNewRoot,
      ...outputs,
    ]),
    headed: new Set([...headed, ...removed]),
    moved: [...moved]
      .filter(({ kind }) => kind === 'resource' || kind === 'module')
      .map(({ key }) => key),
    steps: stepsOf({
      models,
      to,
      program,
      handover,
      backends,
      moved,
      readsState,
      temporary,
      script,
    }),
  };
}
