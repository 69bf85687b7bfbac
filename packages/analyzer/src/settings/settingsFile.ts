import type { Diagnostic } from '@kube-provider-audit/report';
import { decodeText } from '../hcl/decodeText';
import { SourceFile } from '../hcl/SourceFile';
import type { Snapshot } from '../snapshot';
import { maxYamlLength, YamlError } from '../yaml/events';
import { Field, type Problem } from './Field';
import { folderSettings, type FolderSettings } from './keys';
import { readYaml, type YamlNode } from '../yaml/readYaml';
import { asSentence } from './wording';

/** One settings file, with whatever in it could be used. */
export interface SettingsFile extends FolderSettings {
  source: SourceFile;
  /** What could not be used might have changed a verdict. */
  broken: boolean;
  diagnostics: Diagnostic[];
}

const maxDiagnostics = 20;
const keysWithoutSayInVerdicts = /^(exclude|severities|waivers|countExamples)([.[]|$)/;

/** `check` may refuse more fields, by what it knows of the repository; that never breaks the file. */
export function readSettingsFile(
  snapshot: Snapshot,
  path: string,
  check: (settings: FolderSettings) => void,
): SettingsFile {
  const problems: Problem[] = [];
  let source = new SourceFile(path, '');
  let settings: FolderSettings = {};
  try {
    source = new SourceFile(path, textOf(snapshot, path));
    const node = readYaml(source.text);
    if (node) settings = folderSettings.read(new Field(withWaiversJoined(node), problems)) ?? {};
  } catch (error) {
    const start = error instanceof YamlError ? error.offset : 0;
    const cause = error instanceof Error ? error.message : String(error);
    problems.push({ key: '', message: `the file is not used: ${cause}`, start, end: start });
  }
  const broken = problems.some(({ key }) => !keysWithoutSayInVerdicts.test(key));
  check(settings);
  const diagnostics = problems.slice(0, maxDiagnostics).map(problem => invalid(source, problem));
  return { ...settings, source, broken, diagnostics };
}

/** A finding's page offers its waiver under `waivers:`, to be appended to the file as it is. */
function withWaiversJoined(top: YamlNode): YamlNode {
  if (top.kind !== 'map') return top;
  const written = top.entries.filter(
    ({ key, value, merged }) =>
      key.text === 'waivers' &&
      !merged &&
      (value.kind === 'list' || (value.kind === 'scalar' && !value.text)),
  );
  if (written.length < 2) return top;
  const items = written.flatMap(({ value }) => (value.kind === 'list' ? value.items : []));
  const [{ key, value }] = written;
  const joined = new Set(written);
  const others = top.entries.filter(entry => !joined.has(entry));
  const list = { kind: 'list', items, start: value.start, end: value.end } as const;
  return { ...top, entries: [...others, { key, value: list }] };
}

export function invalid(source: SourceFile, problem: Omit<Problem, 'key'>): Diagnostic {
  const location = source.locate(problem);
  const message = `Invalid settings on line ${location.line}: ${asSentence(problem.message)}`;
  return { code: 'invalid-settings', message, location };
}

function textOf(snapshot: Snapshot, path: string): string {
  return decodeText(snapshot.read(path, maxYamlLength));
}

/** The text with its comments and layout; undefined where it sets nothing else, or is no YAML. */
export function withoutWaivers(settings: string): string | undefined {
  let top: YamlNode | undefined;
  try {
    top = readYaml(settings);
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
  }
  const entries = top?.kind === 'map' ? top.entries : [];
  const waivers = entries.filter(({ key }) => key.text === 'waivers');
  if (waivers.length === entries.length) return undefined;
  return waivers.reduceRight((text, { key, value }) => {
    const rest = text.slice(value.end).replace(/^ *(,|#.*)?(\r?\n)? */, '');
    return text.slice(0, key.start) + rest;
  }, settings);
}
