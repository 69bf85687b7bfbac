import type { Connection } from '../../connections/connection';
import { isPruned } from '../../connections/connection';
import { argumentRejection, isDropped, rivalOfPaths } from '../../connections/rejections';
import { execArguments } from '../../knowledge/providers';
import { listOfNames } from '../../planning/words';
import type { Runner } from '../../settings/types';
import type { Versions } from '../../workspace/Versions';
import type { WrittenArgument } from '../../workspace/providerForms';
import { affectedReleasesOf, isAmong } from '../../workspace/versionInUse';
import type { Draft, Rule } from '../rule';
import { atProvider, eachConnection, restingOn, versionSteps } from '../rule';
import { inNewerForm } from './forms';
import { patch } from './patch';
import { usersInOtherForm } from './resourceForms';

export const unsupportedArgument: Rule = {
  id: 'unsupported-argument',
  severity: 'error',
  when: 'always',
  patch,
  check: eachConnection((connection, { versions, runner, connections }) => {
    const { written, version, configuration } = connection;
    const rejection = (argument: WrittenArgument, release: string) =>
      argumentRejection(argument, release, connection, versions);
    // With no lock file and no upper bound, `terraform init` takes the newest, whatever the code was written for.
    const isOpen = version.from === 'assumed' && version.place && !versions.isLegacyTerraform;
    const release = isOpen ? version.allowed[version.allowed.length - 1] : version.value;
    const rejected = written.filter(argument => rejection(argument, release));
    // A block of the wrong major version is the one cause, and unpinned code may have been written for any.
    const isDated =
      version.from !== 'assumed' ||
      isOpen ||
      written.some(({ path }) => path === connection.behaviour.nestedIn);
    const ofUsers = rejected.length === 0 && isDated ? usersInOtherForm(connection, release) : [];
    return rejected
      .filter(({ path }) => !rejected.some(outer => path.startsWith(`${outer.path}.`)))
      .map((argument): Draft => {
        const { path, form, place } = argument;
        const isForm = rejection(argument, release) === 'form';
        const fault = isForm
          ? `writes \`${path}\` as ${form === 'block' ? 'a block' : 'an attribute'}`
          : `sets \`${path}\``;
        const isIgnored = isDropped(argument, release, connection);
        const outcome = isIgnored
          ? 'does not have. Terraform drops it without a word, so it has no effect'
          : `rejects, so every plan fails${isPruned(connection) ? ' once something uses this block' : ''}`;
        return restingOn(
          affectedReleasesOf(version, each => rejection(argument, each) !== undefined),
          {
            ...atProvider(connection),
            place,
            severity: isIgnored || isPruned(connection) ? 'warning' : 'error',
            cause: path,
            errorNames: [path],
            ...(isForm && { sharedCause: `form ${version.name}` }),
            message: `\`${configuration.address}\` ${fault}, which ${version.name} ${release} ${outcome}.`,
            trace: [
              { address: configuration.address, place, note: fault },
              ...versionSteps({ ...version, value: release }),
            ],
            advice: adviceFor(argument, isForm, connection, connections),
          },
        );
      })
      .concat(
        conflictOfPaths(connection, runner),
        ofUsers,
        rejected.length > 0 ? [] : onNextInit(connection, versions),
      );
  }),
};

/** Code that nothing pins is judged by the release that it was written for, though a fresh `terraform init` takes the newest. */
function onNextInit(connection: Connection, versions: Versions): Draft[] {
  const { version, written, configuration } = connection;
  if (version.from !== 'assumed' || versions.isLegacyTerraform || isPruned(connection)) return [];
  const newest = version.allowed[version.allowed.length - 1];
  const argument = written.find(
    each =>
      argumentRejection(each, newest, connection, versions) && !isDropped(each, newest, connection),
  );
  if (!argument) return [];
  const { path, place } = argument;
  return [
    {
      ...atProvider(connection),
      place,
      severity: 'info',
      errorNames: [path],
      cause: path,
      message: `Nothing pins ${version.name}, so a fresh \`terraform init\` takes ${newest}, which rejects \`${path}\` as \`${configuration.address}\` writes it.`,
      advice: `Pin ${version.name} to ${version.value} in \`required_providers\`, and commit the lock file.`,
    },
  ];
}

function conflictOfPaths(connection: Connection, runner: Runner): Draft[] {
  const { version, configuration } = connection;
  const rival = rivalOfPaths(version.value, connection, runner);
  if (!rival) return [];
  const isWritten = rival === 'config_path';
  const beside = isWritten ? 'beside `config_path`' : `while ${runner.name} sets \`${rival}\``;
  const releases = affectedReleasesOf(
    version,
    release => !!rivalOfPaths(release, connection, runner),
  );
  return [
    restingOn(releases, {
      ...atProvider(connection, 'config_paths'),
      when: isWritten ? 'always' : 'environment',
      cause: 'config_paths',
      message: `\`${configuration.address}\` sets \`config_paths\` ${beside}, so every plan fails: the two exclude each other.`,
      advice: isWritten
        ? 'Keep only one of the two.'
        : `Use \`config_path\`, which overrides the variable, or unset \`${rival}\` for this root.`,
    }),
  ];
}

function adviceFor(
  { path, form }: WrittenArgument,
  isForm: boolean,
  connection: Connection,
  all: readonly Connection[],
): string {
  const { behaviour, version } = connection;
  const name = path.replace(/^.*\./, '');
  if (isForm && form === 'block' && behaviour.changingResourceBlocks) {
    const newer = inNewerForm(connection, all)?.configuration.address;
    if (newer)
      return `Write \`${name} = { … }\`, as \`${newer}\` does: no release takes both forms. Also turn the \`set\` blocks of every release into lists.`;
    return `Pin helm below 3.0 for now. To move to 3, write \`${name} = { … }\`, and also turn the \`set\` blocks of every release into lists.`;
  }
  if (isForm)
    return form === 'block'
      ? `Write \`${name} = { … }\`.`
      : `Write \`${name} { … }\`, with no equals sign.`;
  if (name === 'load_config_file')
    return 'Remove it: this version reads a kubeconfig only if `config_path` names one.';
  const { from: since, before } = Object.hasOwn(behaviour.datedArguments, path)
    ? behaviour.datedArguments[path]
    : {};
  if (path === 'registry' && !isAmong(version.value, { before: since }))
    return 'Pin helm below 3.0, or write it as an item of `registries = [ … ]`.';
  if (since && !before)
    return `Remove it, or move to ${version.name} ${since} or later, which has it.`;
  if (/(^|\.)exec\./.test(path))
    return `Correct its name: \`exec\` takes ${listOfNames(execArguments)}.`;
  return behaviour.strayArgumentHint && !path.includes('.')
    ? `Remove it or correct its name; ${behaviour.strayArgumentHint}.`
    : 'Remove it or correct its name.';
}
