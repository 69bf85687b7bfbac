import type { Data } from '../pipeline/data';
import {
  at,
  constant,
  entriesOf,
  mapping,
  stringOf,
  stringsOf,
  unknown,
  wordsOf,
} from '../pipeline/data';
import type { Scenario } from '../pipeline/scenarios';
import { flatItemsOf } from './merge';
import { Variables } from './variables';

export function slugOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z0-9]/g, '-')
    .slice(0, 63)
    .replace(/^-+|-+$/g, '');
}

/** The branch variables, where a rule or `only` allows one branch alone. */
export function onBranch(name: string | undefined): Data {
  if (name === undefined) return mapping();
  return mapping(
    Object.entries({
      CI_COMMIT_BRANCH: name,
      CI_COMMIT_REF_NAME: name,
      CI_COMMIT_REF_SLUG: slugOf(name),
    }).map(([key, value]) => [key, constant(value)]),
  );
}

/** The variables after the rule that applies; undefined where none lets the job run. Each rule that may apply is a scenario. */
export function afterRules(
  written: Data | undefined,
  variables: Variables,
  scenario: Scenario,
  name: string,
): Variables | undefined {
  const rules = flatItemsOf(written);
  if (rules.length === 0) return variables;
  const candidates = new Map<string, Data>();
  for (const rule of rules) {
    const holds = variables.allows(rule);
    const condition = stringOf(at(rule, 'if')) ?? '';
    const branch = condition.includes('||')
      ? undefined
      : /\$CI_COMMIT_(?:BRANCH|REF_NAME) *== *["']([^"'$]+)["']/.exec(condition)?.[1];
    const added = mapping([...entriesOf(onBranch(branch)), ...entriesOf(at(rule, 'variables'))]);
    if (holds !== false && stringOf(at(rule, 'when')) !== 'never')
      candidates.set(wordsOf(added), added);
    if (holds) break;
  }
  if (candidates.size === 0) return undefined;
  const picked = scenario.pick(`the rule of ${name}`, [...candidates.values()]);
  const names = [...candidates.values()].flatMap(entriesOf).map(([key]) => key);
  return variables.with(
    picked.kind === 'map' ? picked : mapping(names.map(key => [key, unknown(`$${key}`)])),
  );
}

/** One of the branches that the older `only` lists. */
export function branchOfOnly(job: Data, scenario: Scenario): string | undefined {
  const only = stringsOf(at(job, 'only', 'refs') ?? at(job, 'only'));
  const branches = only.every(
    ref =>
      /^[\w.-][\w./-]*$/.test(ref) &&
      !/^(branches|tags|merge_requests|schedules|web|api|pushes|triggers|pipelines)$/.test(ref),
  )
    ? only
    : [];
  return branches.length > 0
    ? stringOf(scenario.pick('the branch', branches.map(constant)))
    : undefined;
}
