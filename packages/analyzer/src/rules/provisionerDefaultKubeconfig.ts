import { selectionsFor } from '../connections/kubeconfigInForce';
import { listOfNames } from '../planning/words';
import { pinProvisioner } from './pinning/pinProvisioner';
import type { Draft, Rule } from './rule';
import { atResource, stepAt } from './rule';
import { bareCallsIn } from './shared/bareCalls';

export const provisionerDefaultKubeconfig: Rule = {
  id: 'provisioner-default-kubeconfig',
  severity: 'warning',
  when: 'environment',
  patch: { pin: pinProvisioner },
  check(model) {
    const calls = bareCallsIn(model.provisioners());
    const selection =
      calls.length > 0
        ? selectionsFor({ kubeconfig: { isDefault: true } }, model).at(-1)
        : undefined;
    return [...new Set(calls.map(call => call.provisioner.resource))].map((resource): Draft => {
      const own = calls.filter(call => call.provisioner.resource === resource);
      const deleting = own.find(call => call.deletes);
      const { provisioner, name, contextFlag, inScript } = deleting ?? own[0];
      return {
        ...atResource(resource, provisioner.place),
        severity: deleting && !selection ? 'error' : 'warning',
        wrongCluster: true,
        sharedCause: 'no context',
        message: `A provisioner of \`${resource.address}\` runs ${listOfNames(own.map(call => call.name))} with no kubeconfig, context or server. It takes nothing from a provider block, so it ${deleting ? 'deletes from' : 'acts on'} whichever cluster is selected on the machine that runs Terraform.${selection ? ' This run selects one first, but a run by hand need not.' : ''}`,
        trace: [
          stepAt(resource, `runs \`${name}\` against the current context`, provisioner.place),
          ...(inScript
            ? [
                {
                  address: `${inScript.source.path}:${inScript.source.lineOf(inScript.start)}`,
                  place: inScript,
                  note: 'holds the call',
                },
              ]
            : []),
        ],
        advice: `Pass \`${contextFlag}\` or \`--kubeconfig\`, or set \`KUBECONFIG\` in the provisioner's \`environment\`.${own.some(call => call.provisioner.onDestroy) ? ' A destroy provisioner can read only `self`, so keep the value in `triggers`.' : ''} Better, manage the object with a resource.`,
      };
    });
  },
};
