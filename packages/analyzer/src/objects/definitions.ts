import { soundOptionsOf } from '../expressions/alternatives';
import { valuesAt } from '../expressions/bodyValue';
import { decodeDocument } from '../expressions/functions/encodings';
import { boolOf, stringOf } from '../expressions/inspect';
import { textWithGaps } from '../expressions/show';
import { soleAt } from '../expressions/soleAt';
import type { Value } from '../expressions/value';
import { isNull, itemsOf } from '../expressions/value';
import type { ResourceInstance } from '../graph/ResourceInstance';
import type { CrdChart } from '../knowledge/charts';
import { crdCharts, crdSwitches } from '../knowledge/charts';
import type { KubernetesObject } from './objects';

/** A manifest or a Helm release that installs custom resource definitions. */
export interface Definition {
  readonly installer: KubernetesObject;
  readonly groups: readonly string[];
  /** In lower case; absent where it defines its groups' every kind. */
  readonly kinds?: readonly string[];
}

function elementsOf({ body }: ResourceInstance, name: string): Value[] {
  return valuesAt(body, [name]).flatMap(({ value }) =>
    value.kind === 'list' ? itemsOf(value) : [value],
  );
}

/** What the release's values make of a flag, as Helm merges them: the last wins, and `set` comes after `values`. */
function chartSwitch(release: ResourceInstance, path: string): boolean | 'unknown' | undefined {
  const inDocuments = elementsOf(release, 'values').flatMap(entry =>
    soundOptionsOf(entry).flatMap(({ value }) =>
      valuesAt(decodeDocument('yaml', value), path.split('.')),
    ),
  );
  const inSettings = elementsOf(release, 'set').flatMap(entry => {
    const name = stringOf(soleAt(entry, 'name'));
    if (name === undefined) return 'unknown' as const;
    return name === path ? (boolOf(soleAt(entry, 'value')) ?? 'unknown') : [];
  });
  const flags = [
    ...inDocuments.flatMap(({ value }) =>
      isNull(value) ? [] : (boolOf(value) ?? ('unknown' as const)),
    ),
    ...inSettings,
  ];
  return flags.findLast(flag => flag !== 'unknown') ?? flags[0];
}

function installsDefinitions(
  release: ResourceInstance,
  { onlyWith, inTemplates }: Pick<CrdChart, 'onlyWith' | 'inTemplates'>,
): boolean {
  const flags = (onlyWith ?? crdSwitches).map(path => chartSwitch(release, path));
  const skips = boolOf(soleAt(release.body, 'skip_crds')) === true;
  if (onlyWith) return flags.includes(true) || (flags.includes('unknown') && !skips);
  // `skip_crds` leaves out only a chart's `crds` folder.
  return !flags.includes(false) && (inTemplates === true || !skips);
}

/** Nothing tells the release, whatever its chart, to leave definitions out. */
export function mayInstallDefinitions(release: ResourceInstance): boolean {
  return installsDefinitions(release, {});
}

export function chartNameOf(release: ResourceInstance): string {
  return textWithGaps(soleAt(release.body, 'chart'))
    .replace(/^.*\//, '')
    .replace(/(-v?\d[\w.+-]*)?\.tgz$/, '');
}

function chartOf(release: ResourceInstance): CrdChart | undefined {
  const text = (name: string) => textWithGaps(soleAt(release.body, name));
  const name = chartNameOf(release);
  const chart = crdCharts.find(
    ({ charts, publisher }) =>
      charts.includes(name) &&
      (!publisher || ['chart', 'repository', 'name'].some(each => text(each).includes(publisher))),
  );
  return chart && installsDefinitions(release, chart) ? chart : undefined;
}

export function definitionsIn(objects: readonly KubernetesObject[]): Definition[] {
  return objects.flatMap(installer => {
    const { kind, manifest, instance } = installer;
    if (kind === 'release')
      return [chartOf(instance) ?? []]
        .flat()
        .map(({ groups, kinds }) => ({ installer, groups, kinds }));
    const group =
      kind === 'customresourcedefinition' ? stringOf(soleAt(manifest, 'spec.group')) : undefined;
    const defined = stringOf(soleAt(manifest, 'spec.names.kind'))?.toLowerCase();
    return group && defined ? [{ installer, groups: [group], kinds: [defined] }] : [];
  });
}

export function apiGroupOf({ manifest }: KubernetesObject): string | undefined {
  return /^([a-z0-9.-]+)\//.exec(textWithGaps(soleAt(manifest, 'apiVersion')))?.[1];
}
