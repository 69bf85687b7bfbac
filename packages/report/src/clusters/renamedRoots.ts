// A root whose state is local or unknown takes that state along when its folder is renamed.
import type { Run } from '../run';
import { withoutHint } from '../run';
import { stageOf } from './stages';

interface Traits {
  readonly run: Run;
  readonly environment?: string;
  readonly steps: readonly string[];
  readonly stage?: string;
  readonly resources: ReadonlySet<string>;
}

function traitsOf(run: Run): Traits {
  const { root, environment, uses } = run;
  // Unrelated roots share addresses such as `helm_release.this`, so the object's name counts too.
  const resources = uses.flatMap(({ writes, otherUsers = [] }) => [
    ...writes.map(({ address, name }) => `${address} ${name}`),
    ...otherUsers,
  ]);
  return {
    run,
    environment: environment && withoutHint(environment),
    steps: root.split('/'),
    stage: stageOf(root),
    resources: new Set(resources),
  };
}

function onlyIn(runs: readonly Run[], others: readonly Run[]): Traits[] {
  const roots = new Set(others.map(({ root }) => root));
  return runs
    .filter(({ root, state }) => !roots.has(root) && (state?.startsWith('local:') ?? true))
    .map(traitsOf);
}

/** One is the other, put into more folders. */
function isRefiled({ steps: a }: Traits, { steps: b }: Traits): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  return short[0] === '.' || short.every(step => long.includes(step));
}

/** A root for `prod` in the place of one for `dev` is a new one, however alike they are. */
function hasSameResources(old: Traits, fresh: Traits): boolean {
  if (old.stage && fresh.stage && old.stage !== fresh.stage) return false;
  const kept = [...old.resources].filter(each => fresh.resources.has(each));
  return kept.length * 2 > old.resources.size;
}

/** What shows that a new root is a renamed one, the surest first. */
const likenesses: readonly ((old: Traits, fresh: Traits) => boolean)[] = [
  isRefiled,
  (old, fresh) => old.steps.at(-1) === fresh.steps.at(-1) && hasSameResources(old, fresh),
  hasSameResources,
];

/** For each run of a new root, the run of a removed one that the closest likeness pairs with it alone. */
export function renamedRoots(before: readonly Run[], after: readonly Run[]): Map<Run, Run> {
  const [gone, added] = [onlyIn(before, after), onlyIn(after, before)];
  const pairs = new Map<Run, Run>();
  for (const fresh of added) {
    for (const isLike of likenesses) {
      const matches = (a: Traits, b: Traits) => a.environment === b.environment && isLike(a, b);
      const old = onlyOne(gone, each => matches(each, fresh));
      if (!old || !onlyOne(added, each => matches(old, each))) continue;
      pairs.set(fresh.run, old.run);
      break;
    }
  }
  return pairs;
}

function onlyOne(all: readonly Traits[], fits: (each: Traits) => boolean): Traits | undefined {
  const at = all.findIndex(fits);
  return all.some((each, index) => index > at && fits(each)) ? undefined : all[at];
}
