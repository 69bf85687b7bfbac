import type { Place } from '../../expressions/provenance';
import { nameOf } from '../../paths';
import { changeOfAnything } from '../../shell/codeEdits';
import { isScannedRef } from '../../shell/refs';
import type { Text } from '../../shell/text';
import { textOf } from '../../shell/text';
import type { Package } from '../../workspace/Package';
import type { Data } from '../pipeline/data';
import { asText, at, itemsOf, stringOf, wordsOf } from '../pipeline/data';
import type { Job } from '../pipeline/Job';
import type { Reading } from '../pipeline/Reading';
import type { Templates } from './Templates';
import type { Variables } from './Variables';
import { agentFolder, sourcesFolder } from './Variables';

const sourceVariables = ['Build.SourcesDirectory', 'System.DefaultWorkingDirectory'];

/** `resources` may list the repository that holds the pipeline, which shows in the files that the steps name. */
function isThisRepository(path: string, words: string, repository: Package): boolean {
  const named = words
    .split(`/${nameOf(path)}/`)
    .slice(1)
    .map(rest => /^[\w./-]*/.exec(rest)![0])
    .filter(inner => inner.includes('/'));
  return (
    named.length > 0 && named.every(inner => repository.has(inner) || repository.hasFolder(inner))
  );
}

/** The line that has this repository checked out at another ref than the scanned one. */
function otherRefOf(alias: string, templates: Templates, variables: Variables): Place | undefined {
  const declaration = templates.declarationOf(alias);
  const ref = at(declaration, 'ref');
  return ref && !isScannedRef(variables.expand(asText(ref)))
    ? (ref.place ?? declaration!.place)
    : undefined;
}

/** Puts a job's repositories in their places. Gives the folder that its steps start in, if that is not this repository's top. */
export function checkOut(
  steps: Data,
  job: Job,
  variables: Variables,
  templates: Templates,
  { repository }: Reading,
): { variables: Variables; folder?: Text } {
  const checkouts = new Map(
    itemsOf(steps).map(step => [stringOf(at(step, 'checkout')) ?? 'none', step]),
  );
  checkouts.delete('none');
  const isAlone = checkouts.size <= 1;
  const taken = new Set<string>();
  let start = sourcesFolder;
  for (const [alias, step] of checkouts) {
    const name = nameOf(stringOf(at(templates.declarationOf(alias), 'name')) ?? alias);
    const path = stringOf(at(step, 'path')) ?? (isAlone ? 's' : `s/${name}`);
    const mayBeOwn = !checkouts.has('self') && isThisRepository(path, wordsOf(steps), repository);
    const found = templates.repositoryOf(alias) ?? (mayBeOwn ? repository : undefined);
    const inline = textOf(/^git:.*@(.+)/.exec(alias)?.[1] ?? '');
    const named = isScannedRef(variables.expand(inline)) ? undefined : step.place;
    const otherRef =
      found === repository ? (named ?? otherRefOf(alias, templates, variables)) : undefined;
    if (found) job.mount(`${agentFolder}/${path}`, found, '.', otherRef);
    if (isAlone) start = `${agentFolder}/${path}`;
    taken.add(name);
  }
  const pinned =
    checkouts.size === 0 || checkouts.has('self')
      ? otherRefOf('self', templates, variables)
      : undefined;
  if (pinned) job.doubt(changeOfAnything(pinned));
  const ownAtTop = stringOf(at(checkouts.get('self'), 'workspaceRepo')) === 'true';
  if (isAlone && (checkouts.size === 0 || checkouts.has('self'))) {
    job.mount(sourcesFolder, repository);
    return { variables };
  }
  if (ownAtTop) return { variables };
  // No file says what this repository is called, but the paths that lead into it do.
  const words = checkouts.has('self') ? `${wordsOf(steps)}\n${variables.words}` : '';
  for (const [, name, next] of words.matchAll(/(?<![\w.-])([\w-][\w.-]*)\/(?=([\w.-]+))/g)) {
    if (!taken.has(name) && repository.hasFolder(next))
      job.mount(`${sourcesFolder}/${name}`, repository);
    taken.add(name);
  }
  const folder = textOf(start);
  return { variables: variables.with(sourceVariables.map(name => [name, folder])), folder };
}
