import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  parseModuleSource,
  type ModuleRequest,
  type RemoteModule,
  type Snapshot,
} from '@kube-provider-audit/analyzer';
import { fileError } from '../files/fileError';
import { realPathOf } from '../files/paths';
import { isCheckout, originOf } from '../git/checkout';
import { commitNamed, snapshotAt } from '../git/commits';
import { warn } from '../terminal/output';
import { UsageError } from '../UsageError';

/** A repository on its host, alike for the https, ssh and scp forms of its address. */
interface Address {
  host: string;
  path: string;
}

/** Serves other repositories' files from checkouts on this machine, at the ref that is asked for. */
export class SiblingCheckouts {
  /** Each checkout's folder, by its origin. */
  private readonly folders = new Map<string, string>();
  private readonly commits = new Map<string, string | undefined>();
  private readonly snapshots = new Map<string, Snapshot>();

  /** Gives whether the checkout has an origin to be known by. */
  add(folder: string): boolean {
    const origin = addressOfCheckout(folder);
    if (origin && !this.folders.has(keyOf(origin))) this.folders.set(keyOf(origin), folder);
    return origin !== undefined;
  }

  get checkouts(): string[] {
    return [...this.folders.values()];
  }

  /** For a scan of the repository at `top`. */
  resolverFor(top: string): (request: ModuleRequest) => RemoteModule | undefined {
    if (this.folders.size === 0) return () => undefined;
    const own = isCheckout(top) ? addressOfCheckout(top) : undefined;
    return ({ source: text, onOwnHost }) => {
      const source = parseModuleSource(text);
      if (source.kind !== 'git') return undefined;
      const named = addressOf(source);
      const folder = this.folders.get(keyOf(onOwnHost && own ? besides(own, named) : named));
      const snapshot = folder === undefined ? undefined : this.open(folder, source.ref);
      const id = `${source.host}/${source.repository}${source.ref ? `@${source.ref}` : ''}`;
      return snapshot && { id, snapshot, folder: source.subfolder || '.' };
    };
  }

  private open(folder: string, ref: string | undefined): Snapshot | undefined {
    const key = `${ref ?? ''} ${folder}`;
    if (!this.commits.has(key)) {
      this.commits.set(key, commitNamed(folder, namesOf(ref)));
      if (!this.commits.get(key)) {
        warn(
          `${folder} lacks ${ref ?? 'a commit'}, so it is not read: run \`git fetch --tags\` there`,
        );
      }
    }
    const commit = this.commits.get(key);
    if (commit && !this.snapshots.has(commit))
      this.snapshots.set(commit, snapshotAt(folder, commit));
    return commit === undefined ? undefined : this.snapshots.get(commit);
  }
}

/** Each of `folders` is a checkout, or holds some. */
export function siblingsIn(folders: readonly string[] = []): SiblingCheckouts {
  const siblings = new SiblingCheckouts();
  for (const given of folders) {
    const checkouts = checkoutsIn(realPathOf(given));
    if (checkouts.length === 0) {
      throw new UsageError(`--with ${given} is not the top of a git checkout, and holds none`);
    }
    if (checkouts.filter(folder => siblings.add(folder)).length === 0) {
      throw new UsageError(
        `--with ${given} has no \`origin\` on a Git host, so no module source can match it: add one with \`git remote add origin URL\``,
      );
    }
  }
  return siblings;
}

export function checkoutsIn(folder: string): string[] {
  if (isCheckout(folder)) return [folder];
  try {
    const children = readdirSync(folder).sort();
    return children.map(name => join(folder, name)).filter(isCheckout);
  } catch (error) {
    throw fileError('read', folder, error);
  }
}

/** What a fresh clone would find, as Terraform makes one: the origin's branch before the local one. */
function namesOf(ref: string | undefined): string[] {
  if (ref === undefined || ref === 'HEAD') return ['refs/remotes/origin/HEAD', 'HEAD'];
  // Git's syntax for revisions, such as `main~3` or `:/text`, names no ref.
  if (/[\s~^:?*[\\\p{Cc}]|@\{|\.\./u.test(ref)) return [];
  const folders = ['refs/tags/', 'refs/remotes/origin/', 'refs/heads/', 'refs/', 'refs/remotes/'];
  const isWhole = /^(refs\/|[\da-f]{7,64}$)/.test(ref);
  return [...folders.map(each => each + ref), ...(isWhole ? [ref] : [])];
}

function addressOfCheckout(folder: string): Address | undefined {
  const origin = originOf(folder);
  const source = origin === undefined ? undefined : parseModuleSource(`git::${origin}`);
  return source?.kind === 'git' ? addressOf(source) : undefined;
}

/** A host serves https and ssh on different ports, and Bitbucket Server puts `scm/` before https paths. */
function addressOf({ host, repository }: { host: string; repository: string }): Address {
  const path = repository.toLowerCase().replace(/^scm\/(?=[^/]+\/[^/]+$)/, '');
  return { host: host.replace(/:\d+$/, ''), path };
}

/** A pipeline names no host. On Azure DevOps, `-` stands for its own organisation or project. */
function besides(own: Address, { path }: Address): Address {
  const ownSteps = own.path.split('/');
  const steps = path.split('/').map((step, index) => (step === '-' ? ownSteps[index] : step));
  return { host: own.host, path: steps.join('/') };
}

function keyOf({ host, path }: Address): string {
  return `${host}/${path}`;
}
