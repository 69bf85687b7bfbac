import { mapValue } from '../expressions/alternatives';
import { attributeIn } from '../expressions/bodyValue';
import { spend, spendOnKeeping } from '../expressions/budget';
import { evaluate, evaluateAttribute } from '../expressions/evaluate';
import { absolutePath } from '../expressions/functions/files';
import { lazyBy } from '../expressions/lazy';
import { NamedValue } from '../expressions/NamedValue';
import type { Origin, Place, Step } from '../expressions/provenance';
import { nowhere } from '../expressions/provenance';
import type { Scope } from '../expressions/scope';
import { withType } from '../expressions/types';
import type { Fields, Value } from '../expressions/value';
import {
  chosen,
  cyclic,
  fieldsOf,
  input,
  isEmpty,
  isNull,
  known,
  namespace,
  through,
  unverified,
} from '../expressions/value';
import type { Block, Body } from '../hcl/ast';
import { isHclFile } from '../fileKinds';
import type { SourceFile } from '../hcl/SourceFile';
import { oncePer } from '../oncePer';
import { normalise, relativeTo, resolve } from '../paths';
import type { Run } from '../runs/Run';
import { changes } from '../shell/codeEdits';
import { literalIn, resourceKey } from '../workspace/Module';
import { isPlainName } from '../redaction/secrets';
import type { ResourceMode } from '../workspace/Module';
import type { ModuleNode } from '../workspace/moduleTree';
import { addressOf } from '../workspace/moduleTree';
import type { Graph } from './Graph';
import type { Repetition } from './repetition';
import { repeat } from './repetition';
import { rejects, requiredVariable } from './requiredVariables';
import { ResourceInstance } from './ResourceInstance';
import { givenToRoot } from './rootInputs';

function circular<T>(what: string, place?: Place): Repetition<T> {
  return { value: cyclic(place, `\`${what}\``), instances: () => [] };
}

const declarationOf = oncePer((variable: Body) => ({
  sensitive: ['sensitive', 'ephemeral'].some(mark => literalIn(variable, mark) === 'true'),
  isNullable: literalIn(variable, 'nullable') !== 'false',
  fallback: attributeIn(variable, 'default'),
  type: attributeIn(variable, 'type'),
}));
const undeclaredVariable = declarationOf({ attributes: [], blocks: [] });

/** The names in one instance of a module. Each value is computed when first asked for, and once. */
export class ModuleInstance implements Scope {
  readonly resource = lazyBy(
    (key: string): Repetition<ResourceInstance> => {
      const resource = this.graph.resourceIn(this.node, key);
      if (!resource) return { value: this.undeclared(key), instances: () => [] };
      return repeat(resource.block, resource.address, this, {
        make: (scope, instanceKey, index) =>
          new ResourceInstance(resource, scope, this.id + key + instanceKey, index),
        valueOf: instance => instance.value,
      });
    },
    key => circular(this.node.prefix + key),
  );

  readonly child = lazyBy(
    (name: string): Repetition<ModuleInstance> => {
      const node = this.node.children.get(name);
      if (!node) return { value: this.undeclared(`module.${name}`), instances: () => [] };
      return repeat(node.call!, addressOf(node), this, {
        make: (scope, id, key) =>
          new (this.constructor as typeof ModuleInstance)(
            this.graph,
            this.run,
            node,
            `${this.id}module.${name}${id}.`,
            scope,
            key,
          ),
        valueOf: instance => instance.outputs(),
      });
    },
    name => circular(`${this.node.prefix}module.${name}`),
  );

  private readonly codeEdits: Run['codeEdits'];
  private readonly variable = this.named(
    'var',
    name => this.node.module.variables.get(name),
    name => this.readVariable(name),
  );
  private readonly local = this.named(
    'local',
    name => this.node.module.locals.get(name),
    name => this.readLocal(name),
  );
  private readonly output = this.named(
    'output',
    name => this.node.module.outputs.get(name),
    name => this.readOutput(name),
  );

  constructor(
    private readonly graph: Graph,
    private readonly run: Run,
    readonly node: ModuleNode,
    private readonly id = '',
    /** Where the call's arguments are evaluated. */
    private readonly caller?: Scope,
    /** Its `count.index` or `each.key`, where that is known. */
    readonly key?: string | number,
  ) {
    spendOnKeeping(5);
    this.codeEdits = run.codeEdits;
  }

  /** An edit of data, or of files that are not known, may miss what is read, so it costs a name but no verdict. */
  changeTo(place: Place): Origin | undefined {
    if (this.codeEdits.length === 0) return undefined;
    spend(this.codeEdits.length);
    const edits = this.codeEdits.filter(edit => changes(edit, place));
    const doubt = edits.find(({ lines }) => lines.path !== undefined && isHclFile(lines.path));
    if (doubt) return { kind: 'doubt', doubt };
    return edits[0] && { kind: 'input', label: 'a line that a script may change', isAssumed: true };
  }

  get folder(): string {
    const { folder, unit } = this.graph.root;
    return unit?.sourceFolder ?? folder;
  }

  lookup(name: string): Value {
    switch (name) {
      case 'var':
        return namespace(this.variable);
      case 'local':
        return namespace(this.local);
      case 'module':
        return namespace(call => this.child(call).value);
      case 'data':
      case 'ephemeral':
        return namespace(type => namespace(label => this.valueOfResource(name, type, label)));
      case 'resource':
        return namespace(type => namespace(label => this.valueOfResource('resource', type, label)));
      case 'path':
        return namespace(which => {
          if (which !== 'cwd') return known(which === 'module' ? this.path : '.');
          const { startedIn } = this.run;
          return startedIn ? absolutePath(known(startedIn), this) : input('path.cwd');
        });
      case 'terraform':
      case 'tofu':
        return namespace(() => this.run.workspace);
      default:
        return (
          this.graph.root.generated?.values.get(name) ??
          namespace(label => this.valueOfResource('resource', name, label))
        );
    }
  }

  readFile(path: string): SourceFile | undefined {
    const { root } = this.graph;
    const { located } = this.node;
    const inModule = path.startsWith(`${this.path}/`)
      ? path.slice(this.path.length + 1)
      : undefined;
    const own =
      located.kind === 'source' && inModule !== undefined
        ? located.package.textIfAny(resolve(located.folder, inModule))
        : undefined;
    const folders = [root.folder, this.folder];
    return (
      own ?? folders.map(folder => root.repository.textIfAny(resolve(folder, path))).find(Boolean)
    );
  }

  namesBetween(before: string, after: string): string[] {
    return this.graph.root.repository.namesBetween(this.folder, before, after);
  }

  /** `path.module`: from the folder that Terraform runs in. */
  private get path(): string {
    const { located, parent } = this.node;
    const { root } = this.graph;
    if (!parent) return '.';
    if (located.kind === 'source' && located.package === root.repository) {
      return normalise(relativeTo(this.folder, located.folder));
    }
    return `.terraform/modules/${addressOf(this.node)}`;
  }

  private named(
    word: string,
    placeOf: (name: string) => Place | undefined,
    read: (name: string) => Value,
  ) {
    const label = (name: string) => `\`${this.node.prefix}${word}.${name}\``;
    const readIfSole = (name: string) => {
      const place = this.node.module.repeated.get(`${word}.${name}`);
      const reason = `${label(name)} is declared twice`;
      return chosen(
        place ? unverified({ code: 'invalid-reference', reason, place }).from : nowhere,
        read(name),
      );
    };
    return lazyBy(readIfSole, name => cyclic(placeOf(name), label(name)));
  }

  private valueOfResource(mode: ResourceMode, type: string, name: string): Value {
    const resource = this.graph.resourceNamed(this.node, mode, type, name);
    return this.resource(resource?.key ?? resourceKey(mode, type, name)).value;
  }

  private outputs(): Fields {
    const { module, located } = this.node;
    const fields = new Map([...module.outputs.keys()].map(name => [name, () => this.output(name)]));
    const isWhole =
      located.kind === 'source' &&
      module.faults.length === 0 &&
      module.files.every(file => file.problems.length === 0);
    return fieldsOf(fields, undefined, isWhole ? undefined : name => this.output(name ?? '*'));
  }

  private undeclared(name: string): Value {
    const { located, prefix } = this.node;
    if (located.kind !== 'source') return unverified(located.doubt, prefix + name);
    const label = prefix + (isPlainName(name) ? name : '…');
    return unverified({ code: 'invalid-reference', reason: `\`${label}\` is not declared` }, label);
  }

  private readLocal(name: string): Value {
    const attribute = this.node.module.locals.get(name);
    if (!attribute) return this.undeclared(`local.${name}`);
    const step = new NamedValue(`${this.node.prefix}local.${name}`, name, attribute, 'is');
    return through(step, evaluateAttribute(attribute, this));
  }

  private readOutput(name: string): Value {
    const { module, prefix, located, call } = this.node;
    const block = module.outputs.get(name);
    const attribute = attributeIn(block, 'value');
    const address = `${prefix}output.${name}`;
    if (!attribute)
      return through(
        { address, name, place: call, note: 'output of a module that cannot be read' },
        this.undeclared(name),
      );
    const verb = located.kind === 'stand-in' ? 'was not read, but is known to return' : 'returns';
    const sensitive = literalIn(block, 'sensitive') === 'true';
    return through(
      new NamedValue(address, name, attribute, verb, sensitive),
      evaluateAttribute(attribute, this),
    );
  }

  /** A root's default that no real run keeps: its validation rejects it, or it leaves a provider with no instance. */
  private isPlaceholder(variable: Block, value: Value): boolean {
    const isNone = (value.kind === 'list' || value.kind === 'fields') && isEmpty(value);
    return (
      (isNone && this.graph.repeatsProvider(variable.labels[0])) || rejects(variable, value, this)
    );
  }

  private readVariable(name: string): Value {
    const { module, prefix, call, located } = this.node;
    const block = module.variables.get(name);
    const address = `${prefix}var.${name}`;
    if (!block && located.kind === 'source') return this.undeclared(`var.${name}`);
    const { sensitive, fallback, type, isNullable } = block
      ? declarationOf(block)
      : undeclaredVariable;
    const step = (place: Place | undefined, note: string): Step => ({
      address,
      name,
      place,
      note,
      sensitive,
      isVariable: true,
    });

    const unset = () => {
      // A unit's source that is out of reach may give it any default.
      if (!block) return this.undeclared(`var.${name}`);
      const value = fallback && evaluateAttribute(fallback, this);
      return value && (call || !this.isPlaceholder(block, value))
        ? through(step(fallback, 'input variable, left at its default'), value)
        : requiredVariable(block, step(block, 'input variable, given at run time'));
    };
    const passed = attributeIn(call, name);
    const { graph, run, caller } = this;
    let value: Value;
    if (passed && caller)
      value = through(
        Object.assign(new NamedValue(address, name, passed, 'is given', sensitive), {
          isVariable: true,
        }),
        evaluateAttribute(passed, caller),
      );
    else if (call) value = unset();
    else
      value = givenToRoot(name, {
        root: graph.root,
        run,
        type: type?.expression,
        scope: this,
        step,
        unset,
      });
    if (!isNullable) {
      value = mapValue(value, single => (isNull(single) ? chosen(single.from, unset()) : single));
    }
    if (!type) return value;
    return withType(value, type.expression, expression =>
      evaluate(expression, { source: type.source, scope: this }),
    );
  }
}
