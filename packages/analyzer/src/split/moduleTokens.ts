// A token that a module hands out would expire in the state, so the new root asks for its own.
import { textOf } from '../edits/edit';
import { isRepeated } from '../edits/entries';
import type { Attribute } from '../hcl/ast';
import type { Graph } from '../graph/Graph';
import type { Resource } from '../graph/vertices';
import { tokenLookups } from '../knowledge/moving';
import type { Item } from './items';

/** An output that is just the token of one of its module's data sources. */
export interface ModuleToken {
  readonly output: string;
  readonly lookup: Resource;
  readonly attribute: string;
  /** Each argument of the lookup, with the module's output that gives its value. */
  readonly arguments: readonly (readonly [name: string, output: string])[];
  /** The key of the root's provider block that it takes. */
  readonly provider: string;
}

function valueOf({ source, valueStart, end }: Attribute): string {
  return textOf({ source, start: valueStart, end }).trim();
}

/** Those whose lookup the new root can make just as the module does. */
export function moduleTokensOf({ call, resources }: Item, graph: Graph): ModuleToken[] {
  if (!call || isRepeated(call.call!)) return [];
  const outputs = new Map(
    [...call.module.outputs].flatMap(([name, { attributes }]) =>
      attributes.flatMap(each => (each.name === 'value' ? [[valueOf(each), name] as const] : [])),
    ),
  );
  return resources.flatMap(lookup => {
    const attribute = tokenLookups.get(lookup.type);
    if (!attribute || lookup.module !== call || isRepeated(lookup.block)) return [];
    const output = outputs.get(`${lookup.key}.${attribute}`);
    const cloud = graph.providers.of(lookup);
    const given = lookup.block.attributes
      .filter(({ name }) => name !== 'depends_on')
      .map(each => [each.name, outputs.get(valueOf(each)) ?? ''] as const);
    // Read a second time, it could also leave the module by another output.
    const reads = call.module.files.flatMap(({ source }) => source.text.split(lookup.key).slice(1));
    const isPlain =
      reads.length === 1 &&
      cloud.module === graph.root.top &&
      !cloud.alias &&
      given.every(([, name]) => name !== '');
    return output && isPlain
      ? { output, lookup, attribute, arguments: given, provider: cloud.address }
      : [];
  });
}
