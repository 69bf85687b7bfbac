import { environmentsOfRun, isOtherThanProduction } from '@kube-provider-audit/report';
import type { Target } from '../naming/Target';
import { nameOf } from '../naming/Target';
import { isIdle } from '../connections/connection';
import { listOfNames } from '../planning/words';
import type { Run } from '../runs/Run';
import type { Draft, Rule } from './rule';
import { atProvider, eachConnection } from './rule';
import { traceToCluster } from './shared/clusters';
import { usersIn } from './shared/consequences';

export const protectedCluster: Rule = {
  id: 'protected-cluster',
  severity: 'error',
  when: 'always',
  check: eachConnection((connection, { protectedClusters, run }) =>
    protectedClusters.flatMap(({ name, protected: protection }): Draft | [] => {
      const { environments } = protection!;
      const isListed = (own: readonly string[]) => own.some(each => environments.includes(each));
      const always = connection.targets.some(target => reaches(target, name));
      const picked = always
        ? undefined
        : stagesPicking(connection.targets, name).find(each => !isListed([each]));
      if (isIdle(connection) || (always ? isListed(environmentsOf(run)) : !picked)) return [];
      const subject = picked ?? run.name ?? run.workspaceName;
      const allowed =
        environments.length > 0
          ? `only ${listOfNames(environments, 'or')} may reach`
          : 'no environment may reach';
      return {
        ...atProvider(connection),
        cause: name,
        wrongCluster: true,
        message: `${subject === undefined ? 'In a run that belongs to no listed environment' : `In \`${subject}\``}, \`${connection.configuration.address}\` reaches \`${name}\`, which ${allowed}. Requests for ${usersIn(connection)} go there.`,
        trace: traceToCluster(connection),
        advice: `Give this run its own cluster. If it is meant to reach \`${name}\`, ask those who keep the organisation's settings to list its environment under \`clusters\`.`,
      };
    }),
  ),
};

/** A doubt elsewhere in the block, or a `sensitive` mark, takes the name from the map but not the requests from the cluster. */
function reaches(target: Target, name: string): boolean {
  return [name, `${name}-admin`].includes(nameOf(target) ?? target.likelyName ?? '');
}

/** The values of an unknown workspace or input, such as `dev`, that pick the cluster from a map. */
function stagesPicking(targets: readonly Target[], name: string): string[] {
  return targets
    .flatMap(({ cases = [] }) => cases)
    .flatMap(({ cluster, given }) => (reaches({ cluster }, name) ? [...given.values()] : []))
    .filter(isOtherThanProduction);
}

function environmentsOf({ name, workspaceName: workspace, root }: Run): string[] {
  return environmentsOfRun({ root: root.folder, environment: name, workspace });
}
