// A cluster with no name still moves when the file, the state or the secret that leads to it is another.
import type { Cluster, Run, Use } from '../run';
import { byCase } from './cases';
import { stageOf } from './stages';
import { byWithheldName } from './withheldNames';

type UseIn = readonly [Use, Run];

/** Every installation of some kind calls its context so. */
const commonContext =
  /^(default|local|admin|microk8s|k3s|kubernetes(-admin(@.*)?)?|admin@.*local)$/;
const commonInPaths = /^(kube|(kube)?configs?|conf|cfg|ya?ml|json|home)$/;
const commonInOutputs =
  /^(cluster|eks|aks|gke|k8s|kubernetes|kube|(kube)?config|admin|raw|api|server|endpoint|host|url|fqdn|name|id|arn|public|private|this|main|\d)$/;

/** What each step of a path says beyond what any such path does. */
function tellingSteps(path: string, common: RegExp): string[] {
  return path
    .toLowerCase()
    .split('/')
    .map(step => (step.match(/[\p{L}\d]+/gu) ?? []).filter(word => !common.test(word)).join('-'))
    .filter(Boolean);
}

/** A file that is only put into or out of a folder is the same. */
function isSameFile(a: string, b: string): boolean {
  const [short, long] = [a, b]
    .map(path => tellingSteps(path, commonInPaths))
    .sort((x, y) => x.length - y.length);
  if (short.length === 0) return long.length === 0 || `${a}${b}`.includes('*');
  return short.every(step => long.includes(step));
}

/** A local state goes by its folder, which may be renamed from `eks` to `cluster`. */
function isSameFolder(a: string, b: string): boolean {
  const [old, fresh] = [a, b].map(state => state.split('/').slice(0, -1));
  const isGeneric = [old.pop(), fresh.pop()].some(name => /^(local:)?(cluster|k8s)$/.test(name!));
  return (
    a.startsWith('local:') && isGeneric && `${old}` === `${fresh}` && stageOf(a) === stageOf(b)
  );
}

function hasOwnName({ cluster }: Use): boolean {
  const { kind, name } = cluster ?? {};
  return name !== undefined && !(kind === 'context' && commonContext.test(name));
}

function byFile(before: Use, now: Use): [Cluster, Cluster] | undefined {
  const [from, to] = [before.kubeconfig, now.kubeconfig];
  if (!from || !to || hasOwnName(before) || hasOwnName(now) || isSameFile(from, to))
    return undefined;
  return [
    { kind: 'kubeconfig', name: from, scope: {} },
    { kind: 'kubeconfig', name: to, scope: {} },
  ];
}

function byState(
  [before, { reads: read }]: UseIn,
  [now, { reads }]: UseIn,
  isRenamed: (state: string) => boolean,
): [Cluster, Cluster] | undefined {
  const [from, to] = [before.through, now.through];
  if (!from || !to || (hasOwnName(before) && hasOwnName(now))) return undefined;
  // An output that is passed on leads further back once its name is lost.
  const isFollowedFurther = hasOwnName(before) !== hasOwnName(now) && `${read}` === `${reads}`;
  if (isFollowedFurther && !(reads.includes(from.state) && reads.includes(to.state)))
    return undefined;
  const isSameState =
    from.state === to.state || isRenamed(from.state) || isSameFolder(from.state, to.state);
  const [old, fresh] = [from, to].map(({ output }) => tellingSteps(output, commonInOutputs).join());
  if (isSameState && (old === fresh || old === '' || fresh === '')) return undefined;
  const endOf = ({ cluster, through }: Use): Cluster =>
    cluster?.name !== undefined
      ? cluster
      : { kind: 'state', name: through![isSameState ? 'output' : 'state'], scope: {} };
  return [endOf(before), endOf(now)];
}

/** The best word that a use has for its cluster. */
function standInFor(use: Use): Cluster | undefined {
  const { cluster, kubeconfig, through, stages = [] } = use;
  if (hasOwnName(use)) return cluster;
  if (cluster?.scope.server) return { ...cluster, name: cluster.scope.server };
  if (kubeconfig) return { kind: 'kubeconfig', name: kubeconfig, scope: {} };
  if (through) return { kind: 'state', name: through.state, scope: {} };
  return stages.length === 1 ? ofStage(stages[0]) : undefined;
}

function ofStage(name: string): Cluster {
  return { kind: 'stage', name, scope: {} };
}

/** A CI system keeps its secrets by environment, so that one's name counts where no other does. */
function stagesOf([use, { environment = '' }]: UseIn): string[] {
  return use.stages ?? (hasOwnName(use) ? [] : [stageOf(environment) ?? []].flat());
}

/** A secret may just be renamed, so it counts only if production takes another stage's place, or leaves it. */
function bySecret(before: UseIn, now: UseIn): [Cluster, Cluster] | undefined {
  if (before[0].stages && !now[0].stages) return undefined;
  const [old, fresh] = [before, now].map(stagesOf);
  const lost = old.filter(stage => !fresh.includes(stage));
  const gained = fresh.filter(stage => !old.includes(stage));
  const [from, to] = [lost, gained].map(all => all.find(each => each === 'production') ?? all[0]);
  // What is first named for another stage may have served production all along.
  const counts =
    to === 'production' || (from === 'production' && !!before[0].stages === !!now[0].stages);
  return from && to && counts ? [ofStage(from), ofStage(to)] : undefined;
}

/** A name, an address, a path and a state cannot be compared, unless just one of two speaks of production. */
function byStage(before: Use, now: Use): [Cluster, Cluster] | undefined {
  const [from, to] = [before, now].map(standInFor);
  if (!from || !to || from.kind === to.kind) return undefined;
  const [old, fresh] = [from, to].map(({ name }) => stageOf(name!));
  const differ = old && fresh && old !== fresh && [old, fresh].includes('production');
  return differ ? [from, to] : undefined;
}

/** The two ends of such a move. A file, a state or a stage stands in for a cluster that has no name. */
export function unnamedMove(
  earlier: UseIn,
  later: UseIn,
  isRenamed: (state: string) => boolean,
): { from: Cluster; to: Cluster } | undefined {
  const [[before], [now]] = [earlier, later];
  const [from, to] =
    byState(earlier, later, isRenamed) ??
    byFile(before, now) ??
    byCase(before, now, earlier[1].source === later[1].source) ??
    byWithheldName(before, now) ??
    byStage(before, now) ??
    bySecret(earlier, later) ??
    [];
  return from && to && { from, to };
}
