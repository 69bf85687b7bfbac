import { selectionsFor } from '../../connections/kubeconfigInForce';
import type { Edit } from '../../edits/edit';
import { replace, textOf } from '../../edits/edit';
import { isNative } from '../../edits/holders';
import type { Place } from '../../expressions/provenance';
import { groupBy } from '../../groupBy';
import { clusterClients, verbIn } from '../../knowledge/clusterClients';
import type { Model } from '../../model';
import { oncePer } from '../../oncePer';
import type { Provisioner } from '../../provisioners/provisioners';
import { isHarmlessText } from '../../redaction/harmlessText';
import type { Draft } from '../rule';
import type { BareCall } from '../shared/bareCalls';
import { bareCallsIn } from '../shared/bareCalls';
import type { Pin } from './Pin';

/** A client's name where a shell takes it for a command, and the rest of that command's line. */
const call =
  /(?<=(?:^|^\s*command\s*=\s*"|-c\s+(?:\\?"|')|\\n|[;&|({`!])\s{0,80}(?:(?:if|then|else|do|until|while|sudo|time|exec|xargs|!|timeout \w+|\w+=\S*) {1,8}){0,4}(?:[\w./-]{0,80}\/)?)(kubectl|helm)(?=([ \t](?:\\\r?\n|[^\n;&|]){0,2000}))/gm;

/** The verb, and the kinds and names of objects, before any flag that could take a secret. */
const leadingNames =
  /^(?:[ \t]+(?!(?:exec|run)\s)(?:-n|--namespace|--install|[a-z][a-z\d./-]{0,62})(?=[\s";&|)]|$))*/;

/** A call as it stands in a command's text. `rank` counts those with its verb. */
interface WrittenCall {
  readonly program: string;
  readonly verb?: string;
  readonly rank: number;
}

/** Whether the call that is written as one of `count` with this verb is, as the shell runs it, among the bare ones. */
function isBare(
  { program, verb, rank }: WrittenCall,
  count: number,
  provisioner: Provisioner,
  calls: readonly BareCall[],
): boolean {
  const client = clusterClients.get(program)!;
  const run = provisioner.commands
    .filter(each => each.program === program && verbIn(each.args, client) === verb)
    .map(each => calls.some(({ command }) => command === each));
  // A loop runs more than is written. Text that is no command, as in a manifest, runs less.
  return run.length === count ? run[rank] : run.length > count && run.every(Boolean);
}

/** Puts a flag into each bare call of a command. The others have chosen their cluster, and must keep it. */
function addFlags(command: Place, calls: readonly BareCall[], context: string): Edit[] {
  const counts = new Map<string, number>();
  const written = [...textOf(command).matchAll(call)].map(({ index, 1: program, 2: rest }) => {
    const verb = verbIn(rest.split(' -- ')[0].split(/[\s="]+/), clusterClients.get(program)!);
    const rank = counts.get(`${program} ${verb}`) ?? 0;
    counts.set(`${program} ${verb}`, rank + 1);
    return { index, program, rest, verb, rank };
  });
  const provisioners = [...new Set(calls.map(({ provisioner }) => provisioner))];
  return written.flatMap(each => {
    const { index, program, rest, verb } = each;
    const client = clusterClients.get(program)!;
    const count = counts.get(`${program} ${verb}`)!;
    const isNamed = rest
      .split(' -- ')[0]
      .split(/[\s="]+/)
      .some(word => client.flags.includes(word));
    if (isNamed || !provisioners.some(one => isBare(each, count, one, calls))) return [];
    const [names] = leadingNames.exec(rest)!;
    const start = command.start + index + program.length;
    return {
      ...replace(
        { source: command.source, start, end: start + names.length },
        ` ${client.contextFlag} ${context}${names}`,
      ),
      isPublic: names
        .trim()
        .split(/\s+/)
        .every(name => name.startsWith('-') || isHarmlessText(name)),
    };
  });
}

const callsByResource = oncePer((model: Model) =>
  groupBy(bareCallsIn(model.provisioners()), ({ provisioner }) => provisioner.resource.address),
);

/** Gives `--context` to each `kubectl`, and `--kube-context` to each `helm`, in a resource's own commands. */
export function pinProvisioner({ address, module }: Draft, model: Model): Pin | undefined {
  const calls = callsByResource(model).get(address) ?? [];
  if (calls.some(({ inScript, provisioner }) => inScript || !isNative(provisioner.place.source)))
    return undefined;
  const commands = groupBy(calls, ({ provisioner }) => provisioner.place);
  // A destroy provisioner may read no variable, and a called module has not the root's.
  const needsConstant = module.parent || calls.some(({ provisioner }) => provisioner.onDestroy);
  return {
    selection: selectionsFor({ kubeconfig: { isDefault: true } }, model).at(-1),
    write({ name, expression, edits }) {
      if (needsConstant && name === undefined) return [];
      const word = name ?? `\${${expression}}`;
      const flags = [...commands].flatMap(([command, own]) => addFlags(command, own, word));
      return flags.length > 0 ? [[...flags, ...edits]] : [];
    },
  };
}
