import { spend } from '../../expressions/budget';
import type { Place } from '../../expressions/provenance';
import type { Data } from './data';
import { Unreadable } from './document';

/** GitHub's own limit; GitLab's is lower. */
const maxMatrixJobs = 256;
const maxBeforeExclusions = 16 * maxMatrixJobs;

export function refuseLargeMatrix(jobs: number, place: Place, limit = maxMatrixJobs): void {
  if (jobs > limit)
    throw new Unreadable(
      'pipeline-too-large',
      `has a matrix of more than ${maxMatrixJobs} jobs`,
      place,
    );
}

/** Each way to take one value of every axis. The size is checked before any is made. */
export function combinationsOf(
  axes: readonly (readonly [string, readonly Data[]])[],
  place: Place,
  willExclude = false,
): Map<string, Data>[] {
  const size = axes.reduce((product, [, values]) => product * values.length, 1);
  refuseLargeMatrix(size, place, willExclude ? maxBeforeExclusions : maxMatrixJobs);
  if (!(size > 0)) return [];
  spend(size * axes.length);
  return Array.from({ length: size }, (_, index) => {
    let stride = size;
    return new Map(
      axes.map(([key, values]) => {
        stride /= values.length;
        return [key, values[Math.floor(index / stride) % values.length]];
      }),
    );
  });
}
