import { parsePatch } from 'diff';
import { folderOf, foldersUpFrom } from '@kube-provider-audit/analyzer';
import type { ContextChoice, ModuleRequest } from '@kube-provider-audit/analyzer';
import type { Finding } from '@kube-provider-audit/report';
import type { FileChange } from '../gitHosts/GitHost';

export interface PatchJob {
  kind: 'patch';
  fingerprints: string[];
  /** The folders whose files it may change. */
  folders: string[];
}

export interface PinJob {
  kind: 'pin';
  root: string;
  fingerprint: string;
  contexts: ContextChoice[];
}

export interface SplitJob {
  kind: 'split';
  root: string;
  to: string;
}

export interface WaiverJob {
  kind: 'waiver';
  root: string;
  fingerprint: string;
  /** To append to the settings file. */
  text: string;
}

export type Job = PatchJob | PinJob | SplitJob | WaiverJob;

/** A change that a worker thread is asked to work out. */
export type ChangeJob = Job & {
  /** Each entity's folder, and whether it is hidden from the caller. */
  claimed: [folder: string, hidden: boolean][];
  /** The remote modules that the host has tried to fetch, by `moduleKey`. Without it, none is asked for. */
  triedModules?: string[];
};

export interface PreparedChange {
  /** Only `diff` may be shown. */
  files: (FileChange & { diff: string })[];
  /** Files that it leaves as they are, but copies from or rests on. */
  read?: FileChange[];
  fingerprints: string[];
  /** The findings whose patches could not be applied, and why, as a clause. */
  left: { fingerprint: string; reason?: string; objector?: string }[];
  steps: string[];
}

/** A refusal is a sentence for the user. */
export type ChangeOutcome =
  PreparedChange | { refusal: string } | { missingModules: ModuleRequest[] };

export function pathsIn(patch: string): string[] {
  return parsePatch(patch).flatMap(({ newFileName }) => newFileName?.replace(/^b\//, '') ?? []);
}

/** The folders that mending these findings can change. */
export function foldersOf(findings: readonly Finding[]): string[] {
  const folders = findings.flatMap(({ root, location, fix }) => [
    root,
    ...[location.file, ...pathsIn(fix.patch ?? '')].map(folderOf),
  ]);
  return [...new Set(folders)];
}

export function isInHiddenFolder(claimed: ReadonlyMap<string, boolean>, path: string): boolean {
  return claimed.get(foldersUpFrom(path).find(folder => claimed.has(folder)) ?? '') ?? false;
}
