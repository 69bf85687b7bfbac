import type { Connection, Provider } from '@kube-provider-audit/report';
import { groupsOf } from '../groupBy';
import type { Run } from '../runs/Run';
import type { PendingFinding } from './findings';
import { keyOf } from './findings';

/** What one run gave. */
export interface Judged<T> {
  readonly run: Pick<Run, 'name' | 'family'>;
  readonly items: readonly T[];
}

const mostEnvironmentsNamed = 4;
const mostWordings = 20;

/**
 * Gives one item for those on which all runs agree. Else it gives one for each environment whose
 * runs agree, and else one for each run.
 */
function merge<T extends { environment?: string; environments?: string[] }>(
  judged: readonly Judged<T>[],
  identify: (item: T) => string,
  substanceOf: (item: T) => unknown,
  unite: (items: readonly T[]) => T,
): T[] {
  const families = new Map(judged.map(({ run }) => [run.name, run.family]));
  const sizes = new Map(
    groupsOf([...families.values()], family => family).map(kin => [kin[0], kin.length]),
  );
  const united = (
    items: readonly T[],
    runs: number | undefined,
    environment?: string,
  ): T[] | undefined => {
    if (
      items.length !== runs ||
      new Set(items.map(item => JSON.stringify(substanceOf(item)))).size > 1
    )
      return undefined;
    const { environment: _, ...item } = unite(items);
    const environments = items.flatMap(each => each.environments ?? []);
    return [
      {
        ...item,
        ...(environment && { environment }),
        ...(environments.length > 0 && { environments }),
      } as T,
    ];
  };
  const all = judged.flatMap(({ run: { name }, items }) =>
    items.map(item =>
      name === undefined ? item : { ...item, environment: name, environments: [name] },
    ),
  );
  return groupsOf(all, identify).flatMap(alike => {
    // Runs of one name give Terraform the same, so the first speaks for them.
    const items = groupsOf(alike, item => item.environment).map(([first]) => first);
    const familyOf = (item: T) => families.get(item.environment);
    const byFamily = () =>
      groupsOf(items, familyOf).flatMap(
        kin => united(kin, sizes.get(familyOf(kin[0])), familyOf(kin[0])) ?? kin,
      );
    return united(items, families.size) ?? byFamily();
  });
}

function uniteConnections(providers: readonly Provider[]): Connection {
  const united = { ...providers[0].connection };
  for (const field of ['cluster', 'identity'] as const) {
    if (providers.every(({ connection }) => connection[field] === united[field])) continue;
    const named = providers
      .slice(0, mostEnvironmentsNamed)
      .map(({ connection, environment }) => `${connection[field]} in \`${environment}\``);
    const more = providers.length - named.length;
    united[field] = named.join('; ') + (more > 0 ? `; and so on in ${more} more` : '');
  }
  const wordings = groupsOf(
    providers,
    ({ connection }) => `${connection.cluster}\n${connection.identity}`,
  );
  if (wordings.length > 1)
    united.wordings = wordings.slice(0, mostWordings).map(alike => ({
      environments: alike.flatMap(({ environments = [] }) => environments),
      cluster: alike[0].connection.cluster,
      identity: alike[0].connection.identity,
    }));
  for (const field of ['kubeconfig', 'context', 'command'] as const) {
    if (providers.some(({ connection }) => connection[field] !== united[field]))
      united[field] = commonPartOf(providers.map(({ connection }) => connection[field] ?? ''));
  }
  return united;
}

/** `a-dev-b` and `a-prod-b` give `a-${…}-b`. */
function commonPartOf([first, ...others]: readonly string[]): string {
  let [start, end] = [first, first];
  for (const other of others) {
    while (!other.startsWith(start)) start = start.slice(0, -1);
    while (!other.endsWith(end)) end = end.slice(1);
  }
  return `${start}\${…}${end}`;
}

export function mergeProviders(judged: readonly Judged<Provider>[]): Provider[] {
  return merge(
    judged,
    provider => provider.address,
    ({ verdict, outlook, connection }) => [verdict, outlook, connection.auth],
    providers => ({ ...providers[0], connection: uniteConnections(providers) }),
  );
}

function wordingsOf(findings: readonly PendingFinding[]): PendingFinding['wordings'] {
  return groupsOf(findings, ({ message, fix }) => `${message}\n${fix.advice}`)
    .slice(0, mostWordings)
    .map(alike => ({
      environments: alike.flatMap(({ environments = [] }) => environments),
      message: alike[0].message,
      advice: alike[0].fix.advice,
    }));
}

export function mergeFindings(judged: readonly Judged<PendingFinding>[]): PendingFinding[] {
  return merge(
    judged,
    keyOf,
    ({ severity, when, waiver }) => [severity, when, waiver],
    ([first, ...others]) => {
      const confirmed = [first, ...others].find(({ fromPlan }) => fromPlan);
      if (confirmed) return confirmed;
      const note = ` (This describes \`${first.environment}\`. The other environments have the fault too.)`;
      return others.every(({ message }) => message === first.message)
        ? first
        : {
            ...first,
            message: first.message + note,
            wordedFor: first.environment,
            wordings: wordingsOf(others),
          };
    },
  );
}
