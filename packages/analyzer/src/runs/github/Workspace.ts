import type { Place } from '../../expressions/provenance';
import { checkoutPath, resolve } from '../../paths';
import { changeOfAnything } from '../../shell/codeEdits';
import { isScannedRef } from '../../shell/refs';
import type { Text } from '../../shell/text';
import { knownText } from '../../shell/text';
import type { Package } from '../../workspace/Package';
import type { Data } from '../pipeline/data';
import { asText, at, itemsOf, nothing, stringOf, wordsOf } from '../pipeline/data';
import type { Job } from '../pipeline/Job';
import type { Reading } from '../pipeline/Reading';
import { gitSource } from '../pipeline/Reading';
import { withStars } from '../pipeline/texts';
import type { Contexts } from './Contexts';
import type { Used } from './uses';
import { mayMatter, repositoryOf } from './uses';

/** Whether `actions/checkout` leaves something other than this repository at the top of the workspace. */
function movesCheckout(job: Data): boolean {
  const checkouts = itemsOf(at(job, 'steps')).filter(step =>
    stringOf(at(step, 'uses'))?.startsWith('actions/checkout@'),
  );
  const isOwnAtTop = (step: Data) =>
    /^(\.\/?|\$\{\{ *github\.workspace *\}\})?$/.test(stringOf(at(step, 'with', 'path')) ?? '') &&
    /^$|\.(repository|full_name) *\}\}$/.test(stringOf(at(step, 'with', 'repository')) ?? '');
  return checkouts.length > 0 && !checkouts.some(isOwnAtTop);
}

/** It is neither the scanned one, nor the one that started the run. */
function isAnotherRef(ref: Text, contexts: Contexts): boolean {
  if (isScannedRef(ref)) return false;
  const name = knownText(ref)?.replace(/^refs\/heads\//, '');
  return (
    name === undefined ||
    !['ref_name', 'base_ref'].some(each => stringOf(contexts.github(each)) === name)
  );
}

/** The job's `GITHUB_WORKSPACE`. */
export function workspacePathOf(job: Data): string {
  return movesCheckout(job) ? '/runner/work' : checkoutPath;
}

/** The repositories that lie on a job's runner: its checkouts, and the actions that it uses. */
export class Workspace {
  private readonly checkouts = new Map<string, Package>();
  private mountedActions = 0;

  constructor(
    private readonly reading: Reading,
    private readonly job: Job,
    readonly path: string,
  ) {
    if (path === checkoutPath) this.checkouts.set('.', reading.repository);
  }

  /** `actions/checkout`, of this repository or of another. */
  checkOut(inputs: Data, place: Place, contexts: Contexts): void {
    const path = resolve(
      '.',
      withStars(asText(at(inputs, 'path') ?? nothing)).replace(this.path, '.') || '.',
    );
    if (path === undefined || path.includes('*')) return;
    const [name, ref] = ['repository', 'ref'].map(key => asText(at(inputs, key) ?? nothing));
    const isOwn = name.parts.every(part =>
      typeof part === 'string' ? part === '' : /\.(repository|full_name)$/.test(part.label),
    );
    const url =
      knownText(name) && knownText(ref) !== undefined
        ? `github.com/${knownText(name)}.git`
        : undefined;
    const found = isOwn ? this.reading.repository : url && this.reading.other(url, knownText(ref));
    if (url && this.path === checkoutPath && path !== '.')
      this.job.vendor({ folder: path, source: gitSource(url, knownText(ref)), place });
    const otherRef = isOwn && isAnotherRef(ref, contexts) ? place : undefined;
    const isMain = path === '.' || ![...this.checkouts.values()].includes(this.reading.repository);
    if (otherRef && isMain) this.job.doubt(changeOfAnything(place));
    if (isOwn && path === '.' && stringOf(at(inputs, 'clean')) !== 'false')
      this.job.clean(this.path, place);
    if (!found || (this.checkouts.get(path) === found && (isMain || !otherRef))) return;
    this.checkouts.set(path, found);
    this.job.mount(path === '.' ? this.path : `${this.path}/${path}`, found, '.', otherRef);
  }

  /** A local action lies in what the job has checked out; another gets a folder of its own. */
  locate(
    used: Used,
    inputs: Data,
    place: Place,
  ): { within: Package; folder: string; path: string } | undefined {
    if (used.repository) {
      const within =
        mayMatter(used, inputs, this.reading) && repositoryOf(used, inputs, place, this.reading);
      if (!within) return undefined;
      const top = `/runner/actions/${++this.mountedActions}`;
      this.job.mount(top, within);
      return { within, folder: used.path, path: `${top}/${used.path}` };
    }
    const [top, within] =
      [...this.checkouts].findLast(
        ([each]) => each === '.' || `${used.path}/`.startsWith(`${each}/`),
      ) ?? [];
    const folder = top === '.' ? used.path : used.path.slice((top?.length ?? 0) + 1) || '.';
    if (within?.hasFolder(folder)) return { within, folder, path: `${this.path}/${used.path}` };
    this.reading.lacks(used.name, wordsOf(inputs), place);
    return undefined;
  }
}
