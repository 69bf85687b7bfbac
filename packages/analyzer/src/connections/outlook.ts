import type { Destination, Moment, Provider } from '@kube-provider-audit/report';
import { moments } from '@kube-provider-audit/report';
import type { Evaluation } from '../evaluation';
import { deepFrom } from '../expressions/inspect';
import { attributesIn } from '../graph/ResourceInstance';
import type { Resource } from '../graph/vertices';
import { plansOnCluster } from '../knowledge/objects';
import type { ConnectionArgument } from '../knowledge/providers';
import type { Cause } from '../planning/cause';
import { preventsDestroy } from '../planning/lifecycle';
import type { Connection } from './connection';
import { overrulerOfManifests } from './decider';
import type { Route } from './route';
import { isRefused, routeOf } from './route';
import { onlyReads, unreadLookupsIn } from './unreadLookups';
import type { Variant } from './variants';
import { usualVariants } from './variants';

/** From the mildest to the worst. */
const severity: readonly Destination[] = [
  'no-request',
  'intended',
  'unverified',
  'error',
  'fallback',
];

/** How many of a cause's resources are searched for a value of the cluster. */
const maxFollowers = 50;

/** `idle` has nothing to ask at this moment. A `manifest` will not settle for localhost. */
type Demand = 'idle' | 'ordinary' | 'manifest';

function worstOf(destinations: readonly Destination[]): Destination {
  return severity[destinations.reduce((worst, each) => Math.max(worst, severity.indexOf(each)), 0)];
}

/** Follows one configuration through the moments of its cluster's life. docs/terraform-behaviour.md has the measurements. */
class OutlookBuilder {
  /** The resources that stand for "the cluster": those of a known type, else whatever is waited for. */
  private readonly clusters: ReadonlySet<Resource>;
  private readonly variants: readonly Variant[];
  private readonly refused: boolean;

  constructor(
    private readonly connection: Connection,
    private readonly evaluation: Evaluation,
    private readonly failsFirstPlan: boolean,
  ) {
    const { clusters } = evaluation.graph;
    this.clusters = clusters.size > 0 ? clusters : new Set(this.awaited());
    this.variants = usualVariants(connection);
    this.refused = isRefused(connection, evaluation);
  }

  at(moment: Moment): Destination {
    const { callers, configuration, generated, writtenElsewhere } = this.connection;
    const demands = new Set(callers.map(user => this.demandOf(user, moment)));
    if (configuration.possibleUsers.length > 0)
      demands.add(moment === 'first-plan' ? 'idle' : 'ordinary');
    if (demands.size === 0) return 'no-request';
    if (this.refused || (moment === 'first-plan' && this.failsFirstPlan)) return 'error';
    if (moment === 'cluster-replaced' && this.stopsAtCluster()) return 'error';

    const unknown = [...this.connection.unknown].flatMap(([argument, causes]) =>
      this.holds(causes, moment) ? [argument] : [],
    );
    return worstOf(
      this.variants.flatMap(variant => {
        const lack = {
          unknown: new Set([...unknown, ...(moment === 'destroy' ? this.unreadIn(variant) : [])]),
          file: (generated ?? writtenElsewhere) !== undefined && moment === 'first-plan',
        };
        const route = routeOf(variant, lack, this.connection, this.evaluation);
        const strays =
          route === 'intended' &&
          overrulerOfManifests(variant, this.connection.does, this.evaluation.runner);
        return [...demands].map(demand =>
          this.destination(strays && demand === 'manifest' ? 'fallback' : route, demand),
        );
      }),
    );
  }

  private awaited(): Resource[] {
    const { causes, callers, generated } = this.connection;
    const ofLookups = callers
      .filter(({ mode }) => mode === 'data')
      .flatMap(user => this.deferralsOf(user).flat());
    const sources = this.connection.variants.flatMap(({ set }) =>
      set.host ? attributesIn(set.host.from) : [],
    );
    return [
      ...[...causes, ...ofLookups].flatMap(cause => cause.resources),
      ...sources.map(({ instance }) => instance.resource).filter(({ mode }) => mode === 'resource'),
      ...(generated ? [generated.writer] : []),
    ];
  }

  /** For each instance of a data source, why it is read at apply. */
  private deferralsOf(lookup: Resource): (readonly Cause[])[] {
    const { instances, planning } = this.evaluation;
    return instances.of(lookup).map(({ value }) => planning.deferralOf(value).causes);
  }

  /** `prevent_destroy` fails the plan at the cluster, and what comes after the cluster is never reached. */
  private stopsAtCluster(): boolean {
    const { callers, causes } = this.connection;
    const clusters = [...this.clusters];
    if (
      this.evaluation.planning.refreshesFirst ||
      clusters.length === 0 ||
      !clusters.every(preventsDestroy)
    )
      return false;
    const comesAfter = (user: Resource) =>
      clusters.some(cluster => this.evaluation.graph.hasPath(user, cluster));
    return (
      this.holds(causes, 'cluster-replaced') || (callers.length > 0 && callers.every(comesAfter))
    );
  }

  private unreadIn(variant: Variant): ConnectionArgument[] {
    if (onlyReads(this.connection.configuration)) return [];
    return unreadLookupsIn(variant, this.evaluation.planning).map(({ argument }) => argument);
  }

  private isCluster({ resources }: Cause): boolean {
    return resources.length === 0 || resources.some(resource => this.clusters.has(resource));
  }

  /** A resource that takes a computed attribute of the cluster changes when the cluster is replaced. */
  private followsCluster({ resources }: Cause): boolean {
    const { instances, planning } = this.evaluation;
    return resources
      .slice(0, maxFollowers)
      .flatMap(resource => instances.of(resource))
      .some(({ value }) =>
        planning.knownnessOf(deepFrom(value.body)).causes.some(cause => this.isCluster(cause)),
      );
  }

  /** Whether a value is unknown when the provider is asked. */
  private holds(causes: readonly Cause[], moment: Moment): boolean {
    return causes.some(cause => {
      if (moment === 'first-plan') return true;
      if (this.evaluation.planning.refreshesFirst) return cause.evenInRefresh === true;
      if (cause.trigger === 'every-plan') return true;
      if (moment === 'cluster-updated') return cause.trigger === 'change' && this.isCluster(cause);
      return moment === 'cluster-replaced' && (this.isCluster(cause) || this.followsCluster(cause));
    });
  }

  private demandOf(user: Resource, moment: Moment): Demand {
    if (plansOnCluster(user)) return 'manifest';
    const isIdle =
      user.mode === 'resource'
        ? moment === 'first-plan'
        : this.deferralsOf(user).every(causes => this.holds(causes, moment));
    return isIdle ? 'idle' : 'ordinary';
  }

  private destination(route: Route, demand: Demand): Destination {
    const { does } = this.connection;
    if (route === 'bad-configuration') return 'error';
    if (demand === 'idle') return 'no-request';
    if (route !== 'nowhere' && route !== 'bad-client') return route;
    if (does('takesUnreachableForGone')) return 'no-request';
    const triesLocalhost = route === 'nowhere' && demand === 'ordinary' && does('triesLocalhost');
    return triesLocalhost ? 'fallback' : 'error';
  }
}

/** `failsFirstPlan`: the connection comes from a lookup of a cluster that is not there yet. */
export function outlookOf(
  connection: Connection,
  evaluation: Evaluation,
  failsFirstPlan: boolean,
): Provider['outlook'] {
  const forecast = new OutlookBuilder(connection, evaluation, failsFirstPlan);
  return Object.fromEntries(
    moments.map(moment => [moment, forecast.at(moment)]),
  ) as Provider['outlook'];
}
