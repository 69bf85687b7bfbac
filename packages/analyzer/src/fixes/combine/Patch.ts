import type { Finding } from '@kube-provider-audit/report';
import { formatPatch, parsePatch, type StructuredPatchHunk } from 'diff';
import { addTo } from '../../groupBy';

/** The part of a patch that changes one file. */
export interface FileChange {
  readonly path: string;
  readonly hunks: readonly StructuredPatchHunk[];
}

/** One patch, and the findings that carry it: those of a shared module's callers carry the same. */
export interface Patch {
  readonly changes: readonly FileChange[];
  readonly findings: Finding[];
}

export function changesOf(patch: string): FileChange[] {
  return parsePatch(patch).map(({ newFileName, hunks }) => ({
    path: newFileName.replace(/^b\//, ''),
    hunks,
  }));
}

export function patchesOf(findings: readonly Finding[]): Patch[] {
  const patches = new Map<string, Patch>();
  for (const finding of findings) {
    const text = finding.fix.patch!;
    if (!patches.has(text)) patches.set(text, { changes: changesOf(text), findings: [] });
    patches.get(text)!.findings.push(finding);
  }
  return [...patches.values()];
}

/** As many as share no line, so that all of them fit the files as they are. */
export function thoseApart(patches: readonly Patch[], limit: number): Patch[] {
  const taken = new Set<string>();
  const apart: Patch[] = [];
  for (const patch of patches) {
    const lines = patch.changes.flatMap(({ path, hunks }) =>
      hunks.flatMap(({ oldStart, oldLines }) =>
        Array.from({ length: oldLines || 1 }, (_, index) => `${oldStart + index} ${path}`),
      ),
    );
    if (apart.length >= limit || lines.some(line => taken.has(line))) continue;
    for (const line of lines) taken.add(line);
    apart.push(patch);
  }
  return apart;
}

export function byFile(patches: readonly Patch[]): Map<string, Patch[]> {
  const files = new Map<string, Patch[]>();
  for (const patch of patches) {
    for (const { path } of patch.changes) addTo(files, path, patch);
  }
  return files;
}

/**
 * One diff of what patches that lie apart do to a file. It is made of their own hunks, since a
 * fresh diff would show lines that they withhold.
 */
export function diffOf(path: string, patches: readonly Patch[], shownPath = path): string {
  let shift = 0;
  const hunks = patches
    .flatMap(({ changes }) => changes.flatMap(change => (change.path === path ? change.hunks : [])))
    .sort((a, b) => a.oldStart - b.oldStart)
    .map(hunk => {
      const newStart = hunk.oldStart + shift;
      shift += hunk.newLines - hunk.oldLines;
      return { ...hunk, newStart };
    });
  const names = { oldFileName: `a/${shownPath}`, newFileName: `b/${shownPath}` };
  const diff = formatPatch({ ...names, oldHeader: undefined, newHeader: undefined, hunks });
  return diff.slice(diff.indexOf('--- '));
}
