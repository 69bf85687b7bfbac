import type { Place } from '../expressions/provenance';
import { leadsOf } from '../expressions/provenance';
import { partsOf } from '../expressions/text';
import type { Single } from '../expressions/value';
import type { Text } from '../shell/text';
import { textOf } from '../shell/text';
import type { Root } from '../workspace/loadRoot';
import type { Candidate } from './Candidate';
import { sessionIn } from './wrappers';

const mayWrite = /workspace|\.tf|\.(sh|py)\b/;
const unknown = { label: "a part of a hook's command" };

function asText(word: Single | undefined, place: Place): Text {
  const isCertain =
    word &&
    !word.from.doubtful &&
    !leadsOf(word.from).some(
      ({ sensitive, origin }) => sensitive || (origin.kind === 'input' && origin.isAssumed),
    );
  const parts = (isCertain ? partsOf(word) : undefined) ?? [undefined];
  return { parts: parts.map(part => (typeof part === 'string' ? part : unknown)), places: [place] };
}

/** The run, with what a Terragrunt unit's `before_hook` blocks select and write. */
export function withHooks({ unit, repository, folder }: Root, run: Candidate): Candidate {
  if (!unit?.hooks.length) return run;
  const session = sessionIn(repository);
  const step = { folder: textOf(folder), environment: run.environment };
  for (const { words, place } of unit.hooks)
    session.runCommand(
      words().map(word => asText(word, place)),
      place,
      step,
    );
  const writer = unit.hooks.find(({ place }) =>
    mayWrite.test(place.source.text.slice(place.start, place.end)),
  );
  if (writer) session.run(textOf('terraform plan'), writer.place, step);
  const plan = session.invocations.at(-1);
  return {
    ...run,
    workspace: plan?.workspace ?? run.workspace,
    variables: [...(plan?.variables ?? []), ...run.variables],
    selectedClusters: [...run.selectedClusters, ...session.selectedClusters],
    doubts: [...run.doubts, ...(plan?.doubts ?? [])],
  };
}
