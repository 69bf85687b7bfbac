import { together } from '../expressions/alternatives';
import { boolOf } from '../expressions/inspect';
import { lazyBy } from '../expressions/lazy';
import { plainTextOf, show } from '../expressions/show';
import { soleAt } from '../expressions/soleAt';
import { valuesOfBlock } from '../graph/valuesOfBlock';
import type { Vertex } from '../graph/vertices';
import { plansOnCluster } from '../knowledge/objects';
import type { Model } from '../model';
import { apiGroupOf, definitionsIn } from '../objects/definitions';
import { otherInstallersOf, seemsToDefine } from '../objects/likelyDefinitions';
import type { KubernetesObject } from '../objects/objects';
import { mayBeSameCluster } from '../objects/objects';
import { headerOf } from '../planning/waits';
import type { Draft, Rule } from './rule';
import { atResource, stepAt } from './rule';
import { applyInTwoSteps } from './shared/targets';

export const crdBeforePlan: Rule = {
  id: 'crd-before-plan',
  severity: 'error',
  when: 'on-change',
  check: model => [...ofManifests(model), ...ofRenderedReleases(model)],
};

function ofManifests(model: Model): Draft[] {
  if (model.graph.where(plansOnCluster).length === 0) return [];
  const objects = model.objects();
  const definitions = definitionsIn(objects);
  const unknownInstallers = objects.filter(({ kind }) => kind === 'release' || kind === '');
  const otherInstallers = lazyBy(
    (group: string) => otherInstallersOf(group, model.graph),
    () => [],
  );
  return objects.flatMap((object): Draft | [] => {
    const { resource } = object.instance;
    const group = plansOnCluster(resource) ? apiGroupOf(object) : undefined;
    if (group === undefined) return [];
    const certain = definitions.find(
      ({ groups, kinds = [object.kind], installer }) =>
        groups.includes(group) &&
        (kinds.includes(object.kind) || object.kind === '') &&
        areApplied(object, installer),
    )?.installer;
    const likely = () =>
      unknownInstallers.find(each => seemsToDefine(group, each) && waitsFor(object, each, model));
    const installer =
      (certain ?? likely())?.instance.resource ??
      otherInstallers(group).find(each => model.graph.hasPath(resource, each));
    if (!installer) return [];
    const { address } = installer;
    const kind = soleAt(object.manifest, 'kind');
    const defines = certain ? 'defines' : 'by its name defines';
    return {
      ...draftFor(
        object,
        installer,
        model,
        'Use `kubectl_manifest` or a small Helm chart for this object',
      ),
      severity: certain ? 'error' : 'warning',
      errorNames: kind?.kind === 'known' ? [plainTextOf(kind)] : [],
      message: `\`${resource.address}\` is ${kind?.kind === 'known' ? `of kind ${show(kind)}` : 'a custom resource'} in \`${group}\`, which \`${address}\` ${defines} in this same run. On a cluster that lacks the definition the plan fails, whatever \`depends_on\` says.`,
    };
  });
}

/** With helm's `manifest` experiment, a plan checks each chart's objects against the cluster. */
function ofRenderedReleases(model: Model): Draft[] {
  const rendering = model.connections.filter(({ configuration }) =>
    valuesOfBlock(configuration, model).some(block =>
      boolOf(soleAt(block, 'experiments.manifest')),
    ),
  );
  if (rendering.length === 0) return [];
  const definitions = definitionsIn(model.objects());
  return model.objects().flatMap((release): Draft | [] => {
    if (!rendering.includes(release.connection)) return [];
    const installer = definitions.find(each => waitsFor(release, each.installer, model))?.installer;
    if (!installer) return [];
    return {
      ...draftFor(
        release,
        installer.instance.resource,
        model,
        'Turn the `manifest` experiment off for this release',
      ),
      severity: 'info',
      message: `With the \`manifest\` experiment on, \`${release.instance.address}\` is checked against the cluster at plan. If its chart uses a kind that \`${installer.instance.address}\` defines, the plan fails on a new cluster.`,
    };
  });
}

function areApplied(object: KubernetesObject, installer: KubernetesObject): boolean {
  return (
    together(installer.given, object.given) !== undefined &&
    mayBeSameCluster(installer.connection, object.connection)
  );
}

function waitsFor(
  object: KubernetesObject,
  installer: KubernetesObject,
  { graph }: Model,
): boolean {
  const [later, earlier] = [object.instance.resource, installer.instance.resource];
  return later !== earlier && areApplied(object, installer) && graph.hasPath(later, earlier);
}

function draftFor(
  { instance: { resource }, connection }: KubernetesObject,
  installer: Vertex,
  model: Model,
  remedy: string,
): Omit<Draft, 'message'> {
  return {
    ...atResource(resource),
    provider: connection.configuration.address,
    sharedCause: installer.address,
    trace: [
      stepAt(resource, 'reads its schema from the cluster at plan time'),
      {
        address: installer.address,
        place: headerOf(installer),
        note: 'installs the definition, during apply',
      },
    ],
    advice: `${remedy}, or move it to a state that is applied after \`${installer.address}\`. Until then, apply a new cluster in two steps:\n${applyInTwoSteps([installer.kind === 'resource' ? { resource: installer } : { address: installer.address }], model)}`,
  };
}
