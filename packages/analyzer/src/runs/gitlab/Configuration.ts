import type { Place } from '../../expressions/provenance';
import { Glob } from '../../settings/Glob';
import { resolve } from '../../paths';
import { overridable } from '../../shell/overrides';
import { isScannedRef } from '../../shell/refs';
import { knownText } from '../../shell/text';
import type { Package } from '../../workspace/Package';
import type { Data } from '../pipeline/data';
import {
  asText,
  at,
  constant,
  entriesOf,
  itemsOf,
  mapping,
  scalar,
  stringOf,
  unknown,
  wordsOf,
} from '../pipeline/data';
import { Unreadable } from '../pipeline/document';
import { mapScalars } from '../pipeline/evaluate';
import type { PipelineFile, Reading } from '../pipeline/Reading';
import type { Scenario } from '../pipeline/scenarios';
import { replaced } from '../pipeline/texts';
import { flatItemsOf, merged } from './merge';
import { builtInTemplate, componentJob } from './templates';
import type { Variables } from './variables';

/** GitLab's own limit. */
const maxIncludes = 150;
/** The name of an include that checks or reports, and has no business with a deployment's variables. */
export const setsOnlyItsOwn =
  /lint|sast|scan|tfsec|checkov|trivy|sonar|quality|notif|slack|renovate/i;
const ownProject = /^\$\{?CI_PROJECT_PATH\}?$/;
const inputReference = /\$\[\[ *inputs\.([\w-]+) *(\|[^\]]{0,200})?\]\]/g;

function withInputs(node: Data, input: (name: string) => Data): Data {
  const fill = (text: Data) =>
    replaced(asText(text), inputReference, ([, name, filter]) =>
      asText(
        !filter || /^\| *expand_vars *$/.test(filter) ? input(name) : unknown(`inputs.${name}`),
      ),
    );
  if (node.kind === 'map') {
    const keyOf = (key: string) => knownText(fill(scalar({ parts: [key], places: [] }))) ?? key;
    return {
      ...node,
      entries: new Map(
        entriesOf(node).map(([key, value]) => [keyOf(key), withInputs(value, input)]),
      ),
    };
  }
  if (node.kind === 'list')
    return { ...node, items: node.items.map(item => withInputs(item, input)) };
  return mapScalars(node, leaf => {
    const whole = /^\$\[\[ *inputs\.([\w-]+) *\]\]$/.exec(stringOf(leaf) ?? '');
    const value = whole && input(whole[1]);
    return value && value.kind !== 'scalar' ? value : { ...leaf, text: fill(leaf) };
  });
}

/** A later include wins, both for the variables at the top and for those of a job. */
function withOverridableVariables(node: Data, depth = 0): Data {
  if (node.kind !== 'map' || depth > 1) return node;
  const entries = entriesOf(node).map(([key, value]): [string, Data] => [
    key,
    key === 'variables'
      ? mapScalars(value, leaf => ({ ...leaf, text: overridable(leaf.text, 'a later include') }))
      : withOverridableVariables(value, depth + 1),
  ]);
  return { ...node, entries: new Map(entries) };
}

/** A pipeline's files, merged as `include` merges them. */
export class Configuration {
  /** The includes that could not be read. */
  readonly unread: { name: string; place: Place; text: string }[] = [];
  private includes = 0;

  constructor(
    private readonly reading: Reading,
    private readonly scenario: Scenario,
    /** Those that `include` itself may use. */
    private readonly variables: Variables,
    /** The folder that is the top of its project. */
    private readonly top: string,
  ) {}

  /** Without `given` inputs, the file is the pipeline's own, and whoever starts it picks them. */
  read(file: PipelineFile, given?: Data): Data {
    const [header, second] = file.documents;
    const input = (name: string) => {
      const declared = at(header, 'spec', 'inputs', name);
      const options = given ? [] : itemsOf(at(declared, 'options'));
      if (options.length > 0) return this.scenario.pick(`inputs.${name}`, options);
      return at(given, name) ?? at(declared, 'default') ?? unknown(`inputs.${name}`);
    };
    const own = second && at(header, 'spec') ? withInputs(second, input) : (header ?? mapping());
    return merged(this.include(at(own, 'include'), file), own);
  }

  include(entries: Data | undefined, from: Pick<PipelineFile, 'package' | 'callers'>): Data {
    let all: Data = mapping();
    for (const entry of flatItemsOf(entries).filter(each => this.isIncluded(each))) {
      const before = this.unread.length;
      const files = this.readEntry(entry, from);
      if (this.unread.slice(before).some(({ text }) => !setsOnlyItsOwn.test(text)))
        all = withOverridableVariables(all);
      all = files.reduce(merged, all);
    }
    return all;
  }

  private isIncluded(entry: Data): boolean {
    const rules = flatItemsOf(at(entry, 'rules'));
    const isNever = (rule: Data) => stringOf(at(rule, 'when')) === 'never';
    const first = rules.find(rule =>
      isNever(rule) ? this.variables.allows(rule) : this.variables.allows(rule) !== false,
    );
    return rules.length === 0 || (first !== undefined && !isNever(first));
  }

  private readEntry(entry: Data, from: Pick<PipelineFile, 'package' | 'callers'>): Data[] {
    const place = entry.place!;
    const text = (node: Data | undefined) => node && knownText(this.variables.expand(node));
    const inputs = at(entry, 'inputs') ?? mapping();
    const open = (within: Package, path: string) => {
      if (++this.includes > maxIncludes)
        throw new Unreadable(
          'pipeline-too-large',
          `includes more than ${maxIncludes} files`,
          place,
        );
      return this.read(
        this.reading.open(within, resolve('.', `./${path}`) ?? path, [place, ...from.callers]),
        inputs,
      );
    };
    const local = text(entry.kind === 'map' ? at(entry, 'local') : entry);
    if (local && !/^https?:/.test(local)) {
      const isNested = from.package === this.reading.repository && this.top !== '.';
      const pattern = isNested ? `${this.top}/${local.replace(/^\.?\//, '')}` : local;
      return pathsMatching(from.package, pattern).map(path => open(from.package, path));
    }

    const [project, component] = [text(at(entry, 'project')), stringOf(at(entry, 'component'))];
    const ref = at(entry, 'ref');
    const isScanned = (path: string | undefined, version: Data | undefined) =>
      ownProject.test(path ?? '') && isScannedRef(this.variables.expand(version ?? constant('')));
    const within = isScanned(stringOf(at(entry, 'project')), ref)
      ? this.reading.repository
      : project &&
        (!ref || text(ref) !== undefined) &&
        this.reading.other(`gitlab.com/${project}.git`, text(ref));
    if (within) return itemsOf(at(entry, 'file')).map(file => open(within, text(file) ?? '*'));
    for (const file of itemsOf(at(entry, 'file'))) this.reading.mayBeOwn(text(file) ?? '*', place);

    const builtIn = component
      ? componentJob(component, inputs, place)
      : builtInTemplate(stringOf(at(entry, 'template')) ?? '', place);
    if (builtIn) return [builtIn];

    const [, host, path, name, version] =
      /^([^/]+)\/(.+)\/([^/]+)@(.+)$/.exec(component ?? '') ?? [];
    const holder = ownProject.test(path ?? '')
      ? isScanned(path, constant(version)) && this.reading.repository
      : host &&
        this.reading.other(
          `${host.startsWith('$') ? 'gitlab.com' : host}/${path}.git`,
          version.startsWith('~') ? undefined : version,
          host.startsWith('$'),
        );
    if (holder)
      return [
        open(
          holder,
          [`templates/${name}/template.yml`].find(each => holder.has(each)) ??
            `templates/${name}.yml`,
        ),
      ];

    // An address may hold a token, so only its last name is shown.
    const shown =
      project ??
      (ownProject.test(path ?? '') ? `${path}/${name}` : path) ??
      wordsOf(at(entry, 'remote') ?? at(entry, 'template') ?? at(entry, 'local') ?? entry)
        .split('?')[0]
        .split('/')
        .at(-1)!;
    if (!at(entry, 'template')) this.unread.push({ name: shown, place, text: wordsOf(entry) });
    return [];
  }
}

function pathsMatching(within: Package, written: string): string[] {
  const path = written.replace(/^\.?\//, '');
  if (!path.includes('*')) return [path];
  // `**.yml` also matches in the folder itself, and `**/*.yml` only below it.
  const glob = Glob.parse(`/${path.replace(/\*\*\//g, '*/**/').replace(/\*\*(?!\/)/g, '**/*')}`);
  if (typeof glob === 'string') return [path];
  return within.folders
    .flatMap(folder => within.filesIn(folder))
    .filter(each => /\.ya?ml$/.test(each) && glob.matches(each))
    .sort();
}
