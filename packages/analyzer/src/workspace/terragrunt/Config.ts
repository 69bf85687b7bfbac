import { soleOf } from '../../expressions/alternatives';
import { attributeIn, bodyValue } from '../../expressions/bodyValue';
import { evaluateAttribute } from '../../expressions/evaluate';
import { stringOf } from '../../expressions/inspect';
import { lazy, lazyBy } from '../../expressions/lazy';
import { NamedValue } from '../../expressions/NamedValue';
import type { Doubt, Place } from '../../expressions/provenance';
import { nowhere } from '../../expressions/provenance';
import { referencesInAttribute } from '../../expressions/references';
import type { Scope } from '../../expressions/scope';
import type { Single, Value } from '../../expressions/value';
import {
  chosen,
  cyclic,
  fieldsOf,
  input,
  known,
  namespace,
  through,
  unverified,
} from '../../expressions/value';
import type { Attribute, Block, ParsedFile } from '../../hcl/ast';
import type { SourceFile } from '../../hcl/SourceFile';
import { folderOf, nameOf, resolve } from '../../paths';
import { isPlainName } from '../../redaction/secrets';
import { findCycle } from '../cycles';
import { stackFileName, unitFileName } from '../../fileKinds';
import { literalIn, syntaxFaultsOf } from '../Module';
import type { Package } from '../Package';
import { dependencyValue } from './dependencies';
import { callTerragruntFunction } from './functions';
import { inputsOf } from './inputs';
import { blocksOfStack, valuesOf } from './stackValues';

/** What all the files read for one unit share. */
export interface Reading {
  readonly repository: Package;
  readonly unit: string;
  /** Each file once, by its path and how it is read, so that files which read one another end. */
  readonly configs: Map<string, Config>;
  readonly faults: Doubt[];
  readonly run?: UnitRun;
}

/** What a run is known to give a unit. */
export interface UnitRun {
  /** The path of the file that it reads in place of `terragrunt.hcl`. */
  readonly file?: string;
  environment(name: string): Value | undefined;
  /** As text. */
  feature(name: string): Value | undefined;
}

/** A file is read for itself, is included by another, or overrides the unit beside it. */
type Role = 'read' | 'included' | 'autoinclude';

function keyOf(path: string, workingFolder: string, role: Role): string {
  return JSON.stringify([path, workingFolder, role]);
}

export interface Include {
  readonly label?: string;
  readonly config: Config;
  readonly strategy: string;
}

function headerOf({ type, labels }: Block): string {
  return [type, ...labels.map(label => `"${label}"`)].join(' ');
}

/** The file that an `include` asks for, where its name is written out. */
function wantedBy(path: Attribute | undefined): string {
  const written = path?.source.text.slice(path.valueStart, path.end) ?? '';
  const unnamed = /find_in_parent_folders\(\s*\)/.test(written) ? unitFileName : undefined;
  const name = /([\w.-]{1,80}\.hcl(\.json)?)"/.exec(written)?.[1] ?? unnamed;
  return name ? `the file \`${name}\`` : 'the file';
}

/** Terragrunt reads a feature flag's text as the type of its default. */
function inTypeOf(byDefault: unknown, given: Value): Value {
  const sole = soleOf(given);
  const text = stringOf(sole);
  if (text === undefined || typeof byDefault === 'string') return given;
  return known(
    typeof byDefault === 'number' ? Number(text) : /^(1|t|true)$/i.test(text),
    sole!.from,
  );
}

/** One Terragrunt file, evaluated for one unit. */
export class Config implements Scope {
  readonly folder: string;
  private readonly locals: ReadonlyMap<string, Attribute>;
  private included?: Include[];

  /** The file as `include` and `read_terragrunt_config` expose it. */
  readonly asValue = lazy<Value>(() => this.expose(), cyclic);

  private readonly local = lazyBy(
    (name: string): Value => {
      const attribute = this.locals.get(name);
      if (!attribute)
        return unverified({
          code: 'invalid-reference',
          reason: `\`local.${name}\` is not declared`,
        });
      return through(
        new NamedValue(`local.${name}`, name, attribute, 'is'),
        evaluateAttribute(attribute, this),
      );
    },
    name => cyclic(this.locals.get(name), `\`local.${name}\``),
  );

  /** It often reads a file that is kept out of git. The providers that are generated around it still count. */
  readonly failedInterpolation = (place: Place): Value =>
    unverified({
      code: 'invalid-expression',
      reason: `an interpolation in \`${place.source.path}\` fails with the files that the repository holds`,
      place,
    });

  constructor(
    readonly reading: Reading,
    readonly file: ParsedFile,
    /** What `get_terragrunt_dir()` gives: an included file sees the folder of the one that includes it. */
    readonly workingFolder: string,
    readonly role: Role = 'read',
    /** An `autoinclude` block has the names and functions of the stack that holds it. */
    private readonly stack?: Config,
  ) {
    this.folder = folderOf(file.source.path);
    const locals = this.blocks('locals').flatMap(block => block.attributes);
    this.locals = new Map(locals.map(attribute => [attribute.name, attribute]));
    reading.configs.set(keyOf(file.source.path, workingFolder, role), this);
  }

  get isStack(): boolean {
    return nameOf(this.file.source.path) === stackFileName;
  }

  /** Opens the files that its locals read, as Terragrunt does whether or not they are used. */
  openOthers(): void {
    for (const [name, { source, start, end }] of this.locals) {
      if (source.text.slice(start, end).includes('read_terragrunt_config')) this.local(name);
    }
  }

  cycles(): Doubt[] {
    const found = findCycle([...this.locals.values()], attribute =>
      referencesInAttribute(attribute).flatMap(
        ({ names: [first, name] }) => (first === 'local' && this.locals.get(name)) || [],
      ),
    );
    const reason = `\`local.${found?.name}\` depends on itself`;
    return found ? [{ code: 'cycle', reason, place: found }] : [];
  }

  get includes(): readonly Include[] {
    if (!this.included) {
      // Terragrunt works out every path before it knows of any include.
      this.included = [];
      const found: Include[] = [];
      for (const block of this.role === 'read' ? this.blocks('include') : [])
        this.include(block, found);
      this.included = found;
    }
    return this.included;
  }

  blocks(type: string): Block[] {
    return this.file.blocks.filter(block => block.type === type);
  }

  /** Undefined where the file is not there. Even in an included file, the path starts at the unit's folder. */
  open(path: string | undefined, role: Role): Config | undefined {
    const { repository, configs, faults } = this.reading;
    const found = path === undefined ? undefined : resolve(this.workingFolder, path);
    if (found === undefined || !repository.has(found)) return undefined;
    const { file, fault } = repository.parse(found);
    if (fault) faults.push(fault);
    const workingFolder = role === 'read' ? folderOf(found) : this.workingFolder;
    return (
      configs.get(keyOf(found, workingFolder, role)) ??
      (file && new Config(this.reading, file, workingFolder, role))
    );
  }

  lookup(name: string): Value {
    if (this.stack && name !== 'dependency') return this.stack.lookup(name);
    if (this.isStack && (name === 'unit' || name === 'stack')) return blocksOfStack(name, this);
    if (name === 'local') return namespace(this.local);
    if (name === 'dependency') return namespace(label => dependencyValue(label, this));
    if (name === 'feature') return namespace(label => this.feature(label));
    if (name === 'values') return valuesOf(this);
    const unknown = () =>
      unverified({
        code: 'invalid-reference',
        reason: `\`${isPlainName(name) ? name : '…'}\` is not known in a Terragrunt file`,
      });
    if (name !== 'include') return unknown();
    const exposed = (label?: string) =>
      this.includes.find(include => include.label === label)?.config.asValue();
    return exposed() ?? namespace(label => exposed(label) ?? unknown());
  }

  /** Unlike `open`, Terraform's own functions start at the folder of the file that calls them. */
  readFile(path: string): SourceFile | undefined {
    return this.reading.repository.textIfAny(resolve(this.folder, path));
  }

  namesBetween(before: string, after: string): string[] {
    return this.reading.repository.namesBetween(this.folder, before, after);
  }

  call(name: string, args: readonly Single[], place: Place): Value | undefined {
    return callTerragruntFunction(name, args, this.stack ?? this, place);
  }

  private expose(): Value {
    const body = bodyValue(this.file, this);
    const fields = new Map(body.keys.map(key => [key, () => body.get(key)!]));
    fields.set('locals', () =>
      fieldsOf(new Map([...this.locals.keys()].map(name => [name, () => this.local(name)]))),
    );
    if (this.includes.length > 0) fields.set('inputs', () => inputsOf(this));
    fields.set('dependency', () => this.lookup('dependency'));
    if (this.blocks('generate').length > 0) {
      const generated = this.blocks('generate').map(
        block => [block.labels[0], () => bodyValue(block, this)] as const,
      );
      fields.set('generate', () => fieldsOf(new Map(generated)));
    }
    const [doubt] = [this, ...this.includes.map(({ config }) => config)].flatMap(({ file }) =>
      syntaxFaultsOf(file),
    );
    return chosen(doubt ? unverified(doubt).from : nowhere, fieldsOf(fields));
  }

  /** A flag has its default, unless the run gives it a value. */
  private feature(label: string): Value {
    const block = [...this.reading.configs.values()]
      .flatMap(config => config.blocks('feature'))
      .find(({ labels }) => labels[0] === label);
    const { expression } = attributeIn(block, 'default') ?? {};
    if (expression?.kind !== 'literal') return input(`feature.${label}`);
    const given = this.reading.run?.feature(label);
    const value = given ? inTypeOf(expression.value, given) : known(expression.value);
    return fieldsOf(new Map([['value', () => value]]));
  }

  private include(block: Block, into: Include[]): void {
    const path = attributeIn(block, 'path');
    const config = this.open(path && stringOf(soleOf(evaluateAttribute(path, this))), 'included');
    if (config) {
      into.push({
        label: block.labels[0],
        config,
        strategy: literalIn(block, 'merge_strategy') ?? 'shallow',
      });
    } else {
      this.reading.faults.push({
        code: 'include-not-found',
        reason: `${wantedBy(path)} that \`${headerOf(block)}\` in \`${block.source.locate(block).file}\` names was not found`,
        place: block,
      });
    }
  }
}
