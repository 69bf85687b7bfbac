import type { Exec } from '../connections/exec';
import { flagOf, kubeloginModeOf } from '../connections/exec';
import { stringOf } from '../expressions/inspect';
import { textWithGaps } from '../expressions/show';
import { isKubelogin } from '../knowledge/execPrograms';
import type { Rule } from './rule';
import { atProvider, eachConnection } from './rule';

export const execInteractiveLogin: Rule = {
  id: 'exec-interactive-login',
  severity: 'warning',
  when: 'environment',
  check: eachConnection(connection => {
    // Code that picks a login on one branch leaves it to the runner's `AAD_LOGIN_METHOD` on another.
    const faults = connection.execs.map(faultOf);
    const [fault] = faults;
    if (!fault || faults.includes(undefined)) return undefined;
    return {
      ...atProvider(connection, 'exec.args'),
      message: `\`${connection.configuration.address}\` runs kubelogin ${fault}. In a pipeline nobody sees the prompt, so the run hangs until it times out.`,
      advice:
        'Add a login that needs no person: `--login` with `workloadidentity`, `azurecli`, `msi` or `spn` for Entra ID, or `--grant-type client-credentials` for OIDC. Pass any secret through `env`. If the pipeline sets `AAD_LOGIN_METHOD` itself, waive this.',
    };
  }),
};

function faultOf(exec: Exec): string | undefined {
  const words = exec.args.map(stringOf);
  if (!isKubelogin(exec.program, words[0]) || !words.includes('get-token')) return undefined;
  const isOidc = exec.args.some(arg => /^(--)?oidc-/.test(textWithGaps(arg)));
  const mode = isOidc
    ? (flagOf(exec, '--grant-type') ?? flagOf(exec, '--username'))
    : kubeloginModeOf(exec);
  if (!mode)
    return exec.open
      ? undefined
      : `with no login mode, so it waits for ${isOidc ? 'a browser' : 'a device code'}`;
  const name = stringOf(mode) ?? '';
  return /^(devicecode|interactive|auto|authcode(-keyboard)?|device-code)$/.test(name)
    ? `with the \`${name}\` login${!isOidc && mode !== flagOf(exec, '--login', '-l') && flagOf(exec, '--login', '-l') ? ' that `AAD_LOGIN_METHOD` sets over its `--login`' : ''}, which waits for a person`
    : undefined;
}
