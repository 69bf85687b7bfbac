import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { analyze, type ClusterSettings } from '@kube-provider-audit/analyzer';
import type { RepositoryRuns, RunRef } from '@kube-provider-audit/report';
import { pathFrom, realPathOf } from '../files/paths';
import type { AnalysisFlags } from '../flags';
import { gitTopOf } from '../git/checkout';
import { commonOptions, modulesFor } from '../input/analysisOptions';
import { checkoutsIn, siblingsIn } from '../input/siblingCheckouts';
import { openTarget } from '../input/target';
import { withProgress } from '../terminal/progress';
import { UsageError } from '../UsageError';

/** A root that was not read whole, so that it may reach clusters which the map does not show. */
export interface IncompleteRoot extends RunRef {
  reason: string;
}

export interface Organisation {
  repositories: RepositoryRuns[];
  incomplete: IncompleteRoot[];
  /** What the organisation's settings say of clusters. */
  clusters: readonly ClusterSettings[];
}

/** Scans each repository in turn and keeps only its runs. Each serves the others' modules and pipelines. */
export async function scanOrganisation(
  given: readonly string[],
  flags: AnalysisFlags,
): Promise<Organisation> {
  const folders = repositoriesIn(given);
  const siblings = siblingsIn(flags.with);
  for (const top of new Set(folders.map(gitTopOf))) if (top) siblings.add(top);
  const options = await commonOptions(flags);
  const names = namesOf(folders);
  const organisation: Organisation = {
    repositories: [],
    incomplete: [],
    clusters: options.settings?.clusters ?? [],
  };

  withProgress('repositories', onProgress =>
    folders.forEach((path, index) => {
      const repository = names[index];
      const { top, snapshot, folder } = openTarget([path]);
      const resolveModule = modulesFor(top, siblings);
      const { report } = analyze(snapshot, { ...options, folder, resolveModule, patches: false });
      organisation.repositories.push({ repository, runs: report.runs });

      const reasons = new Map<string, string>();
      for (const { rule, root, message, example } of report.findings) {
        if (rule === 'incomplete-audit' && !example && !reasons.has(root))
          reasons.set(root, message);
      }
      for (const [root, reason] of reasons)
        organisation.incomplete.push({ repository, root, reason });
      onProgress(index + 1, folders.length);
    }),
  );
  return organisation;
}

/** A folder outside git that holds checkouts stands for them. A shell's `*` also gives files, which are passed over. */
function repositoriesIn(given: readonly string[]): string[] {
  const folders = (given.length > 0 ? given : ['.'])
    .map(realPathOf)
    .filter(path => statSync(path).isDirectory())
    .flatMap(folder => {
      const checkouts = gitTopOf(folder) ? [] : checkoutsIn(folder);
      return checkouts.length > 0 ? checkouts : [folder];
    });
  if (folders.length === 0)
    throw new UsageError(`${given[0]} is not a folder: give the folders of your repositories`);
  return [...new Set(folders)];
}

/** A repository has its folder's name, or its path where two have one name. */
function namesOf(folders: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const name of folders.map(folder => basename(folder))) {
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return folders.map(folder =>
    counts.get(basename(folder)) === 1 ? basename(folder) : pathFrom(process.cwd(), folder),
  );
}
