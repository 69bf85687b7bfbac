import { entriesOf } from '../../expressions/access';
import { soleOf, soundOptionsOf } from '../../expressions/alternatives';
import { attributeIn, bodyValue, valuesAt } from '../../expressions/bodyValue';
import { withinBudget } from '../../expressions/budget';
import { evaluateAttribute } from '../../expressions/evaluate';
import { stringOf } from '../../expressions/inspect';
import type { Doubt, Place } from '../../expressions/provenance';
import type { Value } from '../../expressions/value';
import { isBlank, itemsOf } from '../../expressions/value';
import type { Attribute, ParsedFile } from '../../hcl/ast';
import { checkoutPath, resolve } from '../../paths';
import { unitFileIn } from '../../fileKinds';
import { localPathOf } from '../moduleTree';
import type { Package, PathIn } from '../Package';
import type { Passed } from '../passed';
import type { Reading, UnitRun } from './Config';
import { Config } from './Config';
import { folderOfDependency } from './dependencies';
import type { ExtraArguments } from './extraArguments';
import { extraArgumentsOf } from './extraArguments';
import type { Hook } from './hooks';
import { hooksOf } from './hooks';
import { inputsOf, noInputs } from './inputs';
import { inStack, stackBlockOf, unmadeUnit } from './stackUnits';
import { generatorOf } from './stackValues';

export interface GenerateBlock {
  readonly label: string;
  readonly fields: Value;
  readonly place: Place;
}

/** A Terragrunt unit, with the files that it includes merged in. */
export interface Unit {
  /** `text` is absent where it is not a constant. */
  readonly source?: {
    readonly text?: string;
    readonly isPath: boolean;
    readonly place: Place;
    /** Set where the path starts at the template that a stack copied. */
    readonly besideTemplate?: PathIn;
  };
  /** Where `source` is a folder of the repository. */
  readonly sourceFolder?: string;
  /** For a unit that a stack makes, the nearest block of this repository that asks for it. */
  readonly stackBlock?: Place;
  readonly inputs: () => Value;
  /** The `inputs` attributes, the unit's own first. */
  readonly inputAttributes: readonly Attribute[];
  readonly generates: () => GenerateBlock[];
  /** Its own file has a `generate` block, which may be all its Terraform. */
  readonly isGenerating?: boolean;
  readonly extraArguments: ExtraArguments;
  readonly hooks: readonly Hook[];
  readonly includes: readonly string[];
  /** Its `remote_state`, with `backend` and `config`. */
  readonly remoteState: () => { readonly value: Value; readonly place: Place } | undefined;
  /** Its `iam_role`, which Terragrunt assumes before it starts Terraform. */
  readonly role: () => Passed | undefined;
  /** The folders of the units that are applied before it. */
  readonly dependencies: () => string[];
  readonly files: readonly ParsedFile[];
  readonly faults: readonly Doubt[];
}

const emptyUnit = {
  inputs: () => noInputs,
  inputAttributes: [],
  generates: () => [],
  extraArguments: extraArgumentsOf([]),
  hooks: [],
  includes: [],
  remoteState: () => undefined,
  role: () => undefined,
  dependencies: () => [],
};

function sourceOf(
  configs: readonly Config[],
  { repository, unit, faults }: Reading,
): Unit['source'] {
  for (const config of [...configs].reverse()) {
    const place = config
      .blocks('terraform')
      .map(block => attributeIn(block, 'source'))
      .find(Boolean);
    if (!place) continue;
    const sources = soundOptionsOf(evaluateAttribute(place, config)).map(({ value }) => {
      // Terragrunt ignores a `ref` on a path.
      const text = stringOf(value)?.replace(/^([./][^?]*)\?.*/s, '$1');
      const isPath =
        text !== undefined &&
        (text.startsWith(checkoutPath) ||
          localPathOf(text.replace('//', '/'), repository, unit) !== undefined);
      return { text, isPath, place };
    });
    if (new Set(sources.map(({ text }) => text)).size > 1) {
      const reason =
        "this unit's `source` depends on a value that no file gives, so only one of the possible modules was read";
      faults.push({ code: 'invalid-expression', reason, place });
    }
    return sources.find(({ isPath }) => isPath) ?? sources[0] ?? { isPath: false, place };
  }
  return undefined;
}

function generatesOf(configs: readonly Config[]): GenerateBlock[] {
  const byLabel = new Map<string, GenerateBlock>();
  for (const config of configs) {
    const place = attributeIn(config.file, 'generate');
    const all = place && soleOf(evaluateAttribute(place, config));
    for (const { key, value } of (all && entriesOf(all)?.entries) ?? []) {
      const label = stringOf(key) ?? '';
      byLabel.set(label, { label, fields: value, place: place! });
    }
    for (const block of config.blocks('generate')) {
      const [label = ''] = block.labels;
      byLabel.set(label, { label, fields: bodyValue(block, config), place: block });
    }
  }
  return [...byLabel.values()];
}

function remoteStateOf(configs: readonly Config[]): ReturnType<Unit['remoteState']> {
  for (const config of [...configs].reverse()) {
    const [block] = config.blocks('remote_state');
    const attribute = attributeIn(config.file, 'remote_state');
    if (block) return { value: bodyValue(block, config), place: block };
    if (attribute) return { value: evaluateAttribute(attribute, config), place: attribute };
  }
  return undefined;
}

function roleOf(configs: readonly Config[]): Passed | undefined {
  const roles = configs.flatMap(config => {
    const place = attributeIn(config.file, 'iam_role');
    return place
      ? { value: evaluateAttribute(place, config), place, by: "the unit's `iam_role`" }
      : [];
  });
  return roles.findLast(({ value }) => value.kind === 'choice' || !isBlank(value));
}

function dependenciesOf(configs: readonly Config[], folder: string): string[] {
  const folders = configs.flatMap(config => [
    ...config.blocks('dependency').map(({ labels }) => folderOfDependency(labels[0], config)),
    ...config
      .blocks('dependencies')
      .flatMap(block => valuesAt(bodyValue(block, config), ['paths']))
      .flatMap(({ value }) => (value.kind === 'list' ? itemsOf(value) : []))
      .flatMap(path => stringOf(path) ?? [])
      .map(path => resolve(folder, path)),
  ]);
  return [...new Set(folders.flatMap(each => each ?? []))];
}

/** What overrides the unit: an `autoinclude` block of its stack, else the file that a stack made of one. */
function autoincludeOf(own: Config): Config | undefined {
  const generator = generatorOf(own.folder, own);
  const block = generator?.block.blocks.find(({ type }) => type === 'autoinclude');
  return generator && block
    ? new Config(
        own.reading,
        { source: block.source, attributes: block.attributes, blocks: block.blocks, problems: [] },
        own.folder,
        'autoinclude',
        generator.stack,
      )
    : own.open('terragrunt.autoinclude.hcl', 'autoinclude');
}

export function readUnit(repository: Package, folder: string, run?: UnitRun): Unit {
  const made = repository.stackFolders.get(folder);
  if (made && !made.template) return { ...emptyUnit, ...unmadeUnit(repository, made) };
  const { file, fault } = repository.parse(run?.file ?? unitFileIn(repository, folder)!);
  if (!file) return { ...emptyUnit, files: [], faults: [fault] };
  const reading: Reading = {
    repository,
    unit: folder,
    configs: new Map(),
    faults: [],
    run,
  };
  const read = (): Unit => {
    const own = new Config(reading, file, folder);
    const autoinclude = autoincludeOf(own);
    const configs = [
      ...own.includes.filter(({ strategy }) => strategy !== 'no_merge').map(({ config }) => config),
      own,
      ...(autoinclude ? [autoinclude] : []),
    ];
    const source = inStack(sourceOf(configs, reading), reading);
    const start = source?.besideTemplate ?? { within: repository, path: folder };
    for (const config of reading.configs.values()) {
      config.openOthers();
      reading.faults.push(...config.cycles());
    }
    let inputs: Value | undefined;
    return {
      source,
      stackBlock: stackBlockOf(folder, repository),
      sourceFolder:
        source?.isPath && start.within === repository
          ? resolve(start.path, source.text!)
          : undefined,
      inputs: () => (inputs ??= inputsOf(own, autoinclude)),
      inputAttributes: configs
        .flatMap(config => attributeIn(config.file, 'inputs') ?? [])
        .reverse(),
      generates: () => generatesOf(configs),
      remoteState: () => remoteStateOf(configs),
      role: () => roleOf(configs),
      dependencies: () => dependenciesOf(configs, folder),
      isGenerating: own.blocks('generate').length > 0,
      extraArguments: extraArgumentsOf(configs),
      hooks: hooksOf(configs),
      includes: own.includes.map(include => include.config.file.source.path),
      get files() {
        return [...new Set([...reading.configs.values()].map(config => config.file))];
      },
      faults: reading.faults,
    };
  };
  const place = { source: file.source, start: 0, end: 0 };
  const reason = 'this unit takes too many steps to evaluate';
  return (
    withinBudget(read) ?? {
      ...emptyUnit,
      files: [file],
      faults: [{ code: 'too-complex', reason, place }],
    }
  );
}
