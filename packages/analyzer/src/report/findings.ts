import { createHash } from 'node:crypto';
import type { Finding } from '@kube-provider-audit/report';
import type { Model } from '../model';
import type { Place } from '../expressions/provenance';
import type { Span } from '../hcl/ast';
import type { SourceFile } from '../hcl/SourceFile';
import { oncePer } from '../oncePer';
import type { PlanFacts } from '../plans/facts';
import { snippetAt } from '../redaction/snippet';
import type { RuleDraft } from '../rules';
import { checkAll } from '../rules';
import { standInPackage } from '../workspace/ModuleLocator';
import type { Root } from '../workspace/loadRoot';
import { locate, ownPlace, traceOf } from './locations';

/** A finding whose paths are still the snapshot's, and that has no fingerprint or group yet. */
export interface PendingFinding extends Omit<Finding, 'fingerprint' | 'group'> {
  readonly cause: string;
  /** Findings that share one of these keys have one cause. The first is the same in any repository. */
  readonly kin: readonly string[];
}

export type { RuleDraft };

const maxAffected = 500;
const contextLines = 2;

export function digest(...parts: readonly (string | undefined)[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 20);
}

/** Equal for copies of a file, however they are spaced. */
const digestOfText = oncePer(({ text }: SourceFile) => digest(text.replace(/\s+/g, '')));

/** Within one root and environment, tells a finding from every other. */
export function keyOf({
  rule,
  address,
  cause = '',
}: {
  rule: string;
  address: string;
  cause?: string;
}): string {
  return `${rule} ${address} ${cause}`;
}

export function draftsOf(model: Model, plan?: PlanFacts): RuleDraft[] {
  const drafts = new Map<string, RuleDraft>();
  for (const draft of checkAll(model, plan)) {
    if (!drafts.has(keyOf(draft))) drafts.set(keyOf(draft), draft);
  }
  return [...drafts.values()];
}

/** The place, with the lines around it in its block. */
function withContext({ source, start, end }: Place, block: Place): Span {
  if (block.source !== source || start < block.start || end > block.end) return { start, end };
  return {
    start: Math.max(
      block.start,
      source.startOfLine(Math.max(1, source.lineOf(start) - contextLines)),
    ),
    end: Math.max(
      end,
      Math.min(block.end, source.startOfLine(source.lineOf(end) + contextLines + 1) - 1),
    ),
  };
}

export function findingOf(draft: RuleDraft, root: Root): PendingFinding {
  const { rule, severity, when, message, provider, address, module, cause = '' } = draft;
  const place = ownPlace(draft.place, module, root);
  const written = draft.place.source.module === standInPackage ? place : draft.place;
  const isAtProvider = address === provider;
  const shared = draft.sharedCause ?? (isAtProvider ? `${module.prefix} ${cause}` : undefined);
  const inFile = isAtProvider ? '' : address.slice(module.prefix.length);
  return {
    rule,
    severity,
    when,
    message,
    root: root.folder,
    ...(provider === undefined ? {} : { provider }),
    address,
    location: locate(place),
    snippet: snippetAt(place.source, withContext(place, draft.block)),
    trace: traceOf(draft.trace, root),
    affects: [...new Set(draft.affects)].slice(0, maxAffected),
    fix: { advice: draft.advice, ...(draft.needsSplit && { needsSplit: true }) },
    ...(draft.wrongCluster ? { wrongCluster: true } : {}),
    ...(draft.symptoms ? { symptoms: [...draft.symptoms] } : {}),
    ...(draft.errorNames?.length ? { errorNames: [...draft.errorNames] } : {}),
    ...(draft.fromPlan ? { fromPlan: true } : {}),
    cause,
    kin: [
      draft.sharedAnywhere
        ? digest(rule, draft.sharedAnywhere)
        : digest(rule, digestOfText(written.source.written(written).source), inFile, cause),
      ...(shared === undefined ? [] : [`${rule} ${root.folder} ${shared}`]),
    ],
  };
}
