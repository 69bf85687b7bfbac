import type { Connection } from '../../connections/connection';
import type { Model } from '../../model';
import { attributesLike } from '../../expressions/bodyValue';
import { deepFrom, stringOf } from '../../expressions/inspect';
import type { Place } from '../../expressions/provenance';
import { leadsTo } from '../../expressions/provenance';
import type { Single } from '../../expressions/value';
import { replacingArguments } from '../../knowledge/moving';
import type { Draft, Remedies, RulePatch } from '../rule';
import type { Edit } from '../../edits/edit';
import { replace, textOf } from '../../edits/edit';
import type { Entry } from '../../edits/entries';
import { entryAt } from '../../edits/entries';

/** A provider block, for the patches of findings that lie in one. */
export interface ProviderSubject {
  readonly connection: Connection;
  readonly model: Model;
  readonly draft: Draft;
  /** An argument of the connection, such as `exec`, `args`. */
  argument(...path: string[]): Entry | undefined;
}

export function providerPatch(
  propose: (subject: ProviderSubject) => Remedies,
): Required<Pick<RulePatch, 'propose'>> {
  return {
    propose(draft, model) {
      const { connection } = draft;
      const block = connection?.configuration.block;
      if (!block) return [];
      const { nestedIn } = connection.behaviour;
      const argument = (...path: string[]) =>
        entryAt({ block }, ...(nestedIn ? [nestedIn] : []), ...path);
      return propose({ connection, model, draft, argument });
    },
  };
}

/** The edits of all the steps, or none if one of the steps cannot be taken. */
export function allOf(...steps: Remedies): Edit[] {
  return steps.some(edits => edits.length === 0) ? [] : steps.flat();
}

/** Whether a resource is replaced when what is written here changes. */
function isTrigger({ source, start }: Place, { graph, instances }: Model): boolean {
  return graph.resources
    .flatMap(resource =>
      attributesLike(resource.block, replacingArguments).flatMap(({ name }) =>
        instances.of(resource).flatMap(({ value }) => value.body.get(name) ?? []),
      ),
    )
    .flatMap(value => leadsTo('literal', deepFrom(value)))
    .some(({ origin: { place } }) => place.source === source && place.start === start);
}

/** Rewrites a constant where it is written, which may be a local, a default or a variable file. */
export function rewriteConstant(value: Single, text: string, model: Model): Edit[] {
  const places = leadsTo('literal', value.from).map(lead => lead.origin.place);
  const written = places.filter(place => textOf(place) === `"${stringOf(value)}"`);
  return written.length === 1 && !isTrigger(written[0], model)
    ? [{ ...replace(written[0], `"${text}"`), isPublic: true }]
    : [];
}
