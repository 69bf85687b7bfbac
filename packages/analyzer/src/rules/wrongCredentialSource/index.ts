import type { MisplacedValue } from '../../access/misplacedValues';
import { misplacedValuesIn } from '../../access/misplacedValues';
import { strayUsersOf } from '../../access/strayUsers';
import type { Connection } from '../../connections/connection';
import { isIdle, variantsLackingContext } from '../../connections/connection';
import type { Edit } from '../../edits/edit';
import { replace, textOf } from '../../edits/edit';
import { unwrapped } from '../../edits/entries';
import { removeEntries } from '../../edits/layout';
import { plainTextOf, show } from '../../expressions/show';
import type { Model } from '../../model';
import type { Draft, Rule } from '../rule';
import { atProvider, atResource, eachConnection, stepAt } from '../rule';
import type { ProviderSubject } from '../shared/patches';
import { providerPatch } from '../shared/patches';
import { wordsFor } from './words';

/** How a string is written, and how it should be. */
const mendedStarts = new Map<MisplacedValue['kind'], [string, string]>([
  ['two-schemes', ['"https://', '"']],
  ['plain-http', ['"http://', '"https://']],
  ['shell-variable', ['"$HOME/', '"~/']],
]);

function editsFor(found: MisplacedValue, { argument }: ProviderSubject): Edit[] {
  const entry = argument(found.argument);
  const value = entry?.value && unwrapped(entry.value);
  if (!entry || !value) return [];
  if (found.kind === 'dns-endpoint') return removeEntries([entry]);
  if (found.kind === 'path')
    return [{ ...replace(value, `file(${textOf(value)})`), quotes: [value] }];
  if (found.kind === 'swapped') {
    const other = argument(found.madeFor)?.value;
    return other
      ? [
          { ...replace(entry.value!, textOf(other)), quotes: [other] },
          { ...replace(other, textOf(entry.value!)), quotes: [entry.value!] },
        ]
      : [];
  }
  const { source, expression } = value;
  const start = mendedStarts.get(found.kind);
  if (start && textOf(value).startsWith(start[0]))
    return [replace({ source, start: value.start, end: value.start + start[0].length }, start[1])];
  const needless =
    found.kind === 'decoded-token' ? 'base64decode' : found.argument === 'config_path' && 'file';
  if (expression.kind !== 'call' || expression.name !== needless) return [];
  const [path] = expression.args;
  return [
    replace({ source, start: expression.start, end: path.start }, ''),
    replace({ source, start: path.end, end: expression.end }, ''),
  ];
}

export const wrongCredentialSource: Rule = {
  id: 'wrong-credential-source',
  severity: 'error',
  when: 'always',
  patch: providerPatch(subject => {
    const all = subject.connection.variants.map(variant => misplacedValuesIn(variant)[0]);
    return all.every(each => each?.kind === all[0]?.kind) && all[0]
      ? [editsFor(all[0], subject)]
      : [];
  }),
  check: eachConnection((connection, model) => {
    for (const variant of connection.certain) {
      const [found] = misplacedValuesIn(variant);
      if (!found) continue;
      const [fault, advice, symptoms] = wordsFor(found);
      const subject = atProvider(connection, found.argument);
      const lookups = found.kind === 'not-a-name' ? found.lookups : [];
      return {
        ...subject,
        affects: [...lookups.map(({ address }) => address), ...subject.affects],
        ...(isIdle(connection) ? { severity: 'warning' } : {}),
        cause: found.kind,
        message: `The \`${found.argument}\` of \`${connection.configuration.address}\` ${fault}.`,
        trace: connection.traceOf(found.argument, variant.set[found.argument]?.from),
        advice,
        symptoms,
      };
    }
    return ofMissingContext(connection, model) ?? ofSiblingCluster(connection, model);
  }),
};

function ofMissingContext(connection: Connection, model: Model): Draft | undefined {
  const variant = variantsLackingContext(connection, model)[0];
  if (!variant) return undefined;
  const { set, kubeconfig } = variant;
  return {
    ...atProvider(connection, 'config_context'),
    ...(isIdle(connection) ? { severity: 'warning' } : {}),
    cause: 'missing-context',
    errorNames: [plainTextOf(set.config_context!)],
    symptoms: ['context-missing', 'localhost-refused', 'no-configuration', 'no-client-config'],
    message: `The \`config_context\` of \`${connection.configuration.address}\` is ${show(set.config_context!)}, but the committed kubeconfig ${show(kubeconfig!.path!)} has no such context. The provider gets no cluster.`,
    trace: connection.traceOf('config_context', set.config_context!.from),
    advice:
      "Name one of the file's `contexts`, or add this one to it. If the pipeline writes the file anew, remove it from the repository.",
  };
}

function ofSiblingCluster(connection: Connection, model: Model): Draft[] {
  const { address, type } = connection.configuration;
  return strayUsersOf(connection, model).map(({ user, own, reached }) => ({
    ...atResource(user),
    provider: address,
    cause: 'sibling-cluster',
    sharedCause: own.address,
    wrongCluster: true,
    symptoms: ['already-exists'],
    message: `\`${user.address}\` waits for its module's cluster, \`${own.address}\`, but gets \`${address}\`, whose host is that of \`${reached.address}\`. It is written to that other cluster.`,
    trace: [stepAt(user, `uses \`${address}\``), ...connection.traceOf('host')],
    advice: `Give each cluster a provider block with an \`alias\`, and pass it in its module's call: \`providers = { ${type} = ${type}.ALIAS }\`.`,
  }));
}
