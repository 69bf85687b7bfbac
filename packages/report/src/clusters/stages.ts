import type { Run } from '../run';

/** The words by which folders and environments usually say what stage they are for. */
const stages: readonly (readonly [stage: string, words: RegExp])[] = [
  ['development', /^dev(el(op(ment)?)?)?$/],
  ['test', /^(test(ing)?|tst|qa|uat|int(egration)?|acc(eptance)?)$/],
  ['staging', /^(stag(e|ing)?|stg|pre(prod)?|non(prod)?)$/],
  ['sandbox', /^(sandbox|sbx|demo|lab)$/],
  ['production', /^(prod(uction)?|prd)$/],
];

function stageAmong(words: readonly string[]): string | undefined {
  return stages.find(([, pattern]) => words.some(word => pattern.test(word.toLowerCase())))?.[0];
}

/** The stage that a name or a path speaks of, if any. `dev-portal/prod` goes by its whole step. @public */
export function stageOf(name: string): string | undefined {
  const words = name.replace(/dev.?ops|gitlab/gi, '').split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/);
  const steps = name.split('/').map(step => step.replace(/(?<=^(pre|non))[-_]/i, ''));
  return stageAmong(steps) ?? stageAmong(words);
}

/** The stage that a run's name speaks of, else its root's folder. @public */
export function stageOfRun({
  root,
  environment,
  workspace,
}: Pick<Run, 'root' | 'environment' | 'workspace'>): string | undefined {
  return stageOf(environment ?? workspace ?? '') ?? stageOf(root);
}
