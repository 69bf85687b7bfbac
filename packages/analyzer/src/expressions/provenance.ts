import type { Span, SyntaxProblem } from '../hcl/ast';
import type { SourceFile } from '../hcl/SourceFile';
import { spend } from './budget';

/** A span and its file; attributes and blocks are places. */
export interface Place extends Span {
  readonly source: SourceFile;
}

/** A named thing that a value passed through. */
export interface Step {
  readonly address: string;
  /** The own name of a variable, a local or an output. */
  readonly name?: string;
  readonly place?: Place;
  readonly note: string;
  readonly sensitive?: boolean;
  readonly isVariable?: boolean;
}

/** Why something cannot be followed. `reason` is a clause, and quotes no constant. */
export interface Doubt {
  readonly code: string;
  readonly reason: string;
  readonly place?: Place;
  /** The root's own files were all read, so no provider block of theirs was missed. */
  readonly hidesNoBlock?: boolean;
}

export function mayHideBlock(faults: readonly Doubt[]): boolean {
  return faults.some(fault => !fault.hidesNoBlock);
}

export function syntaxDoubt(
  source: SourceFile,
  { code, message, start, end }: SyntaxProblem,
): Doubt {
  const { path } = source.written({ start, end }).source;
  const clause = message.replace(/^[A-Z](?![A-Z]|erraform)/, letter => letter.toLowerCase());
  return { code, reason: `\`${path}\` did not parse: ${clause}`, place: { source, start, end } };
}

/** The label of what is read from a file that is not in the repository. */
export const runnerFile = 'a file on the runner';

/** The run of a root that a service knows by a name of its own, as Spacelift does a stack. */
export interface StackReference {
  readonly folder: string;
  readonly stack: string;
}

/** Where a value starts. */
export type Origin =
  | { readonly kind: 'literal'; readonly place: Place }
  /** Known at plan time, but not in the source: a required variable, a file on the runner. */
  | {
      readonly kind: 'input';
      readonly label: string;
      /** An output of the Terragrunt unit or the stack in this folder; the folder is absent where it is not known. */
      readonly dependency?: Partial<StackReference> & { readonly output?: readonly string[] };
      /** The value stands in for one that the source does not give, as a mock or a default does. */
      readonly isAssumed?: boolean;
      /** That stand-in is a mock, which is never applied. */
      readonly isMock?: boolean;
      /** What a wrapper or a pipeline passes unless its caller gives another. It is only compared. */
      readonly byDefault?: string;
      readonly file?: string;
    }
  /** Of a resource or data source; `computed` unless the block sets it. */
  | {
      readonly kind: 'attribute';
      readonly subject: { readonly address: string };
      readonly path: readonly string[];
      readonly computed: boolean;
    }
  /** A function such as `uuid()`, whose result differs on every plan. */
  | { readonly kind: 'volatile'; readonly name: string; readonly place: Place }
  /** A block whose `count` or `for_each` makes nothing. */
  | { readonly kind: 'no-instance'; readonly address: string }
  /** A map that may lack a key which the source does not give. */
  | { readonly kind: 'no-entry'; readonly key: string }
  | { readonly kind: 'doubt'; readonly doubt: Doubt };

/** A graph, shared between values, that leads from a value back to its origins. */
export interface Provenance {
  readonly step?: Step;
  readonly origin?: Origin;
  readonly parts: readonly Provenance[];
  /** What chose this value without becoming part of it, such as a condition. */
  readonly control?: Provenance;
  /** It leads to literals alone. */
  readonly inert: boolean;
  /** It leads to a doubt. */
  readonly doubtful: boolean;
}

/** An origin, with the shortest way to it. */
export interface Lead<Kind extends Origin['kind'] = Origin['kind']> {
  readonly origin: Extract<Origin, { kind: Kind }>;
  /** It only chose the value. */
  readonly control: boolean;
  readonly sensitive: boolean;
  steps(): Step[];
}

export const nowhere: Provenance = { parts: [], inert: true, doubtful: false };

export function startingAt(origin: Origin, step?: Step): Provenance {
  const { kind } = origin;
  return { origin, step, parts: [], inert: kind === 'literal', doubtful: kind === 'doubt' };
}

export function passing(step: Step, from: Provenance): Provenance {
  return { step, parts: [from], inert: from.inert, doubtful: from.doubtful };
}

export function joining(all: readonly Provenance[]): Provenance {
  const parts = all.filter(part => part !== nowhere);
  if (parts.length <= 1) return parts[0] ?? nowhere;
  return {
    parts,
    inert: parts.every(part => part.inert),
    doubtful: parts.some(part => part.doubtful),
  };
}

export function chosenBy(control: Provenance, from: Provenance): Provenance {
  return { control, parts: [from], inert: false, doubtful: from.doubtful || control.doubtful };
}

interface Visit {
  readonly at: Provenance;
  readonly before?: Visit;
  readonly control: boolean;
  readonly sensitive: boolean;
}

function stepsTo(visit: Visit): Step[] {
  const steps: Step[] = [];
  for (let at: Visit | undefined = visit; at; at = at.before) {
    if (at.at.step) steps.push(at.at.step);
  }
  return steps.reverse();
}

/** Every origin, nearest first; those that became part of the value come before those that chose it. */
export function leadsOf(from: Provenance): Lead[] {
  return leadsThrough(from, () => true);
}

/** As {@link leadsOf}, but it may leave out literals, which are most origins. */
export function openLeadsOf(from: Provenance): Lead[] {
  return from.inert ? [] : leadsThrough(from, at => !at.inert);
}

function leadsThrough(from: Provenance, matters: (at: Provenance) => boolean): Lead[] {
  const leads: Lead[] = [];
  const seen = new Set<Provenance>();
  const direct: Visit[] = [{ at: from, control: false, sensitive: false }];
  const controlling: Visit[] = [];
  for (const queue of [direct, controlling]) {
    for (const visit of queue) {
      const { at, control } = visit;
      if (seen.has(at)) continue;
      seen.add(at);
      spend();
      const sensitive = visit.sensitive || (!control && at.step?.sensitive === true);
      if (at.origin)
        leads.push({ origin: at.origin, control, sensitive, steps: () => stepsTo(visit) });
      for (const part of at.parts)
        if (matters(part)) queue.push({ at: part, before: visit, control, sensitive });
      if (at.control && matters(at.control)) {
        controlling.push({ at: at.control, before: visit, control: true, sensitive: false });
      }
    }
  }
  return leads;
}

/** The origins of one kind that became part of the value. */
export function leadsTo<Kind extends Origin['kind']>(kind: Kind, from: Provenance): Lead<Kind>[] {
  return (kind === 'literal' ? leadsOf(from) : openLeadsOf(from)).filter(
    (lead): lead is Lead & Lead<Kind> => !lead.control && lead.origin.kind === kind,
  );
}
