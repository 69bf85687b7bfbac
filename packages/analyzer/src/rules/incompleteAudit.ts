import type { Doubt, Place } from '../expressions/provenance';
import { addTo } from '../groupBy';
import type { Root } from '../workspace/loadRoot';
import { addressOf } from '../workspace/moduleTree';
import type { UnreadCall } from '../workspace/unreadModules';
import { unreadCallsOf } from '../workspace/unreadModules';
import type { RuleDraft } from '.';

const common = { rule: 'incomplete-audit', when: 'always', trace: [] } as const;

const limits = new Set(['too-complex', 'too-deep', 'too-many-modules', 'too-many-runs']);
/** Other faults, such as a value that cannot be worked out, leave the root's files read. */
const unreadable = new Set([
  ...limits,
  ...['syntax-error', 'merge-conflict', 'unreadable-file', 'encrypted-file', 'link-not-followed'],
  ...[
    'stack-not-generated',
    'include-not-found',
    'invalid-settings',
    'module-cycle',
    'internal-error',
  ],
]);

function adviceFor({ code }: Doubt): string {
  if (limits.has(code))
    return 'Split the root or the file. If it is generated and never applied, add it to `exclude`.';
  if (code === 'stack-not-generated')
    return 'Correct the block, so that `terragrunt stack generate` can make it from committed files.';
  if (code === 'internal-error') return 'Report this as a fault of kube-provider-audit.';
  return code === 'invalid-settings'
    ? "Mend the settings file. The scan's diagnostics name each key at fault."
    : 'Mend the file, so that `terraform validate` accepts it. If the folder is never applied as it is, add it to `exclude`.';
}

/** One error for each of the root's own files that could not be read, and for each limit. */
function unreadFiles(
  { top }: Pick<Root, 'top'>,
  faults: readonly Doubt[],
  fallback: Place,
): RuleDraft[] {
  const drafts = new Map<string, RuleDraft>();
  for (const fault of faults.filter(
    ({ code, place }) => unreadable.has(code) && !place?.source.module,
  )) {
    const place = fault.place ?? fallback;
    const { file } = place.source.locate(place);
    const cause = limits.has(fault.code) ? fault.code : file;
    if (drafts.has(cause)) continue;
    drafts.set(cause, {
      ...common,
      severity: 'error',
      address: 'terraform',
      module: top,
      place,
      block: place,
      affects: [],
      cause,
      message: `This root was not audited in full: ${fault.reason.replace(/[.?]$/, '')}. A fault in it can go unreported.`,
      advice: adviceFor(fault),
    });
  }
  return [...drafts.values()];
}

/** A local module that is missing has nothing to fetch, so its path tells it from others. */
function originOf({ doubt, source }: UnreadCall): string {
  return doubt.code === 'module-out-of-reach' ? source : doubt.reason;
}

function atCall(call: UnreadCall) {
  const { node, doubt } = call;
  const place = doubt.place!;
  return {
    ...common,
    address: addressOf(node) || 'terraform.source',
    module: node.parent ?? node,
    place,
    block: node.call ?? place,
    sharedAnywhere: originOf(call),
    advice:
      doubt.code === 'module-out-of-reach'
        ? "Give the scan the module's files: run `terraform init` first, or pass a checkout of it with `--with FOLDER`. In Backstage, its host needs an integration."
        : 'Correct the `source`, or commit the module. If a script fetches it, run that before the scan.',
  };
}

/** `dependents` gives the provider configurations whose connection rests on a call. */
function unreadModules(
  root: Root,
  dependents: (call: UnreadCall) => readonly string[],
): RuleDraft[] {
  const drafts: RuleDraft[] = [];
  const idle = new Map<string, UnreadCall[]>();
  for (const call of unreadCallsOf(root)) {
    const providers = dependents(call);
    if (providers.length > 0) {
      const names = providers
        .slice(0, 3)
        .map(address => `\`${address}\``)
        .join(', ');
      const message = `Nothing can be said of the cluster of ${names}: ${call.doubt.reason}.`;
      drafts.push({ ...atCall(call), severity: 'warning', affects: providers, message });
    } else if (call.mayHoldProviders) {
      addTo(idle, originOf(call), call);
    }
  }
  for (const calls of idle.values()) {
    const others =
      calls.length > 1 ? ` The same holds for ${calls.length - 1} more of its kind.` : '';
    drafts.push({
      ...atCall(calls[0]),
      severity: 'info',
      affects: calls.flatMap(({ node }) => addressOf(node) || []),
      message: `A module was not read, and may hold a Kubernetes provider: ${calls[0].doubt.reason}.${others}`,
    });
  }
  return drafts;
}

/** A remote module's file that did not parse is not the root's to mend, so it is shown at the call. */
function brokenModules({ nodes }: Root, faults: readonly Doubt[]): RuleDraft[] {
  const remote = faults.filter(({ code, place }) => unreadable.has(code) && place?.source.module);
  return nodes.flatMap(node => {
    const fault = remote.find(
      each =>
        node.module.faults.includes(each) ||
        node.module.files.some(file => file.source === each.place!.source),
    );
    if (!fault) return [];
    const call = {
      node,
      doubt: fault,
      source: fault.place!.source.module!,
      mayHoldProviders: true,
    };
    const message = `A module was not read in full: ${fault.reason.replace(/\.$/, '')}.`;
    const advice = 'Use a release of the module that `terraform validate` accepts.';
    return {
      ...atCall(call),
      module: node,
      severity: 'warning' as const,
      affects: [],
      message,
      advice,
    };
  });
}

/** It needs no evaluation, since it also speaks of roots that could not be evaluated. */
export function incompleteAudit(
  root: Root,
  faults: readonly Doubt[],
  fallback: Place,
  dependents: (call: UnreadCall) => readonly string[],
): RuleDraft[] {
  return [
    ...unreadFiles(root, faults, fallback),
    ...brokenModules(root, faults),
    ...unreadModules(root, dependents),
  ];
}
