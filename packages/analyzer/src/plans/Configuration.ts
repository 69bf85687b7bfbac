import type { ModuleAddress, ResourceAddress } from './addresses';
import {
  calledModule,
  isName,
  parseProviderKey,
  parseReference,
  parseResourceAddress,
  rootModule,
  withoutKeys,
} from './addresses';
import { child, isObject, maxValueDepth, objectOf, objectsOf, textsOf } from './json';
import type { JsonObject, Path } from './json';

/** A resource or data source that an expression takes its value from. */
export interface Source {
  address: string;
  attribute?: string;
}

/** What an expression leads to, through variables and module outputs. */
export interface Sources {
  sources: Source[];
  /** It also passes something that a plan does not record: a local, `each`, or a dynamic block. */
  incomplete: boolean;
}

/** An output of the module with this prefix. */
export interface ModuleOutput {
  prefix: string;
  name: string;
}

/** An expression or a block, with the module that it is written in. */
type Written<Json = unknown> = [module: ModuleAddress, json: Json];

const connectionArgument =
  /^(?:host|token|username|password|insecure|exec|kubernetes|cluster_ca_certificate|client_.+|config_.+)$/;

/** The `configuration` of a plan. Unlike the repository, it includes every remote module. */
export class Configuration {
  private readonly blocks = new Map<string, { resource: ResourceAddress; block: JsonObject }>();
  /** By the prefix of the module that is called. */
  private readonly calls = new Map<
    string,
    { name: string; module: ModuleAddress; block: JsonObject }
  >();
  private readonly providers = new Map<string, Written<JsonObject>>();

  constructor(json: unknown) {
    const modules: Written[] = [[rootModule, child(json, 'root_module')]];
    for (const [caller, content] of modules) {
      for (const block of objectsOf(child(content, 'resources'))) {
        const resource = parseResourceAddress(`${caller.prefix}${block.address}`);
        if (resource) this.blocks.set(resource.address, { resource, block });
      }
      for (const [name, call] of Object.entries(objectOf(child(content, 'module_calls')))) {
        const module = calledModule(caller, name);
        this.calls.set(module.prefix, { name, module, block: objectOf(call) });
        modules.push([module, child(call, 'module')]);
      }
    }
    for (const [written, provider] of Object.entries(objectOf(child(json, 'provider_config')))) {
      const { module, key } = parseProviderKey(written);
      // Entries without arguments also stand for a module's `required_providers`.
      if (child(provider, 'expressions'))
        this.providers.set(module.prefix + key, [module, objectOf(provider)]);
    }
  }

  get resources(): ResourceAddress[] {
    return [...this.blocks.values()].map(({ resource }) => resource);
  }

  resourceAt(address: string): ResourceAddress | undefined {
    return this.blocks.get(address)?.resource;
  }

  /** Managed resources that have an instance whatever the variables are. */
  get certainResources(): string[] {
    const repeats = (block: JsonObject | undefined) =>
      ['count_expression', 'for_each_expression', 'enabled_expression'].some(key =>
        child(block, key),
      );
    return [...this.blocks.values()]
      .filter(({ block }) => block.mode === 'managed' && !repeats(block))
      .filter(
        ({ resource }) => !this.callsAround(resource.module).some(([, call]) => repeats(call)),
      )
      .map(({ resource }) => resource.address);
  }

  /** The names of the root module's own module calls. */
  get topCalls(): string[] {
    return [...this.calls.values()]
      .filter(({ module }) => module.caller === rootModule)
      .map(({ name }) => name);
  }

  /** Whether an argument is written in the resource's block; undefined if the plan lacks the block. */
  sets(address: string, path: Path): boolean | undefined {
    const block = this.blocks.get(address)?.block;
    return block && expressionAt(block.expressions, path) !== undefined;
  }

  /** Where an argument's value comes from; with an empty path, that of any argument. */
  sourcesOf(address: string, path: Path): Sources {
    const { resource, block } = this.blocks.get(address) ?? {};
    const expression = expressionAt(block?.expressions, path);
    return resource && expression !== undefined
      ? this.follow([[resource.module, expression]])
      : { sources: [], incomplete: true };
  }

  sourcesOfOutput({ prefix, name }: ModuleOutput): Sources {
    return this.follow(this.outputsOf(prefix, name));
  }

  /** Where a provider's host and credentials come from. */
  sourcesOfConnection(provider: string): Source[] {
    const [module = rootModule, block] = this.providers.get(provider) ?? [];
    const written = Object.entries(objectOf(block?.expressions))
      .filter(([name]) => connectionArgument.test(name))
      .map(([, expression]): Written => [module, expression]);
    return this.follow(written).sources;
  }

  /** The resources and modules in its `depends_on`, and in that of the calls around it. */
  waitsFor({ address, module }: ResourceAddress): (string | ModuleAddress)[] {
    const blocks: Written[] = [
      [module, this.blocks.get(address)?.block],
      ...this.callsAround(module),
    ];
    return blocks.flatMap(([holder, block]) =>
      textsOf(child(block, 'depends_on'))
        .map(parseReference)
        .flatMap((target): string | ModuleAddress | [] => {
          if (target.kind === 'resource') return holder.prefix + target.key;
          return target.kind === 'module' && !target.output
            ? calledModule(holder, target.name)
            : [];
        }),
    );
  }

  /** The address of the provider configuration that a resource uses. */
  providerOf(address: string): string | undefined {
    const written = this.blocks.get(address)?.block.provider_config_key;
    if (typeof written !== 'string') return undefined;

    // Older versions name the resource's own module, even where it inherits the configuration.
    const { module: named, key } = parseProviderKey(written);
    let module = named;
    while (module.caller && !this.providers.has(module.prefix + key)) module = module.caller;
    return isName(module.prefix + key) ? module.prefix + key : undefined;
  }

  /** The calls that lead to a module, the nearest first. */
  private callsAround(innermost: ModuleAddress): Written<JsonObject | undefined>[] {
    const calls: Written<JsonObject | undefined>[] = [];
    for (let module = innermost; module.caller; module = module.caller)
      calls.push([module.caller, this.calls.get(module.prefix)?.block]);
    return calls;
  }

  private follow(written: Written[]): Sources {
    const found: Sources = { sources: [], incomplete: false };
    const seen = new Set<string>();
    for (const [module, expression] of written) {
      const { prefix, caller = rootModule } = module;
      for (const text of referencesIn(expression)) {
        if (seen.has(prefix + text)) continue;
        seen.add(prefix + text);

        const reference = parseReference(text);
        if (reference.kind === 'variable') {
          written.push([caller, child(this.calls.get(prefix)?.block.expressions, reference.name)]);
        } else if (reference.kind === 'module') {
          const called = calledModule(module, reference.name);
          for (const each of this.outputsOf(called.prefix, reference.output)) written.push(each);
        } else if (reference.kind === 'unrecorded') {
          found.incomplete = true;
        } else if (this.blocks.has(prefix + reference.key)) {
          found.sources.push({ address: prefix + reference.key, attribute: reference.attribute });
        }
      }
    }
    return found;
  }

  private outputsOf(prefix: string, name: string | undefined): Written[] {
    const call = this.calls.get(prefix);
    if (!call) return [];
    const outputs = objectOf(child(call.block.module, 'outputs'));
    const chosen = name ? [child(outputs, name)] : Object.values(outputs);
    return chosen.map(output => [call.module, child(output, 'expression')]);
  }
}

function isExpression(json: unknown): boolean {
  return isObject(json) && (Array.isArray(json.references) || 'constant_value' in json);
}

/** The expression that holds a path. Blocks of a set are in another order here, so all are taken. */
function expressionAt(expressions: unknown, path: Path): unknown {
  let found = [expressions];
  for (const step of path) {
    if (typeof step === 'number') continue;
    found = found.flat().map(json => (isExpression(json) ? json : child(json, step)));
  }
  return found.some(json => json !== undefined) ? found : undefined;
}

function* referencesIn(json: unknown, depth = 0): Generator<string> {
  if (typeof json !== 'object' || json === null || depth > maxValueDepth) return;
  if (!isExpression(json)) {
    for (const nested of Object.values(json)) yield* referencesIn(nested, depth + 1);
    return;
  }
  // Each reference is followed by the shorter ones that it starts with.
  let previous = '';
  for (const reference of textsOf(child(json, 'references')).map(withoutKeys)) {
    if (!`${previous}.`.startsWith(`${reference}.`)) yield reference;
    previous = reference;
  }
}
