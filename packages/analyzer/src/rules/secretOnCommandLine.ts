import type { CommandSecret } from '../connections/commandSecrets';
import { secretInExec, secretInProvisioner } from '../connections/commandSecrets';
import { writtenAs } from '../edits/entries';
import { removeElements } from '../edits/layout';
import { execProgramOf } from '../knowledge/execPrograms';
import type { Model } from '../model';
import { fetchesKubeconfig } from '../provisioners/provisioners';
import { literalOf } from '../workspace/Module';
import type { Draft, Rule } from './rule';
import { atProvider, atResource, stepAt } from './rule';
import { addVariable } from './shared/execArguments';
import { allOf, providerPatch } from './shared/patches';

const exposure =
  'Any process on the runner can read a command line, and errors and debug logs may print it.';

const patch = providerPatch(subject => {
  const { connection, argument } = subject;
  const args = argument('exec', 'args')?.value;
  const [taken, ...others] = new Set(
    connection.execs.map(({ program }) => execProgramOf(program).secret),
  );
  if (args?.expression.kind !== 'tuple' || !taken || others.length > 0) return [];
  const { items } = args.expression;
  const at = items.findIndex(item => literalOf(item) === taken.flag);
  if (at < 0 || !items[at + 1]) return [];
  const secret = writtenAs(args.source, items[at + 1]);
  return [allOf(removeElements(args, at, at + 2), addVariable(subject, taken.variable, secret))];
});

export const secretOnCommandLine: Rule = {
  id: 'secret-on-command-line',
  severity: 'warning',
  when: 'always',
  patch,
  check: model => [...inExecs(model), ...inProvisioners(model)],
};

function nameOf({ flag, lead }: CommandSecret): string {
  const holder = lead?.steps().find(step => step.sensitive)?.address;
  return flag ? `a secret as \`${flag}\`` : `the sensitive \`${holder}\``;
}

/** Pipelines keep a cluster's name or a project's id among their secrets too, and neither lets anyone in. */
function isIdentifier({ flag, lead }: CommandSecret): boolean {
  const variables = (lead?.steps() ?? []).filter(step => step.isVariable);
  return (
    flag === undefined &&
    variables.length > 0 &&
    variables.every(
      ({ address, name = '' }) =>
        /(^|_)(name|id|arn|region|zone|location|project|group)$/.test(name) &&
        !/secret|token|password|key/.test(address),
    )
  );
}

function inExecs({ connections }: Model): Draft[] {
  return connections.flatMap(connection => {
    const exec = connection.execs.find(secretInExec);
    const secret = exec && secretInExec(exec);
    if (!secret || isIdentifier(secret)) return [];
    const variable = execProgramOf(exec.program).secret?.variable;
    const example = variable ? `; ${exec.program} reads \`${variable}\`` : '';
    return {
      ...atProvider(connection, 'exec.args'),
      message: `The \`exec\` of \`${connection.configuration.address}\` passes ${nameOf(secret)} in \`args\`. ${exposure}`,
      trace: connection.traceOf('exec.args', secret.value.from),
      advice: `Pass it through the \`env\` of \`exec\`${example}. Better, use a login that has no secret, such as workload identity.`,
    };
  });
}

function inProvisioners({ connections, provisioners }: Model): Draft[] {
  const fetchers = new Set([
    ...connections.flatMap(({ generated }) => generated?.writer ?? []),
    ...provisioners()
      .filter(fetchesKubeconfig)
      .map(({ resource }) => resource),
  ]);
  return provisioners().flatMap(provisioner => {
    const { resource, place } = provisioner;
    const secret =
      fetchers.has(resource) && resource.mode !== 'data'
        ? secretInProvisioner(provisioner)
        : undefined;
    if (!secret || isIdentifier(secret)) return [];
    return {
      ...atResource(resource, place),
      message: `\`${resource.address}\` fetches a kubeconfig, and its provisioner has ${nameOf(secret)} in its command. ${exposure}`,
      trace: [stepAt(resource, 'runs this command', place), ...(secret.lead?.steps() ?? [])],
      advice:
        "Sign in before Terraform starts, or hand the secret over in the provisioner's `environment` to a tool that reads it from there. Rotate it if logs of past runs are kept.",
    };
  });
}
