import type { Cluster } from '@kube-provider-audit/report';
import { mayBeSameCluster } from '@kube-provider-audit/report';
import { isGuess } from '../expressions/alternatives';
import { valuesAt } from '../expressions/bodyValue';
import { deepFrom } from '../expressions/inspect';
import { lazyBy } from '../expressions/lazy';
import { leadsOf } from '../expressions/provenance';
import { partsOf } from '../expressions/text';
import type { Opaque, Option, Single } from '../expressions/value';
import type { ResourceInstance } from '../graph/ResourceInstance';
import { attributesIn } from '../graph/ResourceInstance';
import type { Resource } from '../graph/vertices';
import { scopeAttributes } from '../knowledge/clouds';
import type { CredentialType, SharedSecrets } from '../knowledge/clusters';
import {
  clusterTypeOf,
  credentialTypes,
  identifyingAttributes,
  kindOf,
} from '../knowledge/clusters';
import { importsOf, isIgnored } from '../planning/lifecycle';
import { isPlainName } from '../redaction/secrets';
import { literalIn } from '../workspace/Module';
import type { Certain } from './certainty';
import { certainAmong, certainName, certainText, isPlaceholder, usualOptions } from './certainty';
import { scopeOfProvider } from './cloudSettings';
import type { OutputRead } from './outputReads';
import { outputReadBy } from './outputReads';
import type { Sources } from './Sources';
import { stateReadBy } from './stateNames';
import type { Target } from './Target';
import { commonTarget, nameOf, targetAmong } from './Target';

type Scope = Cluster['scope'];

/** Follows values to the clusters that they stand for, in one run of one root. */
export class Names {
  /** The cluster that a cluster resource makes, a lookup finds, or a source of credentials is for. */
  readonly clusterOf = lazyBy(
    (instance: ResourceInstance): Target => this.findCluster(instance),
    (): Target => ({ gap: { kind: 'doubt' } }),
  );

  readonly stateReadBy = lazyBy(
    (instance: ResourceInstance) => stateReadBy(instance, this.sources, this.fill),
    () => undefined,
  );

  constructor(private readonly sources: Sources) {}

  /** Settles what another state of the repository outputs, and what a provider's block says. */
  readonly fill = (part: Opaque): string | undefined => {
    const read = this.outputReadBy(part);
    if (read?.isExact && read.state) {
      const texts = new Set(
        this.sources.otherStates.outputsAt(read.state, read.path).map(({ text }) => text),
      );
      return texts.size === 1 ? [...texts][0] : undefined;
    }
    const [first] = attributesIn(part.from).filter(({ lead }) => lead.origin.computed);
    const { instance, lead } = first ?? {};
    const path = lead?.origin.path.join('.');
    if (!instance || part.label !== `${instance.address}.${path}`) return undefined;
    const key = scopeAttributes.get(`${instance.resource.type}.${path}`);
    const isOwn = instance.body.keys.length > 0;
    return key && !isOwn ? scopeOfProvider(instance.resource, this.sources)[key] : undefined;
  };

  textOf(value: Single | undefined): Certain {
    return certainText(value, this.fill);
  }

  /** The cluster whose endpoint, id or kubeconfig a value holds. Undefined where it holds none. */
  behind(value: Single): Target | undefined {
    const targets = (partsOf(value) ?? []).flatMap(part =>
      typeof part === 'string' ? [] : this.behindPart(part),
    );
    return targets.length > 0 ? commonTarget(targets) : undefined;
  }

  /** The cluster that a value names, in a cloud and a scope that the one who asks knows. */
  namedBy(value: Single | undefined, kind: string, scope: Scope): Target {
    const { text, gap, likely } = certainName(value, this.fill);
    // A function of another state's output may give any other name.
    const isWhole = value?.kind === 'opaque' && this.outputReadBy(value)?.isExact !== false;
    const behind = isWhole ? this.behind(value) : undefined;
    const name = text ?? (behind?.cluster?.kind === kind ? nameOf(behind) : undefined);
    if (name === undefined) {
      const { through, gap: further = gap } = behind ?? {};
      return {
        cluster: { kind, scope },
        through,
        gap: further,
        likelyName: likely ?? behind?.likelyName,
      };
    }
    const own = { kind, name, scope };
    const isSame = behind?.cluster && mayBeSameCluster(own, behind.cluster);
    return {
      cluster: isSame ? { ...own, scope: { ...behind.cluster!.scope, ...scope } } : own,
      through: behind?.through,
    };
  }

  private behindPart(part: Opaque): Target[] {
    const read = this.outputReadBy(part);
    if (read) return [this.throughState(read)];
    const instances = attributesIn(part.from).flatMap(({ instance, lead: { origin } }) => {
      const { type } = instance.resource;
      const identifies =
        credentialTypes.has(type) ||
        (clusterTypeOf(type) && origin.path.some(name => identifyingAttributes.test(name)));
      return origin.computed && identifies ? instance : [];
    });
    // A function that was not computed may as well give back another of its arguments.
    const isMixed = leadsOf(part.from).some(
      ({ origin, control }) => !control && origin.kind === 'input',
    );
    return isMixed ? [] : [...new Set(instances)].map(this.clusterOf);
  }

  private outputReadBy(part: Opaque): OutputRead | undefined {
    return outputReadBy(part, this.stateReadBy);
  }

  private throughState({ state, path }: OutputRead): Target {
    if (!state || !path.every(key => isPlainName(key))) return { gap: { kind: 'state' } };
    const { otherStates } = this.sources;
    const name = 'unit' in state ? otherStates.stateOfUnit(state.unit, state.stack) : state.state;
    const through = { state: name, output: path.join('.') };
    const gap = { kind: 'state', through } as const;
    const outputs = otherStates.outputsAt(state, path);
    if (outputs.length === 0) return { through, gap };
    const target = commonTarget(outputs.map(output => output.target ?? { gap }));
    if (nameOf(target) !== undefined) return { ...target, through };
    if (target.through) return target;
    const behind = outputs[0].target?.gap ?? outputs[0].gap;
    return { through, gap: { ...gap, behind }, likelyName: target.likelyName };
  }

  private sharingSecrets(
    instance: ResourceInstance,
    kind: string,
    { argument, madeBy, namedBy }: SharedSecrets,
  ): Target {
    const secretsOf = (user: ResourceInstance, name: string) =>
      user
        .valuesOf(name)
        .flatMap(value => attributesIn(deepFrom(value)))
        .flatMap(each => (each.instance.resource.type === madeBy ? each.instance : []));
    const own = secretsOf(instance, argument);
    const { graph, instances } = this.sources;
    const names = graph.resources
      .filter(({ type }) => type === namedBy.type)
      .flatMap(resource => instances.of(resource))
      .filter(({ value }) => secretsOf(value, namedBy.argument).some(each => own.includes(each)))
      .flatMap(({ value }) => usualOptions(valuesAt(value.body, [namedBy.name])));
    if (names.some(({ given }) => isGuess(given))) return { gap: { kind: 'doubt' } };
    return names.length > 0
      ? commonTarget(names.map(({ value }) => this.namedBy(value, kind, {})))
      : { gap: { kind: 'computed', address: instance.address } };
  }

  /** An imported cluster keeps the name that it has, if `ignore_changes` covers the one that is written. */
  private keepsImportedName(
    resource: Resource,
    argument: string,
    names: readonly Option[],
  ): boolean {
    if (!isIgnored(resource, [argument])) return false;
    const { text } = certainAmong(names, this.fill);
    return importsOf(resource, this.sources.graph.root.top.module).some(
      block => text === undefined || literalIn(block, 'id')?.split('/').pop() !== text,
    );
  }

  private findCluster(instance: ResourceInstance): Target {
    const { resource, body } = instance;
    const type = clusterTypeOf(resource.type);
    const { kind, byName, byId, bySecrets }: CredentialType = type
      ? { kind: kindOf(type), byName: type.identifiedBy[0] }
      : credentialTypes.get(resource.type)!;
    const at = (argument: string) => usualOptions(valuesAt(body, [argument]));
    if (bySecrets) return this.sharingSecrets(instance, kind, bySecrets);
    if (byName === undefined)
      return commonTarget(
        at(byId!).map(({ value }) => this.behind(value) ?? { gap: { kind: 'address' } }),
      );

    const scope = scopeOfProvider(resource, this.sources);
    for (const [key, argument] of Object.entries(type?.scope ?? {})) {
      if (at(argument).length === 0) continue;
      const { text } = certainAmong(at(argument), this.fill);
      if (text === undefined || isPlaceholder(text)) delete scope[key];
      else scope[key] = text;
    }
    const names = at(byName);
    if (names.some(({ given }) => isGuess(given))) return { gap: { kind: 'doubt' } };
    if (this.keepsImportedName(resource, byName, names)) return { gap: { kind: 'imported' } };
    if (names.length > 0)
      return targetAmong(
        names.map(({ value, given }) => ({ given, target: this.namedBy(value, kind, scope) })),
      );
    const name = resource.mode === 'resource' ? type?.writesUnasked?.defaultName : undefined;
    if (name !== undefined) return { cluster: { kind, name, scope } };
    // A lookup may take the cluster's id in place of its name.
    const ids = resource.mode === 'data' ? ['id', 'cluster_id', 'kube_id'].flatMap(at) : [];
    const byAddress: Target = {
      cluster: { kind, scope },
      gap: { kind: ids.length > 0 ? 'address' : 'unset' },
    };
    return commonTarget(
      ids.length > 0 ? ids.map(({ value }) => this.behind(value) ?? byAddress) : [byAddress],
    );
  }
}
