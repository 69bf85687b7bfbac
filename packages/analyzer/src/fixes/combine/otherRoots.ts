import type { Finding, Provider, Report } from '@kube-provider-audit/report';
import { addTo } from '../../groupBy';
import { folderOf } from '../../paths';
import { pinningRules, sideEffects } from '../Outcome';
import { changesOf } from './Patch';

// A scan tries each patch in its finding's own root. These checks speak for the other callers.

function placeOf({ rule, location: { file, line, column } }: Finding): string {
  return `${rule} ${line}:${column} ${file}`;
}

/** What the patch does to the module that the finding lies in. The lines around an edit can differ by root. */
function editOfModule({ fix, location }: Finding): string {
  return (fix.patch ? changesOf(fix.patch) : [])
    .filter(({ path }) => folderOf(path) === folderOf(location.file))
    .flatMap(({ hunks }) => hunks.flatMap(({ lines }) => lines.filter(line => /^[+-]/.test(line))))
    .join('\n');
}

/**
 * Gives a root that has the same finding in a shared module and cannot take the same edit, as when
 * it runs an older Terraform.
 */
export function objectors(findings: readonly Finding[]): (finding: Finding) => string | undefined {
  const places = new Map<string, Map<string, Finding[]>>();
  for (const finding of findings) {
    const byRoot = places.get(placeOf(finding)) ?? new Map<string, Finding[]>();
    places.set(placeOf(finding), byRoot);
    addTo(byRoot, finding.root, finding);
  }
  return finding => {
    const byRoot = places.get(placeOf(finding))!;
    const edit = byRoot.size > 1 && editOfModule(finding);
    if (!edit) return undefined;
    return [...byRoot].find(([, own]) => !own.some(each => editOfModule(each) === edit))?.[0];
  };
}

/** Each thing that a patch must not bring, with the root that has it. */
function faultsOf({ findings, providers, diagnostics }: Report): Map<string, string> {
  const faults = new Map<string, string>();
  const add = (root: string, ...words: string[]) => faults.set([root, ...words].join(' '), root);
  for (const { root, rule, severity, address } of findings) {
    if (severity === 'error' || sideEffects.has(rule)) add(root, rule, address);
  }
  for (const { root, verdict, address } of providers) {
    if (verdict === 'unverified') add(root, verdict, address);
  }
  for (const { root = '.', code, location } of diagnostics) add(root, code, location?.file ?? '');
  return faults;
}

/** A root that would be pinned by a patch for others, as through a link to their file. */
export function pinnedUnasked(
  before: Report,
  after: Report,
  meant: readonly Finding[],
): string | undefined {
  const keyOf = ({ root, address, connection }: Provider) =>
    `${root} ${address} ${connection.context}`;
  const known = new Set(before.providers.map(keyOf));
  const roots = new Set(meant.map(({ root }) => root));
  return after.providers.find(
    each =>
      each.connection.context !== undefined && !roots.has(each.root) && !known.has(keyOf(each)),
  )?.root;
}

/** A root that is worse off than it was. */
export function harmedRoot(
  before: Report,
  after: Report,
  meant: readonly Finding[],
): string | undefined {
  const known = faultsOf(before);
  const pinned = new Set(meant.flatMap(({ rule, root }) => (pinningRules.has(rule) ? root : [])));
  const findings = after.findings.filter(
    ({ rule, root }) => rule !== 'missing-dependency' || !pinned.has(root),
  );
  return [...faultsOf({ ...after, findings })].find(([fault]) => !known.has(fault))?.[1];
}
