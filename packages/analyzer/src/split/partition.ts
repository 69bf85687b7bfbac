import { namesIn } from '../expressions/bodyValue';
import { attributesIn } from '../graph/ResourceInstance';
import type { Resource } from '../graph/vertices';
import { addTo } from '../groupBy';
import { clusterTypeOf } from '../knowledge/clusters';
import { kubernetesInputs, nodePoolTypes } from '../knowledge/moving';
import { isAudited } from '../knowledge/providers';
import type { Model } from '../model';
import { literalIn, literalOf } from '../workspace/Module';
import type { ModuleNode } from '../workspace/moduleTree';
import { subtreeOf } from '../workspace/moduleTree';
import { unreadCallsOf } from '../workspace/unreadModules';
import { isAmong } from '../workspace/versionInUse';
import type { Item } from './items';
import { isWait, itemKeyOf } from './items';
import type { ModuleToken } from './moduleTokens';
import { moduleTokensOf } from './moduleTokens';
import { SplitRefusal } from './SplitRefusal';

/** Where each item of a root goes. */
export interface Partition {
  /** What uses a Kubernetes provider, and all that depends on that. */
  readonly moved: ReadonlySet<Item>;
  /** What the new root needs too, and that keeps nothing in a state. */
  readonly copied: ReadonlySet<Item>;
  /** What stays, and that the new root reads. */
  readonly crossing: ReadonlySet<Item>;
  /** The tokens that the new root reads anew, by the module that gave them. */
  readonly tokens: ReadonlyMap<Item, readonly ModuleToken[]>;
  /** What is moved, and what is copied and no longer needed where it was. */
  readonly gone: ReadonlySet<Item>;
  /** The provider blocks that move, and that the old root keeps until it has forgotten their objects. */
  readonly lingering: readonly Item[];
}

/** Blocks about the old state's addresses, which name resources without depending on them. */
const aboutState = new Set(['import', 'moved', 'removed']);

function reach(starts: Iterable<Item>, next: (item: Item) => Iterable<Item>): Set<Item> {
  const reached = new Set(starts);
  for (const item of reached) for (const each of next(item)) reached.add(each);
  return reached;
}

function isCluster({ mode, type }: Resource): boolean {
  return mode === 'resource' && (clusterTypeOf(type) !== undefined || nodePoolTypes.test(type));
}

function unreadIn({ call }: Item): ModuleNode[] {
  return call ? subtreeOf(call).filter(({ located }) => located.kind === 'missing') : [];
}

export function usesOpenTofu(models: readonly Model[]): boolean {
  return models.some(
    ({ run, versions }) => run.tool === 'tofu' || versions.terraform.name === 'OpenTofu',
  );
}

/** It has resources in the state, or may have. */
export function isStateful(item: Item): boolean {
  return item.resources.some(({ mode }) => mode === 'resource') || unreadIn(item).length > 0;
}

/** A stand-in shows a popular module's cluster, and not the objects that some of its inputs make it write. */
function isAskedToWrite({ located, call, module }: ModuleNode): boolean {
  if (located.kind !== 'stand-in') return false;
  const inputs = call!.attributes.filter(({ name }) => kubernetesInputs.has(name));
  const isOff = inputs.some(({ expression }) => literalOf(expression) === 'false');
  // The EKS module before 18, which also writes a kubeconfig, does so unasked.
  return inputs.length > 0
    ? !isOff || inputs.some(({ expression }) => literalOf(expression) === 'true')
    : module.variables.has('write_kubeconfig');
}

class Dependencies {
  readonly byKey: ReadonlyMap<string, Item>;
  private readonly dependents = new Map<Item, Item[]>();

  constructor(
    readonly items: readonly Item[],
    private readonly model: Model,
  ) {
    this.byKey = new Map(items.map(item => [item.key, item]));
    for (const item of items.filter(({ kind }) => !aboutState.has(kind))) {
      for (const needed of this.of(item, true)) addTo(this.dependents, needed, item);
    }
  }

  /** Whether a Kubernetes provider is needed depends on the instances, so it is left out unless it is named. */
  of(item: Item, withWaits: boolean): Item[] {
    const { graph } = this.model;
    const { top } = graph.root;
    const inherited = [
      ...item.resources
        .map(resource => graph.providers.of(resource))
        .filter(({ module }) => module === top),
      ...(unreadIn(item).length > 0 ? top.module.providers.filter(({ alias }) => !alias) : []),
    ].filter(({ type }) => !isAudited(type));
    const map = item.call?.call!.attributes.find(({ name }) => name === 'providers')?.expression;
    const passed = (map?.kind === 'object' ? map.items : []).map(({ value }) => {
      const [name = '', alias] = namesIn(value);
      return { type: top.module.providerType(name), alias };
    });
    return [
      ...item.mentions.filter(mention => withWaits || !isWait(mention)).map(({ key }) => key),
      ...[...inherited, ...passed].map(({ type, alias }) =>
        ['provider', type, alias].filter(Boolean).join('.'),
      ),
    ].flatMap(key => this.byKey.get(key) ?? []);
  }

  on(item: Item): readonly Item[] {
    return this.dependents.get(item) ?? [];
  }
}

function usersAmong(dependencies: Dependencies, models: readonly Model[]): Item[] {
  const { items, byKey } = dependencies;
  const providers = items.filter(({ kind, names }) => kind === 'provider' && isAudited(names[1]));
  const used = models.flatMap(({ connections, instances }) =>
    connections.flatMap(({ configuration: { users } }) =>
      users.filter(user => !user.module.parent || instances.of(user).length > 0),
    ),
  );
  const doubtful = new Set(
    unreadCallsOf(models[0].graph.root).flatMap(({ node, mayHoldProviders }) =>
      mayHoldProviders ? node : [],
    ),
  );
  const clusters = items.filter(({ resources }) => resources.some(isCluster));
  const beforeCluster = reach(clusters, item => dependencies.of(item, true));
  const beforeProviders = reach(providers, item => dependencies.of(item, false));
  const unread = items.filter(
    item => !beforeCluster.has(item) && unreadIn(item).some(node => doubtful.has(node)),
  );
  const giver = unread.find(item => beforeProviders.has(item));
  if (giver) {
    throw new SplitRefusal(
      `\`${giver.key}\` gives a Kubernetes provider its connection, and was not read, so it may hold both sides. Run \`terraform init\`, and try again.`,
    );
  }
  const writers = items.filter(({ call }) => call && subtreeOf(call).some(isAskedToWrite));
  const users = [...used.map(user => byKey.get(itemKeyOf(user))!), ...unread, ...writers];
  if (users.length + providers.length === 0)
    throw new SplitRefusal(
      'Nothing in this root uses a Kubernetes provider. If a module has a block for one, delete that block.',
    );
  return [...users, ...providers];
}

function refuseToMoveCluster(
  users: readonly Item[],
  moved: ReadonlySet<Item>,
  dependencies: Dependencies,
): void {
  const holder = [...moved].find(({ resources }) => resources.some(isCluster));
  if (!holder) return;
  if (users.includes(holder)) {
    const isRemote = holder.call && !literalIn(holder.call.call, 'source')?.startsWith('.');
    throw new SplitRefusal(
      `\`${holder.key}\` holds both the cluster and what uses a Kubernetes provider. ${isRemote ? 'It is a remote module: switch off its Kubernetes objects' : 'Take those objects out of the module'} first.`,
    );
  }
  const before = reach([holder], item => dependencies.of(item, true));
  const needed = users.find(user => before.has(user))!;
  throw new SplitRefusal(
    `\`${holder.key}\` is part of the cluster, and depends on \`${needed.key}\`, which would move.`,
  );
}

/** A token in a state has expired by the time that the other root reads it. */
function refuseStaleTokens(
  { crossing, tokens: readAnew }: Pick<Partition, 'crossing' | 'tokens'>,
  models: readonly Model[],
  { byKey }: Dependencies,
): void {
  const tokens = models.flatMap(({ connections }) =>
    connections.flatMap(({ variants }) => variants.flatMap(({ set }) => set.token ?? [])),
  );
  const repeated = [...readAnew.values()].flat().map(token => token.lookup.address);
  const lookup = tokens
    .flatMap(token => attributesIn(token.from))
    .map(({ instance }) => instance.resource)
    .filter(({ address }) => !repeated.includes(address))
    .find(
      resource => resource.mode !== 'resource' && crossing.has(byKey.get(itemKeyOf(resource))!),
    );
  if (lookup) {
    throw new SplitRefusal(
      `A provider's token comes from \`${lookup.address}\`, inside a module that stays, and would expire in the state. Read the token in the root first.`,
    );
  }
}

/** `alsoNeeded` are the keys of items that the new root needs though nothing that moves names them. */
export function partitionOf(
  items: readonly Item[],
  models: readonly Model[],
  alsoNeeded: readonly string[] = [],
): Partition {
  const dependencies = new Dependencies(items, models[0]);
  const users = usersAmong(dependencies, models);
  const moved = reach(users, item => dependencies.on(item));
  refuseToMoveCluster(users, moved, dependencies);
  if (!items.some(item => isStateful(item) && !moved.has(item)))
    throw new SplitRefusal('Every resource of this root would move, so there is nothing to split.');

  const starts = [...moved, ...alsoNeeded.flatMap(key => dependencies.byKey.get(key) ?? [])];
  const stays = (item: Item) => isStateful(item) && !moved.has(item);
  const needed = [
    ...reach(starts, item => (stays(item) ? [] : dependencies.of(item, false))),
  ].filter(item => !moved.has(item));
  const crossing = new Set(needed.filter(stays));
  const copied = new Set(needed.filter(item => !stays(item)));
  // A module that is passed whole takes its token along.
  const isPassedWhole = (item: Item) =>
    [...moved, ...copied].some(({ mentions }) =>
      mentions.some(
        each => each.key === item.key && !isWait(each) && each.steps[0]?.kind !== 'attribute',
      ),
    );
  const tokens = new Map(
    [...crossing].map(item => [
      item,
      isPassedWhole(item) ? [] : moduleTokensOf(item, models[0].graph),
    ]),
  );
  refuseStaleTokens({ crossing, tokens }, models, dependencies);
  for (const item of moved) {
    const trigger = item.mentions.find(
      ({ key, attribute }) =>
        attribute.name === 'replace_triggered_by' && crossing.has(dependencies.byKey.get(key)!),
    );
    if (trigger)
      throw new SplitRefusal(
        `\`${item.key}\` is replaced whenever \`${trigger.key}\` changes, which no two states can do.`,
      );
  }

  // OpenTofu and the first releases of Terraform that have `removed` refresh what they are about to forget.
  const standsAlone = (provider: Item) =>
    [...reach([provider], item => dependencies.of(item, false))].every(
      item => item === provider || !moved.has(item),
    );
  const refreshes =
    usesOpenTofu(models) ||
    models.some(({ versions }) =>
      isAmong(versions.terraform.value, { from: '1.7.0', before: '1.10.0' }),
    );
  const lingering = refreshes
    ? [...moved].filter(item => item.kind === 'provider' && standsAlone(item))
    : [];

  // A variable stays declared, since a `-var` for one that is not fails the run.
  const kept = items.filter(
    item => !moved.has(item) && (!copied.has(item) || ['variable', 'provider'].includes(item.kind)),
  );
  const importsMoved = ({ kind, mentions }: Item) =>
    kind === 'import' &&
    mentions.some(
      ({ key, attribute }) => attribute.name === 'to' && moved.has(dependencies.byKey.get(key)!),
    );
  const reads = (item: Item) =>
    item.kind === 'import' ? !importsMoved(item) : !aboutState.has(item.kind);
  const stillNeeded = reach([...kept.filter(reads), ...lingering], item =>
    dependencies.of(item, true),
  );
  const gone = new Set([
    ...moved,
    ...[...copied].filter(item => !stillNeeded.has(item)),
    ...items.filter(importsMoved),
  ]);
  return { moved, copied, crossing, tokens, gone, lingering };
}
