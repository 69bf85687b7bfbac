import { areAllSet } from '../connections/variants';
import { removeEntries } from '../edits/layout';
import { emptyCertificateIn } from '../lookups/aksCredentials';
import { signsInAsAnother } from './execIdentityMismatch';
import type { Rule } from './rule';
import { atProvider, eachConnection } from './rule';
import { providerPatch } from './shared/patches';

const patch = providerPatch(({ connection, model, argument }) => {
  const { commands } = model.runner;
  // Where `exec` can be off, cannot run or has another identity, only the other credential is known to work.
  const canRelyOnExec =
    argument('exec')?.block?.type !== 'dynamic' &&
    !signsInAsAnother(connection, model) &&
    connection.variants.every(({ set }) => set.exec) &&
    connection.execs.every(({ program = '' }) => commands?.has(program) ?? true);
  const names = ['token', 'client_certificate', 'client_key'];
  return canRelyOnExec ? [removeEntries(names.flatMap(name => argument(name) ?? []))] : [];
});

export const conflictingAuth: Rule = {
  id: 'conflicting-auth',
  severity: 'warning',
  when: 'always',
  patch,
  check: eachConnection((connection, model) => {
    const set = connection.certain.find(
      variant =>
        areAllSet(variant.set.exec, variant.set.token ?? variant.set.client_certificate) &&
        (variant.set.token || !emptyCertificateIn(variant, connection, model)),
    )?.set;
    if (!set) return undefined;
    const argument = set.token ? 'token' : 'client_certificate';
    return {
      ...atProvider(connection, argument),
      message: `\`${connection.configuration.address}\` has both \`exec\` and \`${argument}\`. The provider sends the ${set.token ? 'token' : 'certificate'} without a warning, so \`exec\` neither renews the credential nor decides the identity.`,
      trace: connection.traceOf(argument, set[argument]?.from),
      advice: `Remove ${set.token ? '`token`' : '`client_certificate` and `client_key`'}, so that \`exec\` is used; or remove \`exec\`.`,
    };
  }),
};
