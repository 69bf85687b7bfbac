import { execGroup, execVersionName, rejectsExecVersion } from '../connections/rejections';
import { valuesAt } from '../expressions/bodyValue';
import { stringOf } from '../expressions/inspect';
import { affectedReleasesOf } from '../workspace/versionInUse';
import type { Draft, Rule, RulePatch } from './rule';
import { atProvider, eachConnection, restingOn } from './rule';
import { providerPatch, rewriteConstant } from './shared/patches';

const spokenByAll = 'client.authentication.k8s.io/v1beta1';

const patch: RulePatch = {
  suitsAnyEnvironment: true,
  ...providerPatch(({ connection, model }) =>
    connection.certain
      .flatMap(({ set }) => valuesAt(set.exec, ['api_version']))
      .filter(({ value }) => stringOf(value) !== spokenByAll)
      .map(({ value }) => rewriteConstant(value, spokenByAll, model)),
  ),
};

export const execApiVersion: Rule = {
  id: 'exec-api-version',
  severity: 'error',
  when: 'always',
  patch,
  check: eachConnection(connection =>
    connection.execs.flatMap(({ apiVersion }): Draft[] => {
      if (apiVersion === undefined) return [];
      const { version, configuration } = connection;
      const name = execVersionName(apiVersion, connection);
      const rejects = (release: string) => rejectsExecVersion(apiVersion, release, connection);
      if (!rejects(version.value)) return [];
      const fault =
        name === undefined
          ? `an \`api_version\` that is no version of \`${execGroup}\``
          : `\`${name}\`, which ${version.name} ${version.value} does not speak`;
      return [
        restingOn(affectedReleasesOf(version, rejects), {
          ...atProvider(connection, 'exec.api_version'),
          errorNames: name === undefined ? [] : [name],
          message: `The \`exec\` of \`${configuration.address}\` asks for ${fault}. Every request fails with "invalid apiVersion".`,
          advice: `Use "${execGroup}/v1beta1", which every release speaks, and make sure that the plugin on the runner is recent enough to answer in it.`,
        }),
      ];
    }),
  ),
};
