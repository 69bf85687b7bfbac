import type { Place, Step } from '../expressions/provenance';
import { leadsOf } from '../expressions/provenance';
import type { Single } from '../expressions/value';
import { argumentPlace } from '../graph/argumentPlace';
import { attributesIn } from '../graph/ResourceInstance';
import type { Resource } from '../graph/vertices';
import { clusterTypeOf } from '../knowledge/clusters';
import { defaultKubeconfigPath } from '../knowledge/commands';
import { fileWriterTypes } from '../knowledge/resources';
import { normalise, resolve } from '../paths';
import type { Cause } from '../planning/cause';
import type { Provisioner } from '../provisioners/provisioners';
import { fetchesKubeconfig, filesWrittenBy } from '../provisioners/provisioners';
import { localClustersIn } from './localClusters';
import type { Evaluation } from '../evaluation';
import { oncePer } from '../oncePer';
import type { Variant } from './variants';
import { isDefaultKubeconfig } from './variants';

/** A kubeconfig that a provider reads, and that the same run writes. */
export interface GeneratedKubeconfig {
  readonly path?: Single;
  readonly writer: Resource;
  readonly byProvisioner: boolean;
  /** The pinned context, where the writer adds only that to a file that is already there. */
  readonly context?: Single;
  /** Why the path can be unknown as well, if it can. */
  readonly causes: readonly Cause[];
  readonly steps: readonly Step[];
}

interface Writing {
  readonly writer: Resource;
  readonly place?: Place;
  readonly byProvisioner: boolean;
  readonly path?: string;
  readonly context?: Single;
}

function pathArgumentOf({ type, mode }: Resource): string | undefined {
  if (mode !== 'resource') return undefined;
  return fileWriterTypes.has(type) ? 'filename' : clusterTypeOf(type)?.writesKubeconfig;
}

export function canonical(path: string, { graph }: Evaluation): string {
  if (isDefaultKubeconfig(path)) return defaultKubeconfigPath;
  const expanded = path.replace(/^\$\{?HOME\}?/, '~').replace(/^\$\{?PWD\}?/, '.');
  return resolve(graph.root.folder, expanded) ?? normalise(expanded);
}

const indexOfWritings = oncePer((evaluation: Evaluation) => {
  const index = new Map<string, Writing>();
  for (const writing of findWritings(evaluation)) {
    const path = writing.path === undefined ? undefined : canonical(writing.path, evaluation);
    if (path !== undefined && !index.has(path)) index.set(path, writing);
  }
  return index;
});

/** The first writing of each file that the run writes. */
export function writingsIn(evaluation: Evaluation): Writing[] {
  return [...indexOfWritings(evaluation).values()];
}

/** `path` is a {@link canonical} one. */
export function writingOf(path: string, evaluation: Evaluation): Writing | undefined {
  return indexOfWritings(evaluation).get(path);
}

/** The program of a `data "external"` runs during the plan, unless it has to wait. */
function runsDuringApply(
  { resource, instance, onDestroy }: Provisioner,
  { planning }: Evaluation,
): boolean {
  return resource.mode === 'data' ? planning.deferralOf(instance).causes.length > 0 : !onDestroy;
}

function findWritings(evaluation: Evaluation): Writing[] {
  const { graph, instances, provisioners, placeholders } = evaluation;
  const byResources = graph.where(pathArgumentOf).flatMap(writer => {
    const argument = pathArgumentOf(writer)!;
    const place = argumentPlace(writer.block, [argument]);
    const paths = instances.of(writer).flatMap(({ value }) => value.valuesOf(argument));
    return paths.map(path => ({
      writer,
      place,
      byProvisioner: false,
      path: placeholders.write(path),
    }));
  });
  const byProvisioners = provisioners()
    .filter(provisioner => runsDuringApply(provisioner, evaluation))
    .flatMap(provisioner => {
      const { resource: writer, place } = provisioner;
      const files = filesWrittenBy(provisioner).filter(file => !file.isLoose);
      return files.map(({ path }) => ({
        writer,
        place,
        byProvisioner: writer.mode !== 'data',
        path,
      }));
    });
  const byClusters = localClustersIn(evaluation).flatMap(({ writer, file: path }) =>
    path === undefined ? [] : { writer, byProvisioner: false, path },
  );
  return [...byResources, ...byProvisioners, ...byClusters];
}

/** With no context pinned, the default kubeconfig's own verdict says more than that a cluster adds to it. */
function writingOfContext(
  { kubeconfig, context }: Variant,
  evaluation: Evaluation,
): Writing | undefined {
  if (!context || !kubeconfig?.isDefault) return undefined;
  const name = evaluation.placeholders.write(context);
  const cluster = localClustersIn(evaluation).find(each => each.context === name);
  return cluster && { writer: cluster.writer, byProvisioner: false, context };
}

/** A path that waits for a resource whose provisioner mentions it, or fetches a kubeconfig, is that resource's work. */
function awaitedWriting(
  text: string,
  awaited: readonly Resource[],
  { provisioners }: Evaluation,
): Writing | undefined {
  const mentions = ({ commands }: Provisioner) =>
    commands.some(({ args, variables }) =>
      [...args, ...variables.values()].some(word => word.includes(text)),
    );
  const provisioner = provisioners().find(
    each =>
      !each.onDestroy &&
      each.resource.mode !== 'data' &&
      awaited.includes(each.resource) &&
      (fetchesKubeconfig(each) || mentions(each)),
  );
  return (
    provisioner && { writer: provisioner.resource, place: provisioner.place, byProvisioner: true }
  );
}

function find(
  path: Single | undefined,
  variant: Variant,
  evaluation: Evaluation,
): GeneratedKubeconfig | undefined {
  const text = (path && evaluation.placeholders.write(path)) ?? defaultKubeconfigPath;
  const attributes = path ? attributesIn(path.from) : [];
  const causes = path ? evaluation.planning.knownnessOf(path.from).causes : [];
  const named = attributes.find(
    ({ instance, lead }) => lead.origin.path[0] === (pathArgumentOf(instance.resource) ?? ''),
  );
  const awaited = [
    ...attributes.map(({ instance }) => instance.resource),
    ...causes.flatMap(cause => cause.resources),
  ];
  const writing: Writing | undefined =
    (named && { writer: named.instance.resource, byProvisioner: false }) ??
    writingOf(canonical(text, evaluation), evaluation) ??
    awaitedWriting(text, awaited, evaluation) ??
    writingOfContext(variant, evaluation);
  if (!writing) return undefined;
  const { writer, place, byProvisioner, context } = writing;
  const route =
    named?.lead.steps() ??
    causes.find(cause => cause.resources.includes(writer))?.steps() ??
    (path &&
      leadsOf(path.from)
        .map(lead => lead.steps())
        .find(steps => steps.length > 0)) ??
    [];
  const upToWriter = route.findIndex(step => step.address === writer.address);
  const last = {
    address: writer.address,
    place: place ?? writer.block,
    note: context ? 'adds the context to this file during apply' : 'writes this file during apply',
  };
  return {
    path,
    writer,
    byProvisioner,
    context,
    causes,
    steps: [...(upToWriter < 0 ? route : route.slice(0, upToWriter)), last],
  };
}

export function generatedKubeconfigOf(
  variants: readonly Variant[],
  evaluation: Evaluation,
): GeneratedKubeconfig | undefined {
  for (const variant of variants) {
    const { kubeconfig, set, guessed } = variant;
    // Beside a host, a kubeconfig that nobody asked for is `mixed-connection`'s concern.
    if (!kubeconfig || guessed || (!kubeconfig.path && (set.host || !kubeconfig.isDefault)))
      continue;
    for (const path of [kubeconfig.path, ...(kubeconfig.others ?? [])]) {
      const generated = find(path, variant, evaluation);
      if (generated) return generated;
    }
  }
  return undefined;
}
