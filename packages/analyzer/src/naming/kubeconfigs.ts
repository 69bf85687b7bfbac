import { valuesAt } from '../expressions/bodyValue';
import { decodeDocument } from '../expressions/functions/encodings';
import { stringOf } from '../expressions/inspect';
import { startingAt } from '../expressions/provenance';
import { noteQuote } from '../expressions/QuoteLog';
import { soleAt } from '../expressions/soleAt';
import { partsOf } from '../expressions/text';
import type { Single, Value } from '../expressions/value';
import { itemsOf, known } from '../expressions/value';
import { attributesIn } from '../graph/ResourceInstance';
import type { SourceFile } from '../hcl/SourceFile';
import { contextForms } from '../knowledge/clouds';
import { clusterTypeOf } from '../knowledge/clusters';
import { isHarmlessText } from '../redaction/harmlessText';
import { certainName, fillsOf, isUsableName, objectionTo } from './certainty';
import type { Names } from './Names';
import type { Target } from './Target';
import { nameOf, withoutName } from './Target';

const unknownPart = '\0';

/** A context that a cloud's CLI writes holds the name, even where the account before it is not known. */
function inCloudForm(context: Single, names: Names): Target | undefined {
  const text = partsOf(context)
    ?.map(part => (typeof part === 'string' ? part : (names.fill(part) ?? unknownPart)))
    .join('');
  for (const [kind, form] of contextForms) {
    const { name, ...parts } = form.exec(text ?? '')?.groups ?? {};
    if (name === undefined || !isUsableName(name)) continue;
    const scope = Object.entries(parts).filter(([, value]) => isUsableName(value));
    const target = { cluster: { kind, name, scope: Object.fromEntries(scope) } };
    for (const part of [name, ...Object.values(parts)])
      noteQuote(part, context.from, () => fillsOf(context, names.fill));
    const gap = objectionTo(context);
    return gap ? withoutName(target, gap) : target;
  }
  return undefined;
}

function nameInContext(context: string): string {
  return (
    [...contextForms].flatMap(([, form]) => form.exec(context)?.groups?.name ?? [])[0] ?? context
  );
}

/** The cluster that a context's name stands for, with no kubeconfig to say more. */
export function targetOfContext(context: Single, names: Names): Target {
  const inForm = inCloudForm(context, names);
  if (inForm) return inForm;
  const { text, gap, likely } = certainName(context, names.fill);
  const whole = context.kind === 'opaque' ? names.behind(context) : undefined;
  if (text === undefined) return whole ?? { gap, likelyName: likely && nameInContext(likely) };
  const owners = attributesIn(context.from).flatMap(({ instance }) =>
    clusterTypeOf(instance.resource.type) ? names.clusterOf(instance) : [],
  );
  const own = [whole, ...owners].find(each =>
    [nameOf(each), `${nameOf(each)}-admin`].includes(text),
  );
  return own ?? { cluster: { kind: 'context', name: text, scope: {} } };
}

/** Rancher serves each of its clusters under a path. */
const serverForm =
  /^(?:https?:\/\/)?([\w-]+(?:\.[\w-]+)*(?::\d+)?(?:\/k8s\/clusters\/[\w-]+)?)\/?$/;

/** The host of an API server's address, with a port other than 443. A tunnel's end says nothing of the cluster. */
export function serverOf(address = ''): string | undefined {
  const server = serverForm.exec(address)?.[1];
  const isOwn =
    server !== undefined &&
    !/^(127\.|0\.|localhost\b)/.test(server) &&
    isHarmlessText(address, 'address');
  return isOwn ? server.toLowerCase().replace(/:443$/, '') : undefined;
}

/** What a committed kubeconfig says of the context in force. */
export interface KubeconfigEntry {
  readonly target: Target;
  readonly user?: string;
}

function textOfFile(file: SourceFile): Single {
  const place = { source: file, start: 0, end: file.text.length };
  return known(file.text, startingAt({ kind: 'literal', place }));
}

function entriesIn(document: Value, list: string): Single[] {
  return valuesAt(document, [list])
    .flatMap(({ value }) => (value.kind === 'list' ? itemsOf(value) : []))
    .flatMap(entry => (entry.kind === 'fields' ? entry : []));
}

function entryNamed(document: Value, list: string, name: string | undefined): Single | undefined {
  return entriesIn(document, list).find(
    entry => name !== undefined && stringOf(soleAt(entry, 'name')) === name,
  );
}

/** The names of a kubeconfig's contexts, with undefined for one that stands for another text. */
export function contextsIn(file: SourceFile): (string | undefined)[] {
  return entriesIn(decodeDocument('yaml', textOfFile(file)), 'contexts')
    .map(entry => stringOf(soleAt(entry, 'name')))
    .map(name =>
      name && /^[a-z\d][\w.:/@-]*$/.test(name) && isUsableName(name) ? name : undefined,
    );
}

/** `context` and `cluster` are the provider's overrides. Undefined where the file has no such entry. */
export function entryIn(
  file: SourceFile,
  chosen: { readonly context?: string; readonly cluster?: string },
  names: Names,
): KubeconfigEntry | undefined {
  const whole = textOfFile(file);
  const { from } = whole;
  const document = decodeDocument('yaml', whole);
  const text = (value: Value | undefined, path: string) => stringOf(soleAt(value, path));
  const context = entryNamed(
    document,
    'contexts',
    chosen.context ?? text(document, 'current-context'),
  );
  const name = chosen.cluster ?? text(context, 'context.cluster');
  const entry = entryNamed(document, 'clusters', name);
  if (!entry) return undefined;
  const { cluster, ...target } = targetOfContext(known(name!, from), names);
  // Every k3s calls its cluster `default`, and every kubeadm `kubernetes`.
  const server = serverOf(text(entry, 'cluster.server'));
  noteQuote(server, from);
  const isPlain = cluster?.kind === 'context' && server !== undefined;
  return {
    target: { ...target, cluster: isPlain ? { ...cluster, scope: { server } } : cluster },
    user: certainName(soleAt(context, 'context.user')).text,
  };
}
