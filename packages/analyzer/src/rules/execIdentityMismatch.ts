import type { CloudIdentity } from '../connections/cloudIdentity';
import { cloudIdentityOf, identityBesideState } from '../connections/cloudIdentity';
import type { Connection } from '../connections/connection';
import type { Exec } from '../connections/exec';
import { flagOf, variableOf } from '../connections/exec';
import { textOf } from '../edits/edit';
import { entryAt, isPortable } from '../edits/entries';
import { appendElements } from '../edits/layout';
import { identityOf, stringOf } from '../expressions/inspect';
import { show } from '../expressions/show';
import type { Single } from '../expressions/value';
import { roleFlags } from '../knowledge/clouds';
import { execProgramOf } from '../knowledge/execPrograms';
import { remoteStateTypes } from '../knowledge/resources';
import type { Model } from '../model';
import type { Rule } from './rule';
import { atProvider, eachConnection, stepAt } from './rule';
import { addVariable, quoting } from './shared/execArguments';
import { isExecOverruled } from './shared/overruledExec';
import { allOf, providerPatch } from './shared/patches';

interface Mismatch {
  readonly path: string;
  readonly noun: string;
  readonly remedy: string;
  /** `exec` names another identity, which may be what its author wants. */
  readonly isChosen?: boolean;
  /** The setting is a credential, which `exec` lacks altogether. */
  readonly isSecret?: boolean;
}

function cloudOf(connection: Connection, model: Model): CloudIdentity | undefined {
  const { cloud } = execProgramOf(connection.execs[0]?.program);
  if (!cloud) return undefined;
  return cloudIdentityOf(connection, model) ?? identityBesideState(connection, cloud, model);
}

const patch = providerPatch(subject => {
  const { connection, model, argument } = subject;
  const cloud = cloudOf(connection, model);
  const [exec, ...others] = connection.execs;
  if (cloud?.configuration.module !== connection.configuration.module || others.length > 0)
    return [];
  const { configuration } = cloud;
  const settingAt = (...path: string[]) => {
    const isStatic = entryAt(configuration, path[0])?.block?.type !== 'dynamic';
    const value = entryAt(configuration, ...path)?.value;
    return isStatic && cloud.setting(path.join('.')) && isPortable(value) ? value : undefined;
  };
  const { impersonation, roleFlag } = execProgramOf(exec.program);
  if (impersonation) {
    const account = settingAt(impersonation.argument);
    return account ? [addVariable(subject, impersonation.variable, account)] : [];
  }

  // An identity that `exec` already names was chosen, and which of the two is right is not ours to say.
  const hasProfile = flagOf(exec, '--profile') ?? variableOf(exec, 'AWS_PROFILE');
  const role = settingAt('assume_role', 'role_arn');
  const args = argument('exec', 'args')?.value;
  if (!args || flagOf(exec, ...roleFlags) || (hasProfile && !role)) return [];
  if (entryAt(configuration, 'assume_role', 'external_id')) return [];
  const profile = hasProfile ? undefined : settingAt('profile');
  return [
    allOf(
      ...(role ? [quoting(role, appendElements(args, [`"${roleFlag}", ${textOf(role)}`]))] : []),
      ...(profile ? [addVariable(subject, 'AWS_PROFILE', profile)] : []),
    ),
  ];
});

/** Whether `exec`, were it in use, would sign in as another than the cloud's provider does. */
export function signsInAsAnother(connection: Connection, model: Model): boolean {
  const cloud = cloudOf(connection, model);
  return cloud !== undefined && connection.execs.some(exec => mismatchOf(exec, cloud));
}

export const execIdentityMismatch: Rule = {
  id: 'exec-identity-mismatch',
  severity: 'warning',
  when: 'environment',
  patch,
  check: eachConnection((connection, model) => {
    if (isExecOverruled(connection)) return undefined;
    const execs = connection.execs.filter(exec => !exec.open);
    const cloud = execs.length > 0 ? cloudOf(connection, model) : undefined;
    const mismatches = cloud ? execs.map(exec => mismatchOf(exec, cloud)) : [];
    const [mismatch] = mismatches;
    if (!cloud || !mismatch || mismatches.includes(undefined)) return undefined;
    const { value, place } = cloud.setting(mismatch.path)!;
    const { configuration, cluster } = cloud;
    const as = mismatch.isSecret
      ? `with the ${mismatch.noun} in its block`
      : `as the ${mismatch.noun} ${show(value)}`;
    const reaches = remoteStateTypes.has(cluster.type)
      ? 'calls the cloud'
      : `reaches \`${cluster.address}\``;
    return {
      ...atProvider(connection, 'exec.args'),
      ...(mismatch.isChosen ? { severity: 'info' } : {}),
      ...(mismatch.isSecret ? { symptoms: ['exec-failed', 'unauthorized', 'forbidden'] } : {}),
      message: `\`${configuration.address}\` ${reaches} ${as}, but the \`exec\` of \`${connection.configuration.address}\` does not. The cluster sees another identity, and answers Unauthorized unless that one has access too.`,
      trace: [
        ...connection.traceOf('exec.args'),
        stepAt(cluster, 'gives the host'),
        { address: configuration.address, place, note: `sets \`${mismatch.path}\`` },
      ],
      advice: `${mismatch.remedy}, from the same local or variable that \`${configuration.address}\` uses.`,
    };
  }),
};

function differs(own: Single | undefined, wanted: Single): boolean {
  return !own || (own.kind === 'known' && wanted.kind === 'known' && own.value !== wanted.value);
}

/** With no profile of its own, the plugin takes the one named `default`. */
function unnamedProfile(wanted: Single): Single | undefined {
  return stringOf(wanted) === 'default' ? wanted : undefined;
}

function mismatchOf(exec: Exec, cloud: CloudIdentity): Mismatch | undefined {
  const { impersonation, roleFlag } = execProgramOf(exec.program);
  if (impersonation) {
    const { argument, flag, variable } = impersonation;
    const account = cloud.setting(argument);
    return account && differs(flagOf(exec, flag) ?? variableOf(exec, variable), account.value)
      ? { path: argument, noun: 'service account', remedy: `Set \`${variable}\` in \`env\`` }
      : undefined;
  }
  if (!roleFlag || variableOf(exec, 'AWS_ACCESS_KEY_ID')) return undefined;
  const ownRole = flagOf(exec, ...roleFlags);
  const ownProfile = flagOf(exec, '--profile') ?? variableOf(exec, 'AWS_PROFILE');
  const [role, profile] = [cloud.setting('assume_role.role_arn'), cloud.setting('profile')];
  if (cloud.setting('access_key') && !ownProfile && !ownRole && !role) {
    const remedy =
      'Set `AWS_ACCESS_KEY_ID`, `AWS_SECRET_ACCESS_KEY` and any `AWS_SESSION_TOKEN` in `env`';
    return { path: 'access_key', noun: 'keys', remedy, isSecret: true };
  }
  if (role) {
    // A profile of its own may assume the same role.
    const mayAssumeIt =
      !ownRole && ownProfile && (!profile || identityOf(ownProfile) !== identityOf(profile.value));
    const remedy = `Add "${roleFlag}" and the role to \`args\``;
    return differs(ownRole, role.value) && !mayAssumeIt
      ? { path: 'assume_role.role_arn', noun: 'role', remedy, isChosen: ownRole !== undefined }
      : undefined;
  }
  return profile && !ownRole && differs(ownProfile ?? unnamedProfile(profile.value), profile.value)
    ? {
        path: 'profile',
        noun: 'profile',
        remedy: 'Set `AWS_PROFILE` in `env`',
        isChosen: ownProfile !== undefined,
      }
    : undefined;
}
