import type { Cluster } from '@kube-provider-audit/report';
import { describeCluster } from '@kube-provider-audit/report';

/** Such as "`shop-prod` (EKS, eu-west-1)". `beside` is a cluster that it must be told from. */
export function showCluster(cluster: Cluster, beside?: Cluster): string {
  if (cluster.kind === 'stage') return `a ${cluster.name} cluster`;
  const wholeScope = beside?.name === cluster.name;
  return describeCluster({ ...cluster, name: `\`${cluster.name}\`` }, { wholeScope });
}
