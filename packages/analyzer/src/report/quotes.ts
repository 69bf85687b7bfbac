import type { CodeFile, Finding, Provider, Quote, Run } from '@kube-provider-audit/report';
import { QuoteLog } from '../expressions/QuoteLog';
import { folderOf } from '../paths';
import { standInPackage } from '../workspace/ModuleLocator';
import type { RootResult } from './judgeRoot';
import type { Scan } from './scan';

/** Longer than any name, and as much as an upload takes. */
const maxLength = 1000;

type FilesByText = ReadonlyMap<string, readonly CodeFile[]>;

/** Whether the text holds the part, and not only within a longer word. */
function holds(text: string, part: string): boolean {
  const isLetter = (character = '') => /[\p{L}\d]/u.test(character);
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) {
    if (!isLetter(text[at - 1]) && !isLetter(text[at + part.length])) return true;
  }
  return false;
}

/** A name may be cut from a longer text, as an account is from a role, or be put into one. */
function filesBehind(name: string, taken: FilesByText): readonly CodeFile[] {
  return (
    taken.get(name) ??
    [...taken].flatMap(([text, files]) => (holds(name, text) || holds(text, name) ? files : []))
  );
}

/** Prose has its names in backticks, and its commands on indented lines. */
function namesIn(...texts: (string | undefined)[]): string[] {
  return texts.flatMap(text =>
    [...(text ?? '').matchAll(/`([^`]+)`|^[ \t]+(\S.*)$/gm)].map(([, name, line]) => name ?? line),
  );
}

function namesOfFinding({
  message,
  trace,
  fix,
  wordings = [],
  errorNames = [],
}: Pick<Finding, 'message' | 'trace' | 'fix' | 'wordings' | 'errorNames'>) {
  const added = (fix.patch ?? '').split('\n').filter(line => /^\+(?!\+\+ )/.test(line));
  return [
    ...namesIn(message, fix.advice, ...trace.map(({ note }) => note)),
    ...wordings.flatMap(each => namesIn(each.message, each.advice)),
    ...errorNames,
    ...added.flatMap(line => [...line.matchAll(/"([^"]+)"/g)].map(([, text]) => text)),
  ];
}

function namesOfProvider({ reason, connection }: Provider): (string | undefined)[] {
  const { cluster, identity, fallback, command, kubeconfig, context, wordings = [] } = connection;
  return [
    ...namesIn(reason, cluster, identity, fallback),
    ...wordings.flatMap(each => namesIn(each.cluster, each.identity)),
    command,
    kubeconfig,
    context,
  ];
}

function namesOfRun({ state, reads, makes, outputs = {}, uses }: Run): (string | undefined)[] {
  const clusters = [
    ...makes,
    ...[...uses, ...Object.values(outputs)].flatMap(u => u.cluster ?? []),
  ];
  return [
    state,
    ...reads,
    ...clusters.flatMap(({ name, scope }) => [name, ...Object.values(scope)]),
    ...uses.flatMap(use => [
      use.identity.principal,
      use.kubeconfig,
      ...use.writes.flatMap(({ namespace, name }) => [namespace, name]),
    ]),
  ];
}

/** Judges a root, and says of each result what it quotes from files outside the root's folder. */
export function withQuotes(folder: string, { options }: Scan, judge: () => RootResult): RootResult {
  if (!options.quotes) return judge();
  const log = new QuoteLog();
  const result = log.during(judge);
  const taken = log.takenFrom(({ file, module }) =>
    module === undefined ? folderOf(file) !== folder : module !== standInPackage,
  );
  if (taken.size === 0) return result;

  const known = new Map<string, Quote[]>();
  const quotesOf = (text: string): Quote[] => {
    if (!known.has(text)) {
      const files =
        !taken.has(text) && log.filesOf(text).length > 0 ? [] : filesBehind(text, taken);
      const distinct = new Map(files.map(each => [`${each.module}\0${each.file}`, each]));
      known.set(
        text,
        [...distinct.values()].map(file => ({ text: text.slice(0, maxLength), ...file })),
      );
    }
    return known.get(text)!;
  };
  const marked = <Part>(part: Part, names: (string | undefined)[]): Part => {
    const quotes = [...new Set(names)].flatMap(name => (name ? quotesOf(name) : []));
    return quotes.length > 0 ? { ...part, quotes } : part;
  };
  return {
    ...result,
    findings: result.findings.map(each => marked(each, namesOfFinding(each))),
    providers: result.providers.map(each => marked(each, namesOfProvider(each))),
    runs: result.runs.map(each => marked(each, namesOfRun(each))),
  };
}
