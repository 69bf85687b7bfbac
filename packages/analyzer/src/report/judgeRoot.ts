import type { Provider, Run as ReportedRun, Unread, Version } from '@kube-provider-audit/report';
import { withBudget } from '../expressions/budget';
import type { Doubt, Place } from '../expressions/provenance';
import { maxSteps } from '../limits';
import type { Model } from '../model';
import { statesKeptBy } from '../naming/stateNames';
import type { Run } from '../runs/Run';
import { runsOf } from '../runs/runsOf';
import { unjudgedLayouts } from '../runs/withLayouts';
import type { Root } from '../workspace/loadRoot';
import { unreadCallsOf } from '../workspace/unreadModules';
import type { Judged } from './environments';
import { mergeFindings, mergeProviders } from './environments';
import type { PendingFinding, RuleDraft } from './findings';
import { gapsOf } from './gaps';
import { versionOf } from './providers';
import { RootEvaluator } from './RootEvaluator';
import { reportedRun } from './runs';
import type { Scan } from './scan';
import { runContextOf } from './scan';
import { settle, withAcceptedWrites } from './settle';
import { unreadBehindProviders, unreadOfRuns } from './unread';
import type { UnreadUse } from './UnreadModules';

/** What a root gave, over all its runs. */
export interface RootResult {
  readonly environments: string[];
  readonly terraform?: Version;
  readonly providers: Provider[];
  readonly runs: ReportedRun[];
  readonly findings: PendingFinding[];
  readonly doubts: Doubt[];
  readonly unread: Unread[];
  readonly unreadModules: UnreadUse[];
  /** Some run could not be evaluated to its end. */
  readonly failed: boolean;
}

/** `sift` sees what the rules found in each run, with that run's number, and gives the drafts to report. */
export function judgeRoot(
  root: Root,
  scan: Scan,
  sift: (drafts: RuleDraft[], model: Model, number: number, run: Run) => RuleDraft[] = drafts =>
    drafts,
): RootResult {
  const context = runContextOf(root.folder, scan);
  const runs = withBudget(maxSteps, () => runsOf(root, context));
  const evaluator = new RootEvaluator(runs, context.settings, scan);
  const doubts = new Set(evaluator.plans.flatMap(plan => plan.mismatchWith(root)));
  const dependents = new Map<Place | undefined, Set<string>>();
  const faults = new Set<Doubt>();
  const unread: Unread[] = unreadOfRuns(runs);
  const providers = new Map<Run, Judged<Provider>>();
  const findings = new Map<Run, Judged<PendingFinding>>();
  const reported = new Map<Run, ReportedRun>();

  const kept = statesKeptBy(runs, each => evaluator.graphOf(each).graph);
  const states = new Map(runs.map((run, index) => [run, kept[index]]));

  const numbers = new Map(runs.map((run, index) => [run, index]));
  const calls = new Set(unreadCallsOf(root).map(({ doubt }) => doubt.place));
  const isOfUnreadCall = ({ code, place }: Doubt) =>
    code === 'module-out-of-reach' && calls.has(place);

  const failed = evaluator.evaluateEach((run, { model, drafts, facts, ...evaluated }) => {
    const sifted = model ? sift(drafts, model, numbers.get(run)!, run) : [];
    findings.set(run, {
      run,
      items: settle(sifted, run, scan),
    });
    providers.set(run, { run, items: evaluated.providers });
    reported.set(
      run,
      reportedRun(run, withAcceptedWrites(facts, model, run, scan), states.get(run)!),
    );
    for (const fault of evaluated.faults) faults.add(fault);
    for (const doubt of run.doubts) doubts.add(doubt);
    for (const { configuration, doubts: own } of model?.connections ?? []) {
      for (const doubt of own) {
        if (!isOfUnreadCall(doubt)) doubts.add(doubt);
        // No connection rests on a module that only may use a provider which has no block.
        if (!configuration.block && configuration.users.length === 0) continue;
        dependents.set(
          doubt.place,
          (dependents.get(doubt.place) ?? new Set()).add(configuration.address),
        );
      }
    }
    if (model) unread.push(...unreadBehindProviders(model));
  });
  const gaps = gapsOf(root, [...faults], scan, dependents);
  const names = [...new Set(runs.map(({ name }) => name!))];
  return {
    environments: names.length > 1 ? names : [],
    terraform: versionOf(evaluator.versionsOf(runs[0]).terraform),
    providers: mergeProviders(runs.map(run => providers.get(run)!)),
    runs: runs.map(run => reported.get(run)!),
    findings: [...mergeFindings(runs.map(run => findings.get(run)!)), ...gaps.findings],
    doubts: [...gaps.doubts, ...doubts, ...unjudgedLayouts(runs)],
    unread: [...gaps.unread, ...unread],
    unreadModules: gaps.unreadModules,
    failed,
  };
}
