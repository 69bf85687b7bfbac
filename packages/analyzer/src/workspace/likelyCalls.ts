import { addTo } from '../groupBy';
import { decodeText } from '../hcl/decodeText';
import { maxFileBytes } from '../limits';
import { oncePer } from '../oncePer';
import { resolve } from '../paths';
import type { Snapshot } from '../snapshot';
import type { Package } from './Package';

/** What a search of a file's text shows. It may show more than the file means, and never less. */
interface Search {
  readonly sources: readonly string[];
  /** It has a `source` that only a parser can read, or may declare how other roots are run. */
  readonly needsParsing: boolean;
}

const source = /\bsource"?\s*(?:[=:]\s*"([^"\\$]*)"|[=:]\s*["(<]|[=:]?\s*\/\*)/g;
const declaresRuns = /\b(?:tfe|spacelift)_|source"?\s*[=:]\s*"[^"]*(?:tfe|spacelift)/;
/** A provisioner's or a file resource's `source`. No module's can start so. */
const notAModule = /\bsource\s*=\s*"\$\{path\./y;

/** A host that scans two versions of a repository gives the same bytes for a file that they share. */
const searchBytes = oncePer((content: Uint8Array) => search(decodeText(content)));

function search(text: string): Search {
  const sources: string[] = [];
  let needsParsing = declaresRuns.test(text);
  for (const { 1: literal, index } of text.matchAll(source)) {
    notAModule.lastIndex = index;
    if (literal !== undefined) sources.push(literal);
    else if (!notAModule.test(text)) needsParsing = true;
  }
  return { sources, needsParsing };
}

function searchOf(snapshot: Snapshot, path: string): Search {
  try {
    const content = snapshot.read(path, maxFileBytes);
    return typeof content === 'string' ? search(content) : searchBytes(content);
  } catch {
    return { sources: [], needsParsing: false };
  }
}

/** Which folders may call which, as far as a search of their text shows. */
export interface LikelyCalls {
  readonly callers: ReadonlyMap<string, readonly string[]>;
  /** The folders of which the search cannot speak. */
  readonly unsure: readonly string[];
}

/** It costs a fraction of parsing, so that a scan of a few roots need parse only the folders near them. */
export function likelyCalls(snapshot: Snapshot, repository: Package): LikelyCalls {
  const callers = new Map<string, string[]>();
  const unsure: string[] = [];
  for (const folder of repository.folders) {
    const found = repository.configurationFilesIn(folder).map(path => searchOf(snapshot, path));
    if (found.some(({ needsParsing }) => needsParsing)) unsure.push(folder);
    const called = found
      .flatMap(({ sources }) => sources)
      .flatMap(path => resolve(folder, path.trim()) ?? []);
    for (const callee of called) addTo(callers, callee, folder);
  }
  return { callers, unsure };
}
