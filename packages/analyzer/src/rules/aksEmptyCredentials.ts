import { isIdle } from '../connections/connection';
import { argumentPlace } from '../graph/argumentPlace';
import { emptyCertificateIn } from '../lookups/aksCredentials';
import type { Rule } from './rule';
import { atProvider, eachConnection, stepAt } from './rule';

export const aksEmptyCredentials: Rule = {
  id: 'aks-empty-credentials',
  severity: 'error',
  when: 'always',
  check: eachConnection((connection, model) => {
    for (const variant of connection.certain) {
      const empty = emptyCertificateIn(variant, connection, model);
      if (!empty) continue;
      const { argument, lead, cluster: resource, setting, state } = empty;
      const [attribute] = lead.origin.path;
      // `kube_config` still gives the host and the CA, so another credential beside it works.
      if (attribute === 'kube_config' && (variant.set.exec || variant.set.token)) continue;
      return {
        ...atProvider(connection, argument),
        severity: isIdle(connection) ? 'info' : 'error',
        errorNames: [attribute],
        message: `\`${connection.configuration.address}\` takes its ${argument === 'host' ? 'host' : 'client certificate'} from \`${attribute}\` of \`${resource.address}\`, which holds none with ${state}. The provider has no credential, and ${attribute === 'kube_config' ? 'every request is refused as Unauthorized' : 'the run fails'}.`,
        trace: [
          ...connection.traceOf(argument),
          ...lead.steps(),
          stepAt(resource, `has ${state}`, argumentPlace(resource.block, setting.split('.'))),
        ],
        advice:
          state === 'Entra ID off'
            ? 'Take the host and the certificates from `kube_config`, which holds them on a cluster without Entra ID.'
            : 'Take `host` and `cluster_ca_certificate` from `kube_config`, remove the client certificate and key, and sign in with an `exec` block that runs `kubelogin get-token` with a `--login` that suits the runner.',
      };
    }
    return undefined;
  }),
};
