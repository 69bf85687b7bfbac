import { attributeIn, namesIn } from '../expressions/bodyValue';
import type { Reference } from '../expressions/references';
import { referencesInAttribute, unprefixed } from '../expressions/references';
import type { Body } from '../hcl/ast';
import { oncePer } from '../oncePer';

export type { Reference };

const notReferences = new Set(['depends_on', 'provider', 'providers', 'ignore_changes']);

/** The references in a block's arguments, at any depth; `depends_on` is not among them. */
export const referencesInBody = oncePer((body: Body): readonly Reference[] =>
  addReferences([], body),
);

function addReferences(references: Reference[], body: Body): Reference[] {
  for (const attribute of body.attributes) {
    if (notReferences.has(attribute.name)) continue;
    for (const reference of referencesInAttribute(attribute)) references.push(reference);
  }
  for (const block of body.blocks) addReferences(references, block);
  return references;
}

/** The entries of a list such as `depends_on`, quoted or not. */
export function listedIn(body: Body | undefined, name: string): Reference[] {
  const attribute = attributeIn(body, name);
  if (!attribute) return [];
  const { expression } = attribute;
  const items = expression.kind === 'tuple' ? expression.items : [expression];
  return items.map(item => ({ names: unprefixed(namesIn(item)), attribute }));
}
