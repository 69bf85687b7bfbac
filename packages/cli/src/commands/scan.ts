import { rootsAffectedBy, type AnalyzeOptions } from '@kube-provider-audit/analyzer';
import { audit } from '../audit';
import { publishComment } from '../comment/publishComment';
import type { ExitCode } from '../exitCodes';
import { writeFile } from '../files/writeFiles';
import type { AnalysisFlags, PlanFlags, Threshold } from '../flags';
import { render, showsPatches, type Format } from '../formats/render';
import { viewOf } from '../formats/view';
import { count } from '../formats/wording';
import { baselineOf, baselineText, readBaseline } from '../gate/baseline';
import { auditChange } from '../gate/change';
import { exitCodeOf, judge } from '../gate/outcome';
import { analysisOptions } from '../input/analysisOptions';
import { openTarget, type Target } from '../input/target';
import { print, warn } from '../terminal/output';
import { styleOf } from '../terminal/style';

interface ScanFlags extends AnalysisFlags, PlanFlags {
  format: Format;
  output?: string;
  failOn: Threshold;
  base?: string;
  baseline?: string;
  writeBaseline?: string;
  comment?: boolean;
  countExamples?: boolean;
  all?: boolean;
}

/** An edited file may also move the cluster of a root that does not name it. */
function withAffectedRoots(
  given: AnalyzeOptions,
  { snapshot, onlyFiles, namesFiles }: Target,
): AnalyzeOptions {
  if (!onlyFiles || !namesFiles) return given;
  const options = { ...given, onlyFiles: undefined, series: {} };
  return { ...options, onlyRoots: rootsAffectedBy(onlyFiles, { snapshot, options }) };
}

export async function scan(paths: string[], flags: ScanFlags): Promise<ExitCode> {
  const { format, output, failOn, countExamples, writeBaseline, all = false } = flags;
  const target = openTarget(paths);
  const baselineFor = flags.baseline ? await readBaseline(flags.baseline, target) : undefined;
  const toFile = output !== undefined && output !== '-';
  const printed = toFile ? 'text' : format;
  const patches = showsPatches(printed) || flags.comment === true;
  const options = withAffectedRoots({ ...(await analysisOptions(target, flags)), patches }, target);
  const { analysis, change } =
    flags.base === undefined
      ? { analysis: await audit(target.snapshot, options, flags.plan), change: undefined }
      : await auditChange(flags.base, target, options, flags);
  const { report } = analysis;

  let baseline = baselineFor?.(analysis);
  if (writeBaseline !== undefined) {
    await writeFile(writeBaseline, baselineText(report, target.folder));
    baseline = baselineOf(report.findings);
    warn(`wrote ${count(report.findings.filter(baseline).length, 'finding')} to ${writeBaseline}`);
  }
  const outcome = judge(report, { failOn, baseline, change, countExamples });

  const view = { ...viewOf(target, paths, flags, report), all };
  if (toFile) await writeFile(output, render(format, outcome, view));
  const style = styleOf(process.stdout);
  await print(render(printed, outcome, { ...view, style }));
  if (flags.comment) await publishComment(outcome, view, paths);
  return exitCodeOf(outcome);
}
