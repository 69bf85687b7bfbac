import type { Run as ReportedRun, Unread } from '@kube-provider-audit/report';
import type { Model } from '../model';
import type { Doubt } from '../expressions/provenance';
import type { Run } from '../runs/Run';
import { runSources } from '../runs/sources';
import type { Root } from '../workspace/loadRoot';
import { addressOf } from '../workspace/moduleTree';
import type { UnreadCall } from '../workspace/unreadModules';

/** The root's faults, and each call of a module whose code we lack. */
export function unreadOf(
  { folder: root, nodes }: Root,
  faults: readonly Doubt[],
  toFetch: readonly (UnreadCall & { needed: boolean })[],
): Unread[] {
  const sources = new Map(toFetch.map(({ node, source, needed }) => [node, { source, needed }]));
  const modules = nodes.flatMap((node): Unread[] => {
    if (node.located.kind === 'source') return [];
    const { code } = node.located.doubt;
    const module = addressOf(node);
    const call = node.parent ? { module, id: module } : { id: 'source' };
    return [{ code, root, ...call, ...sources.get(node) }];
  });
  return [...faults.map(({ code }) => ({ code, root })), ...modules];
}

export function unreadBehindProviders({ connections, graph }: Model): Unread[] {
  const root = graph.root.folder;
  return connections.flatMap(({ configuration: { address: provider }, doubts }) =>
    doubts.map(({ code }) => ({ code, root, provider, id: `${provider} ${code}` })),
  );
}

/** A pipeline that was not read may run the root in ways that we have not judged. */
export function unreadOfRuns(runs: readonly Run[]): Unread[] {
  const root = runs[0].root.folder;
  const doubts = new Set(runs.flatMap(run => run.doubts));
  return [...doubts].map(({ code, place }) => ({
    code,
    root,
    id: `${code} ${place?.source.path}`,
  }));
}

/** A job that is swapped for one of these takes its runs along, whatever the name says. */
export function unreadPassedOver(names: readonly string[], root: string): Unread[] {
  const code = 'pipeline-out-of-reach';
  return [...new Set(names)].map(name => ({
    code,
    root,
    below: true,
    onlyLostRuns: true,
    id: `${code} ${name}`,
  }));
}

export function pipelinesOf(runs: readonly ReportedRun[]): string[] {
  return runSources
    .filter(({ kind, name }) => kind === 'pipeline' && runs.some(({ source }) => source === name))
    .map(({ name }) => name);
}
