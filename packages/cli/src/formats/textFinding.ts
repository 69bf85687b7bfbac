import { whenWords, type Finding } from '@kube-provider-audit/report';
import { printable } from '../terminal/printable';
import { runWords } from './runs';
import { paragraph, severityColours } from './textLayout';
import { snippetLines } from './textSnippet';
import { placeOf, type View } from './view';
import { fixCommand, shortList, subjectOf } from './wording';

const shortLimit = 5;

/** The first line of a finding, in the form that editors and CI problem matchers know. */
export function headline(finding: Finding, view: View, note?: string): string {
  const { paint } = view.style;
  const place = paint('bold', `${printable(placeOf(finding.location, view))}:`);
  const kind = paint(severityColours[finding.severity], `${finding.severity}[${finding.rule}]`);
  const aside = note ? paint('dim', ` (${printable(note)})`) : '';
  return `${place} ${kind} ${printable(subjectOf(finding))}${aside}`;
}

/** Findings with one cause: the first in full, the others by their place. */
export function findingLines(
  [finding, ...others]: readonly Finding[],
  view: View,
  note?: string,
): string[] {
  const { style } = view;
  const limit = view.all ? Infinity : shortLimit;
  const field = (label: string, text: string) =>
    text ? paragraph(`  ${label}:`.padEnd(11), text, style) : [];

  const steps = finding.trace.map(({ address, location, note: what }, index) => {
    const place = location ? ` (${placeOf(location, view)})` : '';
    return printable(`${index + 1}. ${address}: ${what}${place}`);
  });
  const sameCause = others
    .slice(0, limit)
    .map(other => printable(`${placeOf(other.location, view)} ${subjectOf(other)}`));
  if (others.length > limit) sameCause.push(`and ${others.length - limit} more (--all lists them)`);

  return [
    headline(finding, view, note),
    ...paragraph('  ', finding.message, style),
    ...snippetLines(finding, style),
    ...field('run', shortList(runWords(finding, view).map(printable), limit, '\n')),
    ...field(
      'when',
      finding.fromPlan ? 'It happens in this plan.' : whenWords[finding.when].meaning,
    ),
    ...field('trace', steps.join('\n')),
    ...field('affects', printable(shortList(finding.affects, limit))),
    ...field('fix', finding.fix.advice),
    ...field('patch', printable(patchCommand(finding, view))),
    ...field('also', sameCause.join('\n')),
  ];
}

function patchCommand({ rule, fix, environments = [] }: Finding, view: View): string {
  const command = `${fixCommand(view)} --rule ${rule}`;
  if (fix.patch) return command;
  if (!fix.needsContext) return '';
  return environments.length > 1
    ? `${command} --context ENVIRONMENT=CONTEXT (once for each environment)`
    : `${command} --context CONTEXT`;
}
