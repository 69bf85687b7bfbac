import { SourceFile } from '../hcl/SourceFile';
import { YamlError } from '../yaml/events';
import { Field, type Problem } from './Field';
import { organisationSettings } from './keys';
import { readYaml, type YamlNode } from '../yaml/readYaml';
import type { OrganisationSettings } from './types';
import { asSentence } from './wording';

const nowhere = { start: 0, end: 0 };
/** No setting lies deeper, and an object may hold itself. */
const maxDepth = 5;
const maxProblemsShown = 10;

/**
 * Checks an organisation's settings, given as an object or as YAML text. It throws an error that
 * names each key at fault and, in text, its line.
 *
 * @public
 */
export function parseOrganisationSettings(input: unknown): OrganisationSettings {
  const source = typeof input === 'string' ? new SourceFile('', input) : undefined;
  const problems: Problem[] = [];
  try {
    const node = source ? readYaml(source.text) : nodeOf(input, 0);
    const settings = (node && organisationSettings.read(new Field(node, problems))) ?? {};
    if (problems.length === 0) return settings;
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    problems.push({ key: '', message: error.message, start: error.offset, end: error.offset });
  }
  const causes = problems
    .slice(0, maxProblemsShown)
    .map(({ message, start }) => (source ? `line ${source.lineOf(start)}: ${message}` : message));
  throw new Error(`Invalid organisation settings: ${causes.map(asSentence).join(' ')}`);
}

function nodeOf(value: unknown, depth: number): YamlNode {
  if (typeof value !== 'object' || value === null) {
    const plain = typeof value !== 'string';
    return { kind: 'scalar', text: String(value ?? ''), plain, ...nowhere };
  }
  if (depth > maxDepth) return { kind: 'list', items: [], ...nowhere };
  if (Array.isArray(value)) {
    return { kind: 'list', items: value.map(item => nodeOf(item, depth + 1)), ...nowhere };
  }
  const entries = Object.entries(value).map(([text, item]) => ({
    key: { kind: 'scalar' as const, text, plain: false, ...nowhere },
    value: nodeOf(item, depth + 1),
  }));
  return { kind: 'map', entries, ...nowhere };
}
