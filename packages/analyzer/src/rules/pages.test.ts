import { posix } from 'node:path';
import { explain, readLog, rulePages, type RulePage } from '@kube-provider-audit/report';
import { load } from 'js-yaml';
import { scan } from '../__testUtils__/scan';
import { rules } from '.';

const sampleFile = /^`(.+)`:\n\n```\w+\n([^]*?\n)```$/gm;

function scanSample({ markdown }: RulePage, heading: 'Bad' | 'Good') {
  const section = markdown.split(/^## /m).find(part => part.startsWith(`${heading}\n`)) ?? '';
  const files = [...section.matchAll(sampleFile)].map(([, path, content]) => [path, content]);
  const plans = files
    .filter(([path]) => path.endsWith('plan.json'))
    .map(([path, content]) => ({ root: posix.dirname(path), content }));
  const {
    'organisation.yaml': settings,
    'before/main.tf': before,
    ...own
  } = Object.fromEntries(files);
  return scan(own, {
    plans,
    settings: settings && load(settings),
    baseRuns: before && scan(before).runs,
  });
}

it('has a rule for every page, and a page for every rule', () => {
  const ids = [...rules.map(({ id }) => id), 'incomplete-audit', 'stale-waiver'];
  expect(ids).toEqual(rulePages.map(({ id }) => id));
});

it.each(rules)('gives $id the defaults that its page states', ({ id, severity, when }) => {
  expect(rulePages.find(page => page.id === id)).toMatchObject({ severity, when });
});

describe.each(rulePages)('docs/rules/$id.md', page => {
  it('has a bad sample that fires the rule as the page says', () => {
    const { findings, diagnostics } = scanSample(page, 'Bad');
    expect(diagnostics).toHaveLength(page.id === 'incomplete-audit' ? 1 : 0);
    const own = findings.filter(({ rule }) => rule === page.id);
    expect(own.filter(({ root }) => root === own[0].root)).toMatchObject([
      { severity: page.severity, when: page.when },
    ]);
  });

  it('has a good sample with no finding at all', () => {
    const { roots, providers, findings, diagnostics } = scanSample(page, 'Good');
    expect(roots).not.toEqual([]);
    expect(providers.filter(({ verdict }) => verdict !== 'stable')).toEqual([]);
    expect([...findings, ...diagnostics].map(({ message }) => message)).toEqual([]);
  });

  it('quotes errors that lead to the finding of the bad sample', () => {
    const report = scanSample(page, 'Bad');
    const unexplained = page.errors.filter(
      error => !explain(readLog(error), report).some(({ finding }) => finding?.rule === page.id),
    );
    expect(unexplained).toEqual([]);
  });
});
