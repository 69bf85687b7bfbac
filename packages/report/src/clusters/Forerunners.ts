import type { Cluster, Run } from '../run';
import { withoutHint } from '../run';
import { lastingNamesOf } from './numberedRuns';
import { addTo, groupedBy } from './placedRuns';
import { renamedRoots } from './renamedRoots';
import { mayBeSameCluster, namedIn } from './scopes';
import { stageOf, stageOfRun } from './stages';

const nameOf = ({ environment }: Run) => environment && withoutHint(environment);

function byJobIn(runs: readonly Run[]): Map<string, Run[]> {
  const groups = new Map<string, Run[]>();
  for (const run of runs)
    for (const job of run.jobs ?? []) addTo(groups, `${run.root} ${job}`, run);
  return groups;
}

/** Tells the clusters that only production reaches. A run with no stage in its name goes by its cluster's. */
function clustersOfProduction(runs: readonly Run[]): (cluster: Cluster) => boolean {
  const [own, others] = [0, 1].map(() => new Map<string | undefined, Cluster[]>());
  for (const run of runs) {
    for (const cluster of namedIn(run.uses)) {
      const stage = stageOfRun(run) ?? stageOf(cluster.name!);
      addTo(stage === 'production' ? own : others, cluster.name, cluster);
    }
  }
  return cluster => {
    const fits = (each: Cluster) => mayBeSameCluster(cluster, each);
    return !!own.get(cluster.name)?.some(fits) && !others.get(cluster.name)?.some(fits);
  };
}

/** Finds, for a run of the later report, the earlier runs whose objects it now manages. */
export class Forerunners {
  private readonly byPlace: Map<string, Run[]>;
  private readonly byEnvironment: Map<string, Run[]>;
  private readonly byState: Map<string, Run[]>;
  private readonly byRoot: Map<string, Run[]>;
  private readonly nowByPlace: Map<string, Run[]>;
  private readonly nowByState: Map<string, Run[]>;
  private readonly byJob: Map<string, Run[]>;
  private readonly nowByJob: Map<string, Run[]>;
  private readonly lastingNames: Map<Run, string>;
  private readonly renamedFrom: Map<Run, Run>;
  private readonly isOfProduction: (cluster: Cluster) => boolean;

  constructor(before: readonly Run[], after: readonly Run[]) {
    this.lastingNames = lastingNamesOf(before, after);
    this.byPlace = groupedBy(before, this.placeOf);
    this.byEnvironment = groupedBy(before, this.environmentOf);
    this.byState = groupedBy(before, run => run.state);
    this.byRoot = groupedBy(before, run => run.root);
    this.nowByPlace = groupedBy(after, this.placeOf);
    this.nowByState = groupedBy(after, run => run.state);
    this.byJob = byJobIn(before);
    this.nowByJob = byJobIn(after);
    this.isOfProduction = clustersOfProduction(before);
    this.renamedFrom = renamedRoots(before, after);
  }

  /** A root of the repository kept it, and none does now. */
  readonly isRenamed = (state: string): boolean =>
    this.byState.has(state) && !this.nowByState.has(state);

  /** Each is compared in turn, until one shows a move. */
  of(run: Run): Run[][] {
    const inPlace = this.byPlace.get(this.placeOf(run)) ?? [];
    const selves = [...(inPlace.length > 0 ? [inPlace] : []), ...this.ofSameJobs(run, inPlace)];
    const keepsState = ([{ state }]: Run[]) => state !== undefined && state === run.state;
    const counts = (runs: Run[]) =>
      (runs !== inPlace && keepsState(runs)) || this.intrudes(run, runs[0]);
    return [...this.byStateOf(run), ...selves.filter(counts), this.takenOverBy(run, inPlace)];
  }

  private byStateOf(run: Run): Run[][] {
    const { state } = run;
    const inPlace = (this.byPlace.get(this.placeOf(run)) ?? []).filter(
      each => !each.state || !state || each.state === state,
    );
    if (inPlace.length > 0) return [inPlace, this.appliedBefore(run)];
    const keepers = this.byState.get(state ?? '') ?? [];
    if (keepers.length !== 1)
      return [
        this.appliedBefore(run),
        this.replacedBy(run),
        [this.renamedFrom.get(run) ?? []].flat(),
      ];
    const [keeper] = keepers;
    if (this.isGone(keeper) && this.nowByState.get(state!)!.length === 1) return [keepers];
    // Environments whose workspaces are not known seem to share one state.
    const former = this.byEnvironment.get(this.environmentOf(run)) ?? [];
    const takesOver = former.length > 0 || keeper.root !== run.root || run.workspace !== undefined;
    return takesOver && !this.isGone(keeper) ? [former, keepers] : [];
  }

  /** How a run came by the objects of `earlier`, unless it has simply kept its state. */
  handoverTo(run: Run, earlier: Run): { stateOf?: string; newState?: boolean } {
    if (this.placeOf(earlier) === this.placeOf(run) || this.isGone(earlier))
      return run.state && earlier.state && run.state !== earlier.state ? { newState: true } : {};
    return { stateOf: (earlier.root === run.root && earlier.environment) || earlier.root };
  }

  private readonly environmentOf = (run: Run) =>
    JSON.stringify([run.root, this.lastingNames.get(run) ?? nameOf(run)]);

  private readonly placeOf = (run: Run) => `${this.environmentOf(run)} ${run.workspace}`;

  /** Its state's location is known only in part, and that part has become another run's of the root. */
  private takenOverBy({ root, partialState }: Run, inPlace: readonly Run[]): Run[] {
    const hasLeft = (own: Run) => own.partialState && own.partialState !== partialState;
    if (!partialState || inPlace.length === 0 || !inPlace.every(hasLeft)) return [];
    const keepers = this.byRoot.get(root)!.filter(each => each.partialState === partialState);
    return keepers.length === 1 && !this.isGone(keepers[0]) ? keepers : [];
  }

  /** The runs that are gone, and in whose place one of its jobs now starts it. */
  private ofSameJobs({ root, jobs = [] }: Run, inPlace: readonly Run[]): Run[][] {
    // When dev is retired, the job of prod may be given the name that dev's had.
    const formerJobs = inPlace.flatMap(each => each.jobs ?? []);
    if (formerJobs.length > 0 && !formerJobs.some(job => this.nowByJob.has(`${root} ${job}`)))
      return [];
    return jobs.flatMap(job => {
      const [earlier, now] = [this.byJob, this.nowByJob].map(runs => runs.get(`${root} ${job}`));
      return earlier?.length === 1 && now!.length === 1 && this.isGone(earlier[0]) ? [earlier] : [];
    });
  }

  /** It was of another stage and now reaches a cluster of production, which is a move whatever its state. */
  private intrudes(run: Run, earlier: Run): boolean {
    const stage = stageOfRun(earlier) ?? stageOf(namedIn(earlier.uses)[0]?.name ?? '');
    const reachesProduction = ({ uses }: Run) => namedIn(uses).some(this.isOfProduction);
    return (
      !!stage && stage !== 'production' && reachesProduction(run) && !reachesProduction(earlier)
    );
  }

  /** One pipeline applies the state, and it may now pass another environment's files. */
  private appliedBefore({ state = '', source }: Run): Run[] {
    const [earlier, now] = [this.byState, this.nowByState].map(
      runs => runs.get(state)?.filter(each => each.source !== undefined) ?? [],
    );
    return source !== undefined && earlier.length === 1 && now.length === 1 ? earlier : [];
  }

  private isGone(run: Run): boolean {
    return !this.nowByPlace.has(this.placeOf(run));
  }

  /** With no state to tell, an environment is taken for a renamed one only if it reaches another's cluster. */
  private replacedBy(run: Run): Run[] {
    const kin = (this.byRoot.get(run.root) ?? []).filter(({ state }) => state === run.state);
    const gone = kin.filter(each => this.isGone(each));
    const taken = namedIn(kin.flatMap(each => (gone.includes(each) ? [] : each.uses)));
    const intrudes = namedIn(run.uses).some(own => taken.some(each => mayBeSameCluster(own, each)));
    return gone.length === 1 && intrudes ? gone : [];
  }
}
