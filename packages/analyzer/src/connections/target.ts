import type { Evaluation } from '../evaluation';
import { stringOf } from '../expressions/inspect';
import type { Doubt } from '../expressions/provenance';
import { fileOf, noteQuote } from '../expressions/QuoteLog';
import { partsOf } from '../expressions/text';
import type { Single } from '../expressions/value';
import { attributesIn } from '../graph/ResourceInstance';
import { stockContexts } from '../knowledge/clouds';
import { clusterTypeOf, credentialTypes } from '../knowledge/clusters';
import { gapIn, isUsableName, objectionTo } from '../naming/certainty';
import { serverOf, targetOfContext } from '../naming/kubeconfigs';
import type { Target } from '../naming/Target';
import { commonTarget, nameOf, targetAmong, withoutName } from '../naming/Target';
import { checkoutPath, resolve } from '../paths';
import { isHarmlessText } from '../redaction/harmlessText';
import type { ClusterSelection } from '../shell/invocation';
import type { Connection } from './connection';
import { execsOf } from './exec';
import { committedEntryOf, lacksCommittedContext, selectionsFor } from './kubeconfigInForce';
import { targetOfExec } from './plugins';
import type { Variant } from './variants';
import { usualVariants } from './variants';

type Facts = Pick<Connection, 'variants' | 'doubts' | 'causes' | 'generated'>;

/** A token that is made for one cluster works on no other. */
function targetOfCredential(
  variant: Variant,
  { names, variables }: Evaluation,
): Target | undefined {
  const { token } = variant.set;
  const targets = token
    ? attributesIn(token.from).flatMap(({ instance }) =>
        credentialTypes.has(instance.resource.type) ? names.clusterOf(instance) : [],
      )
    : execsOf([variant], variables).map(exec => targetOfExec(exec, names));
  return targets.length > 0 && targets.every(Boolean)
    ? commonTarget(targets as Target[])
    : undefined;
}

/** An address is no name, but another address is another cluster. */
function byAddress(host: Single): Target {
  if (host.kind !== 'known') return { gap: gapIn(host) };
  const server = objectionTo(host) ? undefined : serverOf(stringOf(host));
  noteQuote(server, host.from);
  return {
    gap: { kind: 'address' },
    cluster: server ? { kind: 'unknown', scope: { server } } : undefined,
  };
}

function byHost(variant: Variant, evaluation: Evaluation): Target {
  const host = variant.set.host!;
  const own = evaluation.names.behind(host);
  if (nameOf(own) !== undefined) return own!;
  const signedIn = targetOfCredential(variant, evaluation);
  // An endpoint that is known to be one of several, or of another cloud, is not overruled by a token.
  const fits =
    own?.gap?.kind !== 'several' &&
    own?.gap?.kind !== 'imported' &&
    (!own?.cluster || own.cluster.kind === signedIn?.cluster?.kind);
  if (signedIn?.cluster && nameOf(signedIn) !== undefined && fits) {
    const scope = { ...signedIn.cluster.scope, ...own?.cluster?.scope };
    return { cluster: { ...signedIn.cluster, scope } };
  }
  return own ?? signedIn ?? byAddress(host);
}

function bySelection({ cluster, likelyName, place }: ClusterSelection): Target {
  const { name, ...rest } = cluster;
  for (const text of [name, ...Object.values(rest.scope)]) noteQuote(text, [fileOf(place)]);
  if (name === undefined) return { cluster: rest, gap: { kind: 'selection' }, likelyName };
  return isUsableName(name) ? { cluster } : { cluster: rest, gap: { kind: 'placeholder' } };
}

/** A kubeconfig that a cluster writes itself, or that a file resource copies from one. */
function byWriter(
  { kubeconfig }: Variant,
  { generated }: Facts,
  { instances, names }: Evaluation,
): Target | undefined {
  if (!generated || generated.byProvisioner || kubeconfig?.others?.length) return undefined;
  const { writer } = generated;
  const named = generated.path
    ? attributesIn(generated.path.from).map(({ instance }) => instance)
    : [];
  const own = named.filter(({ resource }) => resource === writer);
  const targets = (own.length > 0 ? own : instances.of(writer).map(({ value }) => value)).flatMap(
    instance =>
      clusterTypeOf(writer.type)
        ? names.clusterOf(instance)
        : ['content', 'sensitive_content', 'content_base64']
            .flatMap(argument => instance.valuesOf(argument))
            .map(content => names.behind(content) ?? { gap: { kind: 'kubeconfig' as const } }),
  );
  const target = commonTarget(targets);
  return nameOf(target) !== undefined || target.through ? target : undefined;
}

function byKubeconfig(variant: Variant, facts: Facts, evaluation: Evaluation): Target {
  const { set, context, decidedBy } = variant;
  const { names } = evaluation;
  const byFile = facts.generated
    ? byWriter(variant, facts, evaluation)
    : committedEntryOf(variant, evaluation)?.target;
  if (byFile) return byFile;
  const selections = facts.generated ? [] : selectionsFor(variant, evaluation);
  if (decidedBy === 'context') {
    const pinned = set.config_context_cluster ?? context!;
    const { text } = names.textOf(pinned);
    const selection = selections.findLast(each => text !== undefined && each.context === text);
    return selection?.cluster.name === undefined
      ? targetOfContext(pinned, names)
      : bySelection(selection);
  }
  const current = selections.at(-1);
  return current
    ? bySelection(current)
    : { gap: { kind: decidedBy === 'kubeconfig' ? 'kubeconfig' : 'unpinned' } };
}

/** Of a file that is neither committed nor written by the run. Another file is then taken for another cluster. */
function pathOfKubeconfig(variant: Variant, evaluation: Evaluation): string | undefined {
  const { path, isDefault } = variant.kubeconfig ?? {};
  if (!path || isDefault || objectionTo(path)) return undefined;
  if (committedEntryOf(variant, evaluation) || selectionsFor(variant, evaluation).length > 0)
    return undefined;
  const text = partsOf(path)
    ?.map(part => (typeof part === 'string' ? part : '*'))
    .join('')
    .replace(`${checkoutPath}/${evaluation.graph.root.folder}/`, '')
    .replace(`${checkoutPath}/`, '');
  noteQuote(text, path.from);
  const steps = text?.split(/[/\\*~]+/).filter(step => !/^\.*$/.test(step));
  return steps?.length && steps.every(step => isHarmlessText(step.replace(/^[.-]/, '')))
    ? text
    : undefined;
}

/** A context that every k3s or kubeadm cluster has means another cluster in each file. */
function inKubeconfig(target: Target, file: string | undefined, folder: string): Target {
  const { kind, name = '', scope } = target.cluster ?? {};
  const isStock = kind === 'context' && stockContexts.has(name) && !scope?.server;
  if (!isStock || file === undefined || file.includes('*')) return target;
  const kubeconfig = /^[~/]/.test(file) ? file : (resolve(folder, file) ?? file);
  return { ...target, cluster: { kind, name, scope: { kubeconfig } } };
}

function targetOf(variant: Variant, facts: Facts, evaluation: Evaluation): Target {
  switch (variant.decidedBy) {
    case 'host':
      return byHost(variant, evaluation);
    case 'runner':
      return { gap: { kind: 'runner' } };
    case 'unneeded':
    case 'empty-host':
    case 'nothing':
      return { gap: { kind: 'unpinned' } };
    default: {
      if (!facts.generated && lacksCommittedContext(variant, evaluation))
        return { gap: { kind: 'missing-context' } };
      const kubeconfig = facts.generated ? undefined : pathOfKubeconfig(variant, evaluation);
      const target = byKubeconfig(variant, facts, evaluation);
      const file = variant.kubeconfig?.isDefault ? '~/.kube/config' : kubeconfig;
      return {
        ...inKubeconfig(target, file, evaluation.graph.root.folder),
        ...(kubeconfig && { kubeconfig }),
      };
    }
  }
}

/** The cluster of each instance of the block. `faults` kept us from reading all of the root. */
export function targetsOf(
  facts: Facts,
  evaluation: Evaluation,
  faults: readonly Doubt[],
): Target[] {
  const [doubt] = [...facts.doubts, ...faults];
  const instances = [...new Set(facts.variants.map(({ instance }) => instance))];
  return (instances.length > 0 ? instances : [0]).map(instance => {
    const usual = usualVariants({
      variants: facts.variants.filter(each => each.instance === instance),
    });
    // A host that is blank only while its cluster is switched off names no other one.
    const named = usual.filter(({ decidedBy }) => decidedBy !== 'empty-host');
    const variants = facts.causes.length > 0 && named.length > 0 ? named : usual;
    const target = targetAmong(
      variants.map(each => ({ given: each.given, target: targetOf(each, facts, evaluation) })),
    );
    return doubt || variants.some(({ guessed }) => guessed)
      ? withoutName(target, { kind: 'doubt', doubt })
      : target;
  });
}
