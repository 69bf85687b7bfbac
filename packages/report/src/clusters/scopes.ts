import type { Cluster, Use } from '../run';
import { addTo, compareText } from './placedRuns';

type Scope = Cluster['scope'];

/** Azure takes `West Europe` for `westeurope`, and a resource group in any case. */
function plain(value: string): string {
  return value.toLowerCase().replaceAll(' ', '');
}

export function scopesConflict(a: Scope, b: Scope): boolean {
  return Object.keys(a).some(key => b[key] !== undefined && plain(a[key]) !== plain(b[key]));
}

/** Whether nothing says that two named clusters are different ones. @public */
export function mayBeSameCluster(a: Cluster, b: Cluster): boolean {
  return a.kind === b.kind && a.name === b.name && !scopesConflict(a.scope, b.scope);
}

/** A cluster that is known only by its address goes by that. */
export function namedIn(uses: readonly Use[]): Cluster[] {
  return uses.flatMap(({ cluster }) => {
    if (cluster?.name !== undefined) return cluster;
    const name = cluster?.scope.server;
    return name === undefined ? [] : { ...cluster!, name };
  });
}

export function keyOfScope(scope: Scope): string {
  return JSON.stringify(
    Object.keys(scope)
      .sort(compareText)
      .map(key => [key, plain(scope[key])]),
  );
}

/** Undefined where two of them conflict. */
function unionOf(scopes: readonly Scope[]): Scope | undefined {
  let union: Scope = {};
  for (const scope of scopes) {
    if (scopesConflict(scope, union)) return undefined;
    union = { ...scope, ...union };
  }
  return union;
}

/** Finds the scopes that fit one without comparing it with each, since a name such as `main` may be in every account. */
function finderOfFits(scopes: readonly Scope[]): (scope: Scope) => Scope[] {
  const byShape = new Map<string, Scope[]>();
  for (const scope of scopes) addTo(byShape, Object.keys(scope).sort().join(), scope);
  const indexes = new Map<string, Map<string, Scope[]>>();
  return scope =>
    [...byShape].flatMap(([shape, members]) => {
      const shared = Object.keys(members[0]).filter(key => key in scope);
      const valuesOf = (each: Scope) => shared.map(key => plain(each[key])).join('\0');
      const name = `${shape}\0${shared}`;
      if (!indexes.has(name)) {
        const index = new Map<string, Scope[]>();
        for (const member of members) addTo(index, valuesOf(member), member);
        indexes.set(name, index);
      }
      return indexes.get(name)!.get(valuesOf(scope)) ?? [];
    });
}

/**
 * Sorts the distinct scopes of one kind and name into clusters. Each gets the whole scope of its
 * cluster or, if it fits several, those of them all. A scope that fits two which conflict joins neither.
 */
export function clustersOfScopes(scopes: readonly Scope[]): Map<Scope, Scope[]> {
  const fitting = finderOfFits(scopes);
  const certain = new Set(scopes.filter(scope => unionOf(fitting(scope))));
  const homes = new Map<Scope, Scope[]>();
  for (const scope of certain) {
    if (homes.has(scope)) continue;
    const members = fitting(scope).filter(each => certain.has(each));
    const whole = unionOf(members)!;
    for (const member of members) homes.set(member, [whole]);
  }
  for (const scope of scopes.filter(each => !certain.has(each))) {
    const fits = fitting(scope).flatMap(each => (certain.has(each) ? homes.get(each)! : []));
    const candidates = [...new Set(fits)];
    homes.set(scope, candidates.length > 1 ? candidates : [scope]);
  }
  return homes;
}
