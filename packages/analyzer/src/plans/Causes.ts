import type { ForcingAttribute, Replacement } from '@kube-provider-audit/report';
import type { Change } from './Change';
import { inferredPaths, pathText } from './forcingPaths';
import type { Path } from './json';
import { Origins } from './Origins';
import type { Plan } from './Plan';
import { remembered } from './remembered';

const reasons = new Map<unknown, Replacement['reason']>([
  ['replace_because_tainted', 'tainted'],
  ['replace_by_request', 'requested'],
  ['replace_by_triggers', 'triggered'],
]);

/** A longer chain of causes is cut here. */
const maxChain = 100;

/** Why each change of a plan is there, as far as the plan's references, state and values tell. */
export class Causes {
  private readonly origins: Origins;

  constructor(private readonly plan: Plan) {
    this.origins = new Origins(plan);
  }

  /** What forces a resource's replacement, over all of its instances. */
  readonly forcingOf = remembered((address: string): Pick<Replacement, 'forcedBy' | 'reason'> => {
    const attributes = new Map<string, ForcingAttribute>();
    let reason: Replacement['reason'];
    for (const change of this.plan.changeOf(address)?.instances ?? []) {
      if (change.action !== 'replace') continue;
      const stated = reasons.get(change.reason);
      reason ??= stated;
      const inferred = !stated && change.replacePaths.length === 0;
      const paths = inferred ? inferredPaths(change, this.plan.configuration) : change.replacePaths;
      for (const path of paths) {
        const text = pathText(path);
        const earlier = attributes.get(text);
        if (!earlier) {
          if (text) attributes.set(text, this.attributeAt(change, path, inferred));
        } else if (earlier.differsOnlyIn !== change.trivialDifferenceAt(path)) {
          // A difference is trivial only if it is so at every key and in every instance.
          delete earlier.differsOnlyIn;
        }
      }
    }
    return { forcedBy: [...attributes.values()], ...(reason && { reason }) };
  });

  /** The changes behind this one, from its own cause back to the first. */
  chainOf(address: string): string[] {
    const chain = new Set([address]);
    let cause = this.causeOf(address);
    while (cause && !chain.has(cause) && chain.size <= maxChain) {
      chain.add(cause);
      cause = this.causeOf(cause);
    }
    return [...chain].slice(1);
  }

  private readonly causeOf = remembered((address: string) =>
    this.origins.likeliest(
      this.candidatesFor(address).filter(other => other !== address && this.plan.changeOf(other)),
    ),
  );

  private readonly likeliestInModule = remembered((prefix: string) =>
    this.origins.likeliest(
      this.plan.changes
        .filter(({ address, action }) => action !== 'read' && address.startsWith(prefix))
        .map(({ address }) => address),
    ),
  );

  private candidatesFor(address: string): readonly string[] {
    const { plan } = this;
    if (plan.does('replace', address)) {
      const { forcedBy, reason } = this.forcingOf(address);
      if (reason === 'triggered') return plan.dependenciesOf(address);
      return forcedBy.flatMap(({ from }) => from ?? []);
    }

    const { sources } = plan.configuration.sourcesOf(address, []);
    if (!plan.does('read', address)) {
      return sources
        .filter(source => plan.changeOf(source.address)?.isUnknown(source.attribute))
        .map(source => source.address);
    }
    // Any change of what it refers to, or waits for, defers a data source.
    const awaited = plan.configuration
      .waitsFor(plan.changeOf(address)!.resource)
      .flatMap(target =>
        typeof target === 'string' ? target : (this.likeliestInModule(target.prefix) ?? []),
      );
    return [...awaited, ...sources.map(source => source.address)];
  }

  private attributeAt(change: Change, path: Path, inferred: boolean): ForcingAttribute {
    const from = this.origins.of(change, path);
    const differsOnlyIn = change.trivialDifferenceAt(path);
    return {
      path: pathText(path),
      ...(change.isUnknown(path) && { unknown: true }),
      ...(from && { from }),
      ...(differsOnlyIn && { differsOnlyIn }),
      ...(inferred && { inferred }),
    };
  }
}
