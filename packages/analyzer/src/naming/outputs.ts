import { isGuess, soundOptionsOf } from '../expressions/alternatives';
import { attributeIn } from '../expressions/bodyValue';
import { evaluateAttribute } from '../expressions/evaluate';
import type { Single, Value } from '../expressions/value';
import { isBlank, itemsOf } from '../expressions/value';
import { attributesIn } from '../graph/ResourceInstance';
import type { Resource } from '../graph/vertices';
import { clusterTypeOf, credentialTypes } from '../knowledge/clusters';
import { isPlainName } from '../redaction/secrets';
import { literalIn } from '../workspace/Module';
import { usualOptions } from './certainty';
import type { Names } from './Names';
import type { Output, Sources } from './Sources';
import type { Target } from './Target';
import { commonTarget, nameOf } from './Target';

const maxDepth = 3;
const maxOutputs = 1000;
/** Asked of an output that is a whole resource, whose computed attributes cannot be listed. */
const usualAttributes = ['id', 'endpoint', 'kube_config'];

function standsForCluster({ type }: Resource): boolean {
  return Boolean(clusterTypeOf(type) ?? credentialTypes.get(type)?.makesCluster);
}

/** The clusters that the root makes or, as `data`, looks up. */
export function clustersOf(
  mode: 'resource' | 'data',
  { graph, instances }: Sources,
  names: Names,
): Target[] {
  return graph
    .where(standsForCluster)
    .filter(each => each.mode === mode)
    .flatMap(each => instances.of(each))
    .flatMap(({ value, given }) => (isGuess(given) ? [] : names.clusterOf(value)));
}

/** A constant stands for a cluster if it is its name: taken from it, or under a key that says so. */
function targetOf(
  value: Single,
  key: string,
  clusters: readonly Target[],
  names: Names,
): Target | undefined {
  if (value.kind !== 'known') return names.behind(value);
  const owners = attributesIn(value.from)
    .filter(
      ({ instance, lead }) =>
        clusterTypeOf(instance.resource.type)?.identifiedBy[0] === lead.origin.path[0],
    )
    .map(({ instance }) => names.clusterOf(instance));
  const { text } = names.textOf(value);
  const candidates = owners.length > 0 || !/cluster|name|[eag]k[se]/i.test(key) ? owners : clusters;
  const named = candidates.filter(
    each => nameOf(each) === value.value && (text !== undefined || owners.length > 0),
  );
  return named.length > 0 ? commonTarget(named) : undefined;
}

/** What each output gives, by its name and the keys within it, joined by dots. A list gives what its elements agree on. */
export function outputsOf(sources: Sources, names: Names): Map<string, Output> {
  const { top } = sources.graph.root;
  const [{ value: scope }] = sources.instances.ofModule(top);
  const clusters = [
    ...clustersOf('resource', sources, names),
    ...clustersOf('data', sources, names),
  ];
  const outputs = new Map<string, Output>();
  let room = maxOutputs;

  const visit = (values: readonly Value[], path: readonly string[], isSecret: boolean): void => {
    const options = usualOptions(values.flatMap(soundOptionsOf));
    const singles = options.map(({ value }) => value).filter(value => !isBlank(value));
    if (--room < 0 || singles.length === 0 || options.some(({ given }) => isGuess(given))) return;
    if (singles.every(value => value.kind === 'list')) {
      visit(singles.flatMap(itemsOf), path, isSecret);
    } else if (singles.every(value => value.kind === 'fields')) {
      const keys = singles.flatMap(value => [
        ...value.keys,
        ...(value.rest ? usualAttributes : []),
      ]);
      for (const key of path.length < maxDepth ? new Set(keys.filter(isPlainName)) : [])
        visit(
          singles.flatMap(value => value.get(key) ?? value.rest?.(key) ?? []),
          [...path, key],
          isSecret,
        );
    } else {
      const certain = options.map(({ value }) => names.textOf(value));
      const texts = new Set(certain.map(({ text }) => text));
      const targets = singles.map(value => targetOf(value, path.join('.'), clusters, names));
      const isSure = targets.every(Boolean) && singles.every(({ from }) => !from.doubtful);
      outputs.set(path.join('.'), {
        text: texts.size === 1 && !isSecret ? [...texts][0] : undefined,
        target: isSure ? commonTarget(targets as Target[]) : undefined,
        gap: certain[0].gap,
      });
    }
  };
  for (const [name, block] of top.module.outputs) {
    const attribute = attributeIn(block, 'value');
    if (attribute)
      visit(
        [evaluateAttribute(attribute, scope)],
        [name],
        literalIn(block, 'sensitive') === 'true',
      );
  }
  return outputs;
}

/** A key within an output that is not known to be a collection, such as a kubeconfig's, leads to the same cluster. */
export function outputAt(outputs: ReadonlyMap<string, Output>, path: readonly string[]): Output {
  const own = outputs.get(path.join('.'));
  const outer = path.map((_, index) => outputs.get(path.slice(0, index).join('.'))).find(Boolean);
  return own ?? { target: outer?.target?.through ? undefined : outer?.target };
}
