import { recently } from '../recently';
import { harmlessText } from '../redaction/harmlessText';

/**
 * Where a module's `source` leads. `display` is the source without its credentials, and
 * `subfolder` is the module's folder in its package, empty at the top.
 *
 * @public
 */
export type ModuleSource = { display: string } & (
  | {
      kind: 'local';
      /** As written, but with `/`. */
      path: string;
    }
  | {
      kind: 'registry';
      /** Absent for the public registries of Terraform and OpenTofu. */
      host?: string;
      /** `namespace/name/provider`, in lower case. */
      name: string;
      subfolder: string;
      /** Only Terragrunt's `tfr://` form holds one. */
      version?: string;
    }
  | {
      kind: 'git';
      /** The host of the repository's web pages, in lower case. It keeps an HTTP port, but no SSH one. */
      host: string;
      /** Its path without `.git`; on Azure DevOps `organisation/project/_git/name`. */
      repository: string;
      subfolder: string;
      ref?: string;
    }
  | { kind: 'other' }
);

interface Parts {
  /** What stands before `::`. */
  getter?: string;
  scheme?: string;
  /** The host and the path, without user, subfolder or query. */
  address: string;
  hasUser: boolean;
  subfolder: string;
  query: URLSearchParams;
  display: string;
}

const maxSourceLength = 4096;
const publicRegistries = new Set(['', 'registry.terraform.io', 'registry.opentofu.org']);
/** Terraform takes these for Git without being told. */
const shorthandHosts = new Set(['github.com', 'bitbucket.org']);
/** Any other parameter may be a key, a token or a signature. */
const harmlessParameters = new Set(['ref', 'depth', 'version', 'archive']);
const hostPattern = /^[a-z0-9][a-z0-9._-]*(:\d{1,5})?$/;
const registryName = /^[a-z0-9][\w-]*\/[a-z0-9][\w-]*\/[a-z0-9]+$/;

/** Its result is shared, and must not be changed. */
export const moduleSourceOf = recently(parse);

/** Reads the `source` of a module call or of a Terragrunt unit. It never throws. @public */
export function parseModuleSource(source: string): ModuleSource {
  return { ...moduleSourceOf(source) };
}

function parse(source: string): ModuleSource {
  if (source.length > maxSourceLength) {
    return { kind: 'other', display: `(a source of over ${maxSourceLength} characters)` };
  }
  const text = source.trim();
  if (/^\.\.?([/\\]|$)/.test(text)) {
    return { kind: 'local', path: text.replaceAll('\\', '/'), display: harmlessText(text) };
  }
  const parts = split(text);
  const other = { kind: 'other', display: parts.display } as const;
  if (parts.subfolder.split('/').includes('..')) return other;
  return registrySource(parts) ?? gitSource(parts) ?? other;
}

function split(text: string): Parts {
  const [prefix, getter, scheme] = /^(?:([a-z0-9]+)::)?(?:([a-z][a-z0-9+]*):\/\/)?/i.exec(text)!;
  const afterScheme = text.slice(prefix.length);
  const user = userOf(afterScheme);
  const [path, query] = cut(afterScheme.slice(user.length), '?');
  const [address, subfolder] = cut(path, '//');
  const shown = query.split('&').filter(pair => harmlessParameters.has(cut(pair, '=')[0]));
  const shownUser = user === 'git@' ? user : '';
  const harmless = harmlessText(text, 'address');
  const display = `${prefix}${shownUser}${path}${shown.length > 0 ? `?${shown.join('&')}` : ''}`;
  return {
    getter: getter?.toLowerCase(),
    scheme: scheme?.toLowerCase(),
    address,
    hasUser: user !== '',
    subfolder: normalise(subfolder),
    // A tag such as v1.0.0+build holds a real plus sign.
    query: new URLSearchParams(query.replaceAll('+', '%2B')),
    display: [path, ...shown].every(part => harmless.includes(part)) ? display : harmless,
  };
}

/** Everything up to the `@` before the host. A password that was not escaped may hold `/`, `?` or `@`. */
function userOf(text: string): string {
  const [authority] = cut(text, '/');
  const startsWithPassword = /^[^:@]*:(?!\d+$)/.test(authority);
  const searched = startsWithPassword ? text.split(/[?&](?:ref|sshkey)=/)[0] : authority;
  return text.slice(0, searched.lastIndexOf('@') + 1);
}

function cut(text: string, separator: string): [string, string] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + separator.length)];
}

function normalise(path: string): string {
  const kept: string[] = [];
  for (const segment of path.split(/[/\\]/)) {
    if (segment === '..' && kept.length > 0 && kept[kept.length - 1] !== '..') kept.pop();
    else if (segment !== '' && segment !== '.') kept.push(segment);
  }
  return kept.join('/');
}

function registrySource(parts: Parts): ModuleSource | undefined {
  const { getter, scheme, subfolder, display } = parts;
  if (getter || (scheme ? scheme !== 'tfr' : parts.hasUser)) return undefined;
  const address = parts.address.toLowerCase();
  const namesHost = scheme === 'tfr' || address.split('/').length === 4;
  const [host, name] = namesHost ? cut(address, '/') : ['', address];
  if (!registryName.test(name) || shorthandHosts.has(host)) return undefined;
  const isPublic = publicRegistries.has(host);
  if (!isPublic && !(hostPattern.test(host) && host.includes('.'))) return undefined;
  const version = parts.query.get('version');
  return {
    kind: 'registry',
    ...(isPublic ? {} : { host }),
    name,
    subfolder,
    ...(version ? { version } : {}),
    display,
  };
}

function gitSource(parts: Parts): ModuleSource | undefined {
  const remote = remoteOf(parts);
  if (!remote) return undefined;
  const { host, path } = onTheWeb(remote.host.toLowerCase(), remote.path);
  const segments = path.split('/').filter(segment => segment !== '');
  // github.com/owner/name/folder needs no double slash.
  const inside = shorthandHosts.has(host) && !parts.scheme ? segments.splice(2) : [];
  const repository = segments.join('/').replace(/\.git$/, '');
  const climbs = [...segments, ...inside].some(segment => /^(\.|%2e){1,2}$|[\\#]/i.test(segment));
  if (!hostPattern.test(host) || repository === '' || climbs) return undefined;
  const ref = parts.query.get('ref');
  return {
    kind: 'git',
    host,
    repository,
    subfolder: normalise([...inside, parts.subfolder].join('/')),
    ...(ref ? { ref } : {}),
    display: parts.display,
  };
}

function remoteOf(parts: Parts): { host: string; path: string } | undefined {
  const { getter, scheme, address } = parts;
  if (getter && getter !== 'git') return undefined;
  const [authority, path] = cut(address, '/');
  if (scheme === 'http' || scheme === 'https') {
    return getter ? { host: authority, path } : undefined;
  }
  if (scheme && !['ssh', 'git', 'git+ssh'].includes(scheme)) return undefined;
  const [host, afterColon] = cut(authority, ':');
  if (scheme && /^\d*$/.test(afterColon)) return { host, path };
  if (authority.includes(':') && (parts.hasUser || getter)) {
    return { host, path: `${afterColon}/${path}` };
  }
  const isShorthand = shorthandHosts.has(authority.toLowerCase()) || authority === 'gitlab.com';
  return (isShorthand || getter) && path.includes('/') ? { host: authority, path } : undefined;
}

/** Some hosts serve SSH under another name and path than their pages. */
function onTheWeb(host: string, path: string): { host: string; path: string } {
  if (host === 'ssh.github.com') return { host: 'github.com', path };
  if (host === 'altssh.gitlab.com') return { host: 'gitlab.com', path };
  if (host === 'altssh.bitbucket.org') return { host: 'bitbucket.org', path };
  if (host === 'ssh.dev.azure.com' || host === 'vs-ssh.visualstudio.com') {
    return { host: 'dev.azure.com', path: path.replace(/^v3\/([^/]+\/[^/]+)\//, '$1/_git/') };
  }
  if (host.endsWith('.visualstudio.com')) {
    const project = path.replace(/^DefaultCollection\//i, '');
    return { host: 'dev.azure.com', path: `${cut(host, '.')[0]}/${project}` };
  }
  return { host, path };
}
