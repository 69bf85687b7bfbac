// A waiver of a move passes the move that it came with, and no later one.
import type { WaiverScope } from '../settings/keys';
import { Settings } from '../settings/Settings';
import type { ChangeBase } from '../settings/types';
import type { WaiverTerms } from '../settings/waiverTerms';
import type { Snapshot } from '../snapshot';
import { readableText } from '../workspace/readableText';
import { commentLines } from './comments';
import { isWaiverComment, parseWaiverComment, waiverMark } from './waiverComment';

type Terms = WaiverTerms & WaiverScope;

/** Tells whether the change wrote this waiver into this file. */
export type IsAdded = (file: string, terms: Terms) => boolean;

function keyOf({ rule, reason, expires, environment, address }: Terms): string {
  return JSON.stringify([rule, reason, expires, environment, address]);
}

function commentsIn(path: string, snapshot: Snapshot): Terms[] {
  const text = readableText(path, snapshot);
  if (!text.includes(waiverMark)) return [];
  return commentLines(text, isWaiverComment).flatMap(({ start, end }) => {
    const parsed = parseWaiverComment(text.slice(start, end));
    return typeof parsed === 'string' ? [] : parsed;
  });
}

function countsIn(snapshot: Snapshot, changed: ReadonlySet<string>): Map<string, number> {
  const declared = new Settings(snapshot, undefined).files.flatMap(({ source, waivers = [] }) =>
    changed.has(source.path) ? waivers : [],
  );
  const commented = snapshot.files
    .filter(path => changed.has(path) && /\.(tf|tofu|hcl)$/.test(path))
    .flatMap(path => commentsIn(path, snapshot));
  const counts = new Map<string, number>();
  for (const key of [...declared, ...commented].map(keyOf))
    counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** One that only moved, to another line or file, was not added. */
export function addedWaivers(snapshot: Snapshot, base: ChangeBase): IsAdded {
  const changed = new Set(base.changed);
  let counts: Map<string, number>[] | undefined;
  return (file, terms) => {
    if (!changed.has(file)) return false;
    counts ??= [base.snapshot, snapshot].map(side => countsIn(side, changed));
    const [before, now] = counts.map(side => side.get(keyOf(terms)) ?? 0);
    return now > before;
  };
}
