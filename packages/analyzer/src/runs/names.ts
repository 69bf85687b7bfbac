import { isOtherThanProduction, stageOf } from '@kube-provider-audit/report';
import { groupsOf } from '../groupBy';
import { nameOf } from '../paths';
import { mayNameSecret } from '../redaction/secrets';
import type { Text } from '../shell/text';
import type { Root } from '../workspace/loadRoot';
import { literalIn } from '../workspace/Module';
import type { Candidate } from './Candidate';
import { variablesFromEnvironment } from './environmentArguments';
import type { Layouts } from './layouts';
import { chosenWorkspaceOf } from './resolveRun';
import { substanceOf } from './sameRuns';
import { asName, openText } from './values';
import { committedFilesAmong } from './variableFiles';

interface Named {
  readonly run: Candidate;
  readonly name?: string;
  readonly family?: string;
}

const maxHints = 3;

type Label = (run: Candidate) => string | undefined;

/** Only a variable of such a name lends its value to a run's name, since any other may hold a secret. */
const namesEnvironment = /(^|_)(env|environment|stage|tier)(_name)?$/i;
const namesPlace = /(^|_)(region|location|zone|cluster|site|tenant|team|project|account)(_name)?$/i;

function filesOf(run: Candidate, root: Root): string[] {
  return committedFilesAmong(
    [...variablesFromEnvironment(run.environment), ...run.variables],
    root,
  );
}

/** `settings/prod.tfvars` and `prod/terraform.tfvars` both give `prod`. */
function stemOf(path: string | undefined): string | undefined {
  const stem = path?.replace(
    /(\/(terraform|main|variables|vars|values|inputs|backend))?\.[^/]*$/,
    '',
  );
  return stem && nameOf(stem);
}

function flagsOf(run: Candidate) {
  return run.variables.flatMap(flag => (flag.kind === 'value' ? flag : [])).reverse();
}

function valueIn(run: Candidate, name: string): Text | undefined {
  return flagsOf(run).find(flag => flag.name === name)?.value ?? run.environment.get(name);
}

/** The variables that any of the runs sets, and that may be shown. */
function variablesOf(runs: readonly Candidate[], root: Root, pattern: RegExp): string[] {
  const names = runs.flatMap(run => [
    ...flagsOf(run).map(({ name }) => name),
    ...run.environment.keys(),
  ]);
  const isSensitive = (name: string) =>
    mayNameSecret(name) ||
    literalIn(root.top.module.variables.get(name.replace(/^TF_VAR_/, '')), 'sensitive') === 'true';
  return [...new Set(names)].filter(name => pattern.test(name) && !isSensitive(name)).sort();
}

function valuesOfVariables(pattern: RegExp, runs: readonly Candidate[], root: Root): Label[] {
  return variablesOf(runs, root, pattern).map(name => run => {
    const value = openText(valueIn(run, name));
    // `private_cluster = true` is a switch, and names no place.
    return isSwitch(value) ? undefined : asName(value);
  });
}

function isSwitch(value: string | undefined): boolean {
  return value === 'true' || value === 'false';
}

function actionOf({ evidence: [place] }: Candidate): string | undefined {
  const line = place?.source.text.slice(place.start, place.end) ?? '';
  return /\s-?(destroy)\b/.exec(line)?.[1] ?? /\s(plan|apply)\b/.exec(line)?.[1];
}

/** For runs that only have numbers: what tells each from the others, in words that outlast an edit of the file. */
function hintsFor(runs: readonly Candidate[], root: Root): string[] {
  const ofVariable =
    (name: string): Label =>
    run => {
      const value = valueIn(run, name);
      const shown = asName(name.replace(/^TF_VAR_/, ''));
      if (!value || !shown) return undefined;
      return isSwitch(openText(value)) ? `${shown}=${openText(value)}` : `sets ${shown}`;
    };
  const isRead = (name: string) =>
    /^(TF_VAR_|KUBE)/.test(name) || root.top.module.variables.has(name);
  const labels: Label[] = [
    run => asName(run.startedBy?.replace(/[:/]/g, ' ')),
    actionOf,
    ...variablesOf(runs, root, /./).filter(isRead).map(ofVariable),
  ];
  let hints = runs.map((): string[] => []);
  for (const label of labels) {
    const longer = hints.map((hint, at) => [...hint, label(runs[at]) ?? '']);
    if (new Set(longer.map(String)).size > new Set(hints.map(String)).size) hints = longer;
    if (hints[0].length === maxHints) break;
  }
  return hints.map(hint => [...new Set(hint)].filter(Boolean).join(', '));
}

/** A run has the name of the layout whose file it passes, so that it keeps it when a pipeline is added. */
function familyLabelsOf(runs: readonly Candidate[], root: Root, layouts: () => Layouts): Label[] {
  const byOwnFile = new Map([...layouts()].map(([name, paths]) => [paths[paths.length - 1], name]));
  return [
    run =>
      filesOf(run, root)
        .reverse()
        .map(path => byOwnFile.get(path))
        .find(Boolean),
    run => asName(run.name),
    run => asName(openText(chosenWorkspaceOf(run))),
    ...valuesOfVariables(namesEnvironment, runs, root),
    run => stemOf(filesOf(run, root).pop()),
  ];
}

function otherLabelsOf(runs: readonly Candidate[], root: Root): Label[] {
  return [
    ...valuesOfVariables(namesPlace, runs, root),
    run => run.selectedClusters[run.selectedClusters.length - 1]?.cluster.name,
    run => asName(run.terraformVersion),
    run => stemOf(committedFilesAmong(run.backendSettings, root).pop()),
    ({ evidence }) => stemOf(evidence[evidence.length - 1]?.source.path.replace(/(^|\/)\./g, '$1')),
  ];
}

/** Adds to a name the first label that tells its runs apart, until each name is one substance's. */
function toldApart(
  alike: readonly (readonly Candidate[])[],
  name: string | undefined,
  [label, ...labels]: readonly Label[],
  root: Root,
): [runs: readonly Candidate[], name: string | undefined][] {
  const extended = (part: string | undefined) =>
    part === undefined || name?.split('/').includes(part)
      ? name
      : [name ?? [], part].flat().join('/');
  if (alike.length === 1) return [[alike[0], name]];
  if (!label)
    return hintsFor(
      alike.map(([run]) => run),
      root,
    ).map((hint, index) => [alike[index], extended(`run-${index + 1}${hint && ` (${hint})`}`)]);
  const groups = groupsOf(alike, ([run]) => extended(label(run)));
  return groups.flatMap(group =>
    toldApart(group, groups.length > 1 ? extended(label(group[0][0])) : name, labels, root),
  );
}

/** A job for `dev` that passes the variable file of `prod` is `prod/dev`, so that the slip shows. */
function withStageOfJob(name: string | undefined, runs: readonly Candidate[]): string | undefined {
  const [{ name: own = '' }] = runs;
  const isSlip =
    stageOf(name ?? '') === 'production' &&
    isOtherThanProduction(own) &&
    runs.every(run => run.name === own);
  return isSlip ? `${name}/${own}` : name;
}

function firstLabelOf(run: Candidate, labels: readonly Label[]): string | undefined {
  return labels.reduce<string | undefined>((found, label) => found ?? label(run), undefined);
}

/** The environment that each run belongs to, where something says so. */
export function familiesOf(
  runs: readonly Candidate[],
  root: Root,
  layouts: () => Layouts,
): (string | undefined)[] {
  const labels = familyLabelsOf(runs, root, layouts);
  return runs.map(run => firstLabelOf(run, labels));
}

/** Names the runs of one root. A sole run may have no name. */
export function named(runs: readonly Candidate[], root: Root, layouts: () => Layouts): Named[] {
  if (runs.every(({ kind }) => kind === 'settings' || kind === 'layout'))
    return runs.map(run => ({ run, name: run.name, family: run.name }));
  const familyLabels = familyLabelsOf(runs, root, layouts);
  const labels = [...familyLabels, ...otherLabelsOf(runs, root)];
  const familyOf = (run: Candidate) => firstLabelOf(run, familyLabels);
  const all = groupsOf(runs, familyOf).flatMap(kin => {
    const family = familyOf(kin[0]);
    const alike = groupsOf(kin, run => substanceOf(run, root));
    return toldApart(alike, family, labels, root).map(([same, name]) => ({
      same,
      name: withStageOfJob(name, same),
      family,
    }));
  });
  const taken = new Set<string>();
  return all.flatMap(({ same, name: wanted = all.length > 1 ? 'default' : undefined, family }) => {
    let name = wanted;
    for (let number = 2; name !== undefined && taken.has(name); number++)
      name = `${wanted}/run-${number}`;
    if (name !== undefined) taken.add(name);
    return same.map(run => ({ run, name, family: family ?? name }));
  });
}
