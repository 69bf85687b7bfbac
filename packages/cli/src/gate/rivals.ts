// A change can clash with a root that it does not touch: over an object, or over a state.
import { readableText, type Snapshot } from '@kube-provider-audit/analyzer';
import type { Run } from '@kube-provider-audit/report';

const readByRuns =
  /\.(tf|tofu|tfvars|tfbackend|hcl|json|ya?ml|sh|mk|conf|env|envrc|\w*tm?pl)$|(make|just|jenkins)file$/i;

/** What only one state may have, each with a name in which its source will show. */
function claimsOf({ state, uses }: Run): Map<string, string> {
  const objects = uses.flatMap(({ cluster, through, writes }) => {
    const where = cluster?.name ?? through?.state;
    return where === undefined
      ? []
      : writes.map(({ kind, namespace, name }): [string, string] => [
          JSON.stringify([where, kind, namespace, name]),
          name,
        ]);
  });
  const isRemote = state !== undefined && !state.startsWith('local:');
  return new Map(isRemote ? [...objects, [state, state.replace(/^\w+:/, '')]] : objects);
}

/** The claims of each root that it did not have before. */
export function newClaims(before: readonly Run[], now: readonly Run[]): Map<string, string> {
  const keyOf = (run: Run, claim: string) => `${run.root}\0${claim}`;
  const old = new Set(
    before.flatMap(run => [...claimsOf(run).keys()].map(each => keyOf(run, each))),
  );
  return new Map(
    now.flatMap(run => [...claimsOf(run)].filter(([each]) => !old.has(keyOf(run, each)))),
  );
}

/** Whether a run has left both its state and its clusters for others. */
export function takesNewStateAlong(before: readonly Run[], now: readonly Run[]): boolean {
  const placeOf = ({ root, environment }: Run) => `${root}\0${environment}`;
  const clustersOf = ({ uses }: Run) => JSON.stringify(uses.map(({ cluster }) => cluster));
  const earlier = new Map(before.map(run => [placeOf(run), run]));
  return now.some(run => {
    const old = earlier.get(placeOf(run));
    return (
      old?.state && run.state && old.state !== run.state && clustersOf(old) !== clustersOf(run)
    );
  });
}

export function sharesClaim(run: Run, claims: ReadonlyMap<string, string>): boolean {
  return [...claimsOf(run).keys()].some(claim => claims.has(claim));
}

/**
 * The files that could give another root one of the names. A name may be put together from several
 * files, so this takes those with its rarest word. Undefined where no file has a word of some name.
 */
export function filesSpelling(names: readonly string[], snapshot: Snapshot): string[] | undefined {
  const wordsOf = (text: string) => text.toLowerCase().match(/[a-z][a-z\d]*/g) ?? [];
  const files = new Map(names.flatMap(wordsOf).map(word => [word, [] as string[]]));
  const anyWord = new RegExp(`(?<![a-z])(?:${[...files.keys()].join('|')})(?![a-z\\d])`, 'g');
  for (const path of snapshot.files.filter(each => readByRuns.test(each))) {
    const text = `${path} ${readableText(path, snapshot)}`.toLowerCase();
    for (const word of new Set(text.match(anyWord))) files.get(word)?.push(path);
  }
  const rarest = names.map(
    name =>
      wordsOf(name)
        .map(word => files.get(word)!)
        .filter(paths => paths.length > 0)
        .sort((a, b) => a.length - b.length)[0],
  );
  return rarest.every(Boolean) ? [...new Set(rarest.flat())] : undefined;
}
