import type { Connection } from '../connections/connection';
import { deepFrom, stringOf } from '../expressions/inspect';
import { plainTextOf, show } from '../expressions/show';
import { attributesIn } from '../graph/ResourceInstance';
import { kubeconfigCommands } from '../knowledge/clusters';
import type { Model } from '../model';
import type { Draft, Rule } from './rule';
import { atProvider, eachConnection, stepAt } from './rule';
import { isExecOverruled } from './shared/overruledExec';

export const execCommandMissing: Rule = {
  id: 'exec-command-missing',
  severity: 'warning',
  when: 'environment',
  check: eachConnection((connection, model) => {
    if (isExecOverruled(connection)) return undefined;
    const { commands, name } = model.runner;
    const missing = connection.execs.find(({ command, program }) => {
      const text = stringOf(command) ?? '';
      const isInRepository = /^(?!\/)[^\s]*\//.test(text) || text.startsWith('/<');
      return (
        commands &&
        program !== undefined &&
        !/\s/.test(text) &&
        !isInRepository &&
        !commands.has(program)
      );
    });
    if (!missing?.command) return inKubeconfig(connection, model);
    return {
      ...atProvider(connection, 'exec.command'),
      errorNames: [plainTextOf(missing.command)],
      // One line of settings, or one image, mends them all.
      sharedAnywhere: `${name} ${missing.program}`,
      message: `\`${connection.configuration.address}\` runs ${show(missing.command)}, which ${name} is not known to have. Without it, every request fails with "executable not found".`,
      trace: connection.traceOf('exec.command', missing.command.from),
      advice:
        'Take a `token` from an `ephemeral` resource or a data source, or run on an agent whose image has the command. If the runner does have it, list it under `runner.commands` in `.kube-provider-audit.yaml`.',
    };
  }),
};

/** The kubeconfig that the run writes signs in by a command of its own. */
function inKubeconfig(connection: Connection, { runner, instances }: Model): Draft | undefined {
  const { generated, configuration, certain } = connection;
  const hasOwnCredential = certain.every(
    ({ set }) => set.token ?? set.client_certificate ?? set.exec,
  );
  if (!generated || !runner.commands || hasOwnCredential) return undefined;
  const source = instances
    .of(generated.writer)
    .flatMap(({ value }) => attributesIn(deepFrom(value.body)))
    .find(({ instance }) => kubeconfigCommands.has(instance.resource.type))?.instance.resource;
  const command = source && kubeconfigCommands.get(source.type);
  if (!source || !command || runner.commands.has(command)) return undefined;
  return {
    ...atProvider(connection, 'config_path'),
    errorNames: [command],
    message: `The kubeconfig of \`${configuration.address}\` comes from \`${source.address}\`, and signs in by running \`${command}\`, which ${runner.name} is not known to have. Without it, every request fails with "executable not found".`,
    trace: [
      ...connection.traceOf('config_path'),
      stepAt(source, `gives a kubeconfig that runs \`${command}\``),
    ],
    advice: `Run on an agent whose image has \`${command}\`. If the runner does have it, list it under \`runner.commands\` in \`.kube-provider-audit.yaml\`.`,
  };
}
