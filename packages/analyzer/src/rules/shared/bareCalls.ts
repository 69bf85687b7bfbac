import { isDefaultKubeconfig } from '../../connections/variants';
import type { Place } from '../../expressions/provenance';
import { clusterClients, switchesContext, verbIn } from '../../knowledge/clusterClients';
import type { ShellCommand } from '../../provisioners/effects';
import type { Provisioner } from '../../provisioners/provisioners';
import { optionIn } from '../../shell/options';

/** A call of `kubectl` or `helm` that goes to whichever cluster is selected. */
export interface BareCall {
  readonly provisioner: Provisioner;
  readonly command: ShellCommand;
  /** Such as `kubectl apply`. */
  readonly name: string;
  readonly contextFlag: string;
  readonly deletes: boolean;
  /** Its line, where it lies in a script that the provisioner calls. */
  readonly inScript?: Place;
}

const unknownWord = /^(kpa\d+unknown|\$\w+)$/;

function selectsCluster({ program, args, writes }: ShellCommand): boolean {
  // An alias of a client's name may add the flags.
  const wrapsClient = program === 'alias' && clusterClients.has(args[0]?.split('=')[0]);
  return (
    switchesContext(program, args) ||
    wrapsClient ||
    writes.some(
      ({ path, isKubeconfig }) =>
        isDefaultKubeconfig(path) ||
        (isKubeconfig && unknownWord.test(path.replace(/\/\.kube\/config$/, ''))),
    )
  );
}

function bareCallOf(command: ShellCommand, provisioner: Provisioner): BareCall[] {
  const { program, variables, inScript, isLoose } = command;
  const client = clusterClients.get(program);
  if (!client || isLoose || provisioner.hasUnknownVariables) return [];
  // What follows `--` is run inside a pod.
  const args = command.args.slice(
    0,
    command.args.includes('--') ? command.args.indexOf('--') : undefined,
  );
  const verb = verbIn(args, client);
  if (verb === undefined || !client.online.test(verb)) return [];
  const isLocal = args.some(arg => /^(--dry-run=client|--local|--client-only)$/.test(arg));
  const isNamed =
    optionIn(args, client.flags) !== undefined ||
    client.variables.some(name => variables.get(name));
  // A whole word that we cannot see, where no flag takes it as a value, may hold the flags.
  const mayBeNamed = args.some(
    (arg, at) =>
      arg === '$FLAGS' ||
      (unknownWord.test(arg) &&
        (at === 0 || (at === args.length - 1 && /\.ya?ml$/.test(args[at - 1])))),
  );
  if (isLocal || isNamed || mayBeNamed) return [];
  return [
    {
      provisioner,
      command,
      name: `${program} ${verb}`,
      contextFlag: client.contextFlag,
      deletes: client.deleting.test(verb),
      inScript,
    },
  ];
}

/** The calls that name no cluster, and that no earlier command of their resource has selected one for. */
export function bareCallsIn(provisioners: readonly Provisioner[]): BareCall[] {
  const selected = new Set<string>();
  return provisioners
    .filter(({ resource }) => resource.mode !== 'data')
    .flatMap(provisioner => {
      const run = `${provisioner.onDestroy} ${provisioner.resource.address}`;
      return provisioner.commands.flatMap(command => {
        if (selectsCluster(command)) selected.add(run);
        return selected.has(run) ? [] : bareCallOf(command, provisioner);
      });
    });
}
