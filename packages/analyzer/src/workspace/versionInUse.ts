import type { Version } from '@kube-provider-audit/report';
import type { Place } from '../expressions/provenance';
import type { Releases } from '../knowledge/providers';
import { recently } from '../recently';
import { compareVersions } from './versionConstraints';

/** The release of Terraform or of a provider that a root runs. */
export interface VersionInUse {
  /** As messages name it: `Terraform`, `helm`. */
  readonly name: string;
  readonly value: string;
  readonly from: Version['from'];
  readonly place?: Place;
  /** Every release that the root's constraints allow, oldest first; only `value` where it is pinned. */
  readonly allowed: readonly string[];
  /** The newest release in our tables, where `value` is of a later minor version. */
  readonly newestKnown?: string;
}

/** What a finding rests on, where it holds for some releases only. */
export interface AffectedReleases {
  /** It holds for every release that the root may run. */
  readonly certain: boolean;
  /** Such as "azurerm 3.61 to 3.71". */
  readonly versions: string;
}

/** Each rule asks of the same few releases and bounds, in every run. */
const standingOf = recently(version => {
  const plain = version.replace(/[-+].*/, '');
  const answers = new Map<string, boolean>();
  const isBefore = (bound: string) => {
    if (!answers.has(bound)) answers.set(bound, compareVersions(plain, bound) < 0);
    return answers.get(bound)!;
  };
  return { plain, isBefore };
});

export function isAmong(version: string, releases: Releases | undefined): boolean {
  if (!releases) return false;
  const { plain, isBefore } = standingOf(version);
  const { from, before, also } = releases;
  return plain === also || ((!from || !isBefore(from)) && (!before || isBefore(before)));
}

/** Undefined where no allowed release is affected. */
export function affectedReleasesOf(
  version: VersionInUse,
  affects: (release: string) => boolean,
): AffectedReleases | undefined {
  const affected = version.allowed.filter(affects);
  if (affected.length === 0) return undefined;
  const minor = (release: string) => release.split('.', 2).join('.');
  // Where old and new releases are affected and those between are not, the new ones are named.
  const last = affected[affected.length - 1];
  const earlier = version.allowed.slice(0, version.allowed.indexOf(last));
  const first = version.allowed[earlier.findLastIndex(release => !affected.includes(release)) + 1];
  const range = minor(first) === minor(last) ? minor(first) : `${minor(first)} to ${minor(last)}`;
  return {
    certain: affected.length === version.allowed.length,
    versions: `${version.name} ${first === last ? first : range}`,
  };
}
