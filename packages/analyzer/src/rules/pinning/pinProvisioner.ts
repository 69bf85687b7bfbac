import { selectionsFor } from '../../connections/kubeconfigInForce';
import type { Edit } from '../../edits/edit';
import { replace, textOf } from '../../edits/edit';
import { isNative } from '../../edits/holders';
import type { Place } from '../../expressions/provenance';
import { groupBy } from '../../groupBy';
import { clusterClients } from '../../knowledge/clusterClients';
import type { Model } from '../../model';
import { oncePer } from '../../oncePer';
import { isHarmlessText } from '../../redaction/harmlessText';
import type { Draft } from '../rule';
import { bareCallsIn } from '../shared/bareCalls';
import type { Pin } from './Pin';

/** A client's name where a shell takes it for a command, and the rest of that command's line. */
const call =
  /(?<=(?:^|^\s*command\s*=\s*"|-c\s+(?:\\?"|')|\\n|[;&|({`!])\s{0,80}(?:(?:if|then|else|do|until|while|sudo|time|exec|xargs|!|timeout \w+|\w+=\S*) {1,8}){0,4}(?:[\w./-]{0,80}\/)?)(kubectl|helm)(?=([ \t](?:\\\r?\n|[^\n;&|]){0,2000}))/gm;

/** The verb, and the kinds and names of objects, before any flag that could take a secret. */
const leadingNames =
  /^(?:[ \t]+(?!(?:exec|run)\s)(?:-n|--namespace|--install|[a-z][a-z\d./-]{0,62})(?=[\s";&|)]|$))*/;

/** Puts a flag into each call of a command that names no cluster. */
function addFlags(command: Place, context: string): Edit[] {
  return [...textOf(command).matchAll(call)].flatMap(({ index, 1: program, 2: rest }) => {
    const client = clusterClients.get(program)!;
    const words = rest.split(' -- ')[0].split(/[\s="]+/);
    const verb = words.find(word => client.online.test(word) || client.offline.test(word));
    if (!client.online.test(verb ?? '') || words.some(word => client.flags.includes(word)))
      return [];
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
  const commands = new Set(calls.map(({ provisioner }) => provisioner.place));
  // A destroy provisioner may read no variable, and a called module has not the root's.
  const needsConstant = module.parent || calls.some(({ provisioner }) => provisioner.onDestroy);
  return {
    selection: selectionsFor({ kubeconfig: { isDefault: true } }, model).at(-1),
    write({ name, expression, edits }) {
      if (needsConstant && name === undefined) return [];
      const word = name ?? `\${${expression}}`;
      const flags = [...commands].flatMap(command => addFlags(command, word));
      return flags.length > 0 ? [[...flags, ...edits]] : [];
    },
  };
}
