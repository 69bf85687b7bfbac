import {
  type Cluster,
  type ClusterMove,
  describeCluster,
  describePrincipal,
  type Finding,
  mayBeSameCluster,
  type Provider,
  type Run,
  type Use,
} from '@kube-provider-audit/report';
import { placeOf, type View } from './view';
import { groupBy, shortList } from './wording';

/** The runs that have the finding, or that the provider configuration stands for. */
function runsOf({ root, environments }: Finding | Provider, view: View): readonly Run[] {
  const runs = view.runsIn(root);
  const names = new Set(environments);
  return environments ? runs.filter(({ environment }) => names.has(environment!)) : runs;
}

/** Such as "prod, by GitHub Actions (.github/workflows/apply.yml:12:9)". A run of the defaults needs no words. */
export function runWords(subject: Finding | Provider, view: View): string[] {
  const words = runsOf(subject, view).map(({ environment, workspace, source, evidence }) => {
    const parts = [
      environment,
      workspace && workspace !== environment && workspace !== 'default' && `workspace ${workspace}`,
      source && evidence.length > 0 && `by ${source} (${placeOf(evidence[0], view)})`,
    ];
    return parts.filter(Boolean).join(', ');
  });
  return [...new Set(words)].filter(Boolean);
}

function usesOf(provider: Provider, view: View) {
  return runsOf(provider, view).flatMap(({ environment, uses }) =>
    uses.filter(use => use.provider === provider.address).map(use => ({ environment, use })),
  );
}

/** Such as "shop-prod (EKS, eu-west-1), as role deployer"; with each environment, where they differ. */
export function clusterWords(provider: Provider, view: View): string | undefined {
  const uses = usesOf(provider, view);
  const clusters = uses.flatMap(({ use }) => use.cluster ?? []);
  const namesakes = new Set(
    groupBy(clusters, cluster => describeCluster(cluster))
      .filter(alike => alike.some(a => alike.some(b => !mayBeSameCluster(a, b))))
      .flat(),
  );
  const describeUse = ({ cluster, identity }: Use) => {
    if (cluster?.name === undefined) return undefined;
    const principal = describePrincipal(identity);
    const name = describeCluster(cluster, { wholeScope: namesakes.has(cluster) });
    return principal ? `${name}, as ${principal}` : name;
  };
  const groups = groupBy(uses, ({ use }) => describeUse(use) ?? '');
  if (groups.length <= 1) return groups.length === 0 ? undefined : describeUse(groups[0][0].use);
  const words = groups.map(same => {
    const environments = [...new Set(same.flatMap(({ environment }) => environment ?? []))];
    const where = environments.length > 0 ? ` in ${shortList(environments, 3)}` : '';
    return (describeUse(same[0].use) ?? 'an unnamed cluster') + where;
  });
  return shortList(words, view.all ? Infinity : 3, '; ');
}

/** Why the cluster has no name, and what would give it one. */
export function whyUnnamed(provider: Provider, view: View): string | undefined {
  return usesOf(provider, view).find(({ use }) => !use.cluster?.name && use.unnamed)?.use.unnamed;
}

/** A line for each run that the change moves, such as "dev: shop-dev -> shop-prod". */
export function moveLines(moves: readonly ClusterMove[], view: View): string[] {
  const headOf = ({ root, environment, from, to, stateOf }: ClusterMove) => {
    const nameOf = (cluster: Cluster) =>
      from.name === to?.name ? describeCluster(cluster, { wholeScope: true }) : cluster.name;
    const run = environment ?? (root === '.' ? 'this root' : view.path(root));
    const how = stateOf === undefined ? '' : `, with the state of ${stateOf}`;
    return `${run}${how}: ${nameOf(from)} -> ${to ? nameOf(to) : 'whichever cluster is at hand'}`;
  };
  return groupBy(moves, move => `${move.root} ${headOf(move)}`).map(same => {
    const [{ root, environment }] = same;
    const providers = [...new Set(same.map(({ provider }) => provider))].join(', ');
    const where = root !== '.' && environment ? ` in ${view.path(root)}` : '';
    return `${headOf(same[0])} (${providers}${where})`;
  });
}
