import { clusterTypeOf } from '../knowledge/clusters';
import type { ResourceAddress } from './addresses';
import type { Path } from './json';

export function isCluster({ type }: ResourceAddress): boolean {
  return clusterTypeOf(type) !== undefined;
}

/** Whether every change at this path is known to replace the cluster. */
export function forcesReplacement({ type }: ResourceAddress, path: Path): boolean {
  const names = `${path.filter(step => typeof step === 'string').join('.')}.`;
  const { forcedBy = [] } = clusterTypeOf(type) ?? {};
  return forcedBy.some(argument => names.startsWith(`${argument}.`));
}
