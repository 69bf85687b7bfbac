import { groupsOf } from '../groupBy';
import { nameOf } from '../paths';
import { mayNameSecret } from '../redaction/secrets';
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

function valuesOfVariables(pattern: RegExp, runs: readonly Candidate[], root: Root): Label[] {
  const flagsOf = (run: Candidate) =>
    run.variables.flatMap(flag => (flag.kind === 'value' ? flag : [])).reverse();
  const names = runs.flatMap(run => [
    ...flagsOf(run).map(({ name }) => name),
    ...run.environment.keys(),
  ]);
  const isSensitive = (name: string) =>
    mayNameSecret(name) ||
    literalIn(root.top.module.variables.get(name.replace(/^TF_VAR_/, '')), 'sensitive') === 'true';
  return [...new Set(names)]
    .filter(name => pattern.test(name) && !isSensitive(name))
    .sort()
    .map(name => (run: Candidate) => {
      const given = flagsOf(run).find(flag => flag.name === name)?.value;
      const value = openText(given ?? run.environment.get(name));
      // `private_cluster = true` is a switch, and names no place.
      return value === 'true' || value === 'false' ? undefined : asName(value);
    });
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
): [runs: readonly Candidate[], name: string | undefined][] {
  const extended = (part: string | undefined) =>
    part === undefined || name?.split('/').includes(part)
      ? name
      : [name ?? [], part].flat().join('/');
  if (alike.length === 1) return [[alike[0], name]];
  if (!label) return alike.map((runs, index) => [runs, extended(`run-${index + 1}`)]);
  const groups = groupsOf(alike, ([run]) => extended(label(run)));
  return groups.flatMap(group =>
    toldApart(group, groups.length > 1 ? extended(label(group[0][0])) : name, labels),
  );
}

/** Names the runs of one root. A sole run may have no name. */
export function named(runs: readonly Candidate[], root: Root, layouts: () => Layouts): Named[] {
  if (runs.every(({ kind }) => kind === 'settings' || kind === 'layout'))
    return runs.map(run => ({ run, name: run.name, family: run.name }));
  const familyLabels = familyLabelsOf(runs, root, layouts);
  const labels = [...familyLabels, ...otherLabelsOf(runs, root)];
  const familyOf = (run: Candidate) =>
    familyLabels.reduce<string | undefined>((found, label) => found ?? label(run), undefined);
  const all = groupsOf(runs, familyOf).flatMap(kin => {
    const family = familyOf(kin[0]);
    const alike = groupsOf(kin, run => substanceOf(run, root));
    return toldApart(alike, family, labels).map(([same, name]) => ({ same, name, family }));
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
