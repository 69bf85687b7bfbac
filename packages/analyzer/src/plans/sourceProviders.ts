import type { Connection } from '../connections/connection';
import type { Model } from '../model';
import { deepFrom } from '../expressions/inspect';
import { joining, leadsOf } from '../expressions/provenance';
import type { ModuleOutput, Source } from './Configuration';
import type { SourceProvider } from './PlannedConnection';

/** What the source says of each audited provider, in the terms of a plan. */
export function sourceProvidersOf({ connections, graph }: Model): SourceProvider[] {
  const unread = graph.root.nodes.filter(({ located }) => located.kind !== 'source');
  const prefixes = unread.map(({ prefix }) => prefix);
  return connections.map(connection => ({
    address: connection.configuration.address,
    users: connection.configuration.users.map(({ address, mode }) => ({
      address,
      isData: mode === 'data',
    })),
    reaches: reachOf(connection, prefixes),
  }));
}

/** A trace ends at the output of a module that is out of reach, and the plan goes on from there. */
function reachOf(
  { variants, generated }: Connection,
  prefixes: readonly string[],
): (Source | ModuleOutput)[] {
  const values = variants.flatMap(({ set }) => Object.values(set));
  const reached = leadsOf(joining(values.map(value => deepFrom(value)))).flatMap(
    ({ origin, steps }): (Source | ModuleOutput)[] => {
      const outputs = steps().flatMap(({ address, name = '' }) =>
        prefixes
          .filter(prefix => address === `${prefix}output.${name}`)
          .map(prefix => ({ prefix, name })),
      );
      if (origin.kind !== 'attribute') return outputs;
      return [...outputs, { address: origin.subject.address, attribute: origin.path[0] }];
    },
  );
  return generated ? [...reached, { address: generated.writer.address }] : reached;
}
