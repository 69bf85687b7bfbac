import type { Location, Verdict } from '../report';
import type { Cluster, Identity, Run } from '../run';

/** The runs of one repository's report. @public */
export interface RepositoryRuns {
  repository: string;
  runs: readonly Run[];
  /** Its last scan failed, so these are the runs of an earlier one. */
  stale?: boolean;
}

/** Names a run among those of many repositories. @public */
export interface RunRef {
  repository: string;
  root: string;
  environment?: string;
  workspace?: string;
  stale?: boolean;
}

/** A run that calls a cluster. @public */
export interface ClusterUser extends RunRef {
  uses: { provider: string; verdict: Verdict; identity: Identity }[];
}

/** An object that two states write in one cluster. @public */
export interface ContestedObject {
  kind: string;
  namespace?: string;
  name: string;
  writers: (RunRef & { address?: string; location?: Location })[];
}

/** A cluster, with the runs that make it and those that call it. @public */
export interface MappedCluster extends Cluster {
  /** Unique in its map: `eks:shop-prod`, and with the part of the scope that tells namesakes apart, `eks:main:111122223333`. */
  id: string;
  name: string;
  madeBy: RunRef[];
  usedBy: ClusterUser[];
  contested: ContestedObject[];
}

/** A run that reaches whichever cluster is at hand. @public */
export interface UnpinnedRun extends RunRef {
  providers: string[];
}

/** A run that is pinned to a cluster, or makes one, and that the map cannot place. @public */
export interface UnplacedRun extends RunRef {
  /** Absent where the run makes the cluster. */
  provider?: string;
  /** What is known of its cluster, such as the kind. */
  cluster?: Cluster;
  /** In plain words. Names stand in backticks. */
  reason: string;
  /** The ids of the clusters that fit, where there are several. */
  candidates?: string[];
}

/** Who makes, uses and contests each cluster. Runs of examples are left out. @public */
export interface ClusterMap {
  clusters: MappedCluster[];
  unpinned: UnpinnedRun[];
  unplaced: UnplacedRun[];
}

/** What must be applied again when a cluster is replaced. @public */
export interface Impact {
  /** In order. The runs of one step do not wait for each other. */
  steps: RunRef[][];
  /** `run` reads the state of `after`, or writes into a namespace that `after` makes. */
  waits: { run: RunRef; after: RunRef }[];
  /** Runs that wait for each other in a circle, so that no order is right for them. At most 20. */
  cycles: RunRef[][];
}
