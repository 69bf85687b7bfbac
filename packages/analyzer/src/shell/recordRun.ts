import type { Doubt, Place } from '../expressions/provenance';
import { folderOf, nameOf, relativeTo } from '../paths';
import { isAutomaticVariableFile, isConfigurationFile, isHclFile, isUnitFile } from '../fileKinds';
import type { Assumptions } from './candidates';
import { choicesFor, filledPath } from './candidates';
import { chosenUnits } from './chosenUnits';
import { changeOfAnything, codeEditsOn } from './codeEdits';
import type { Invocation, Setting, VendoredFolder } from './invocation';
import { selectionsSeenBy } from './kubeconfigs';
import { overriderOf } from './overrides';
import type { Frame } from './Reader';
import { absolute, isInCheckout, pathInCheckout } from './ShellFiles';
import type { TerraformArguments } from './terraformArguments';
import {
  parseTerraformArguments,
  planning,
  planningCommands,
  valuesOf,
} from './terraformArguments';
import type { Word } from './Unknowns';
import { isKnown, isOneMark, placesOf, replaceMarks, wordOf } from './Unknowns';
import { changesTo } from './variableFiles';
import { environmentOf } from './variables';
import type { Way } from './way';
import { filledIn } from './way';

/** A plan or an apply, before its gaps are matched with files. */
interface Command extends TerraformArguments {
  readonly tool: Invocation['tool'];
  /** Absolute. */
  readonly folder: string;
  /** Absolute. Only with `-chdir`. */
  readonly startedIn?: string;
  readonly recursive: boolean;
  readonly place: Place;
}

/** A variable of such a name holds a switch, such as `-auto-approve`, and sets no value. */
const holdsSwitch =
  /(^|\W)(TF_|TERRAFORM_)?(AUTO_?APPROVE|DETAILED_EXIT_?CODE|DESTROY|LOCK(_TIMEOUT)?|PARALLELISM|(NO_)?COLOU?R|REFRESH|TARGETS?)(_(FLAG|ARG|OPT|OPTION)S?)?\W*$/i;

function doubtAt(place: Place, what: string): Doubt {
  return {
    code: 'not-computed',
    reason: `\`${place.source.path}\` ${what}`,
    place,
    hidesNoBlock: true,
  };
}

/** Variable files that the script put into the root's folder, where Terraform reads them unasked. */
function placedFiles(folder: string, way: Way) {
  return [...way.machine.files].filter(
    ([path]) => folderOf(path) === folder && isAutomaticVariableFile(path),
  );
}

/** The files that Terraform reads unasked and that the script may have changed. */
function unaskedFiles(written: string, folder: string, way: Way, { reader }: Frame): string[] {
  const committed = way.machine.edits.length > 0 ? reader.files.namesIn(folder) : [];
  const paths = [
    ...committed.map(name => `${folder}/${name}`),
    ...[...way.machine.files.keys()].filter(path => [written, folder].includes(folderOf(path))),
  ];
  return [...new Set(paths)]
    .filter(path => isConfigurationFile(path) || isAutomaticVariableFile(path))
    .sort();
}

/** A flag of Terragrunt's, as an environment variable under its new name or its old one. */
export function terragruntSetting(name: string, { shell }: Way): string | undefined {
  const variable = shell.variables.get(`TG_${name}`) ?? shell.variables.get(`TERRAGRUNT_${name}`);
  return variable?.exported ? variable.text : undefined;
}

const loginFlags = [
  ['TG_IAM_ASSUME_ROLE', /^(iam-assume-role|terragrunt-iam-role)$/],
  ['TG_AUTH_PROVIDER_CMD', /^(terragrunt-)?auth-provider-cmd$/],
] as const;

/** Puts `--config`, `--feature` and those in the place of the variables that they replace. False where the file or the source is not followed. */
function addUnitFlags(
  command: Command,
  folder: string,
  environment: Map<string, Word>,
  fill: (text: string) => string,
  { reader }: Frame,
): boolean {
  const features = valuesOf(command, /^feature$/);
  const places = placesOf([command.place], ...features.map(word => word.places));
  if (features.length > 0)
    environment.set('TG_FEATURE', wordOf(features.map(word => word.text).join(','), places));
  for (const [name, flag] of loginFlags)
    for (const word of valuesOf(command, flag).slice(-1)) environment.set(name, word);
  const config =
    valuesOf(command, /^(terragrunt-)?config$/).at(-1) ??
    environment.get('TG_CONFIG') ??
    environment.get('TERRAGRUNT_CONFIG');
  environment.delete('TG_CONFIG');
  const source =
    valuesOf(command, /^(terragrunt-)?source$/).at(-1) ??
    environment.get('TG_SOURCE') ??
    environment.get('TERRAGRUNT_SOURCE');
  if (source?.text) return false;
  if (!config?.text) return true;
  const path = absolute(folder, fill(config.text));
  const isBeside = isKnown(path) && folderOf(path) === folder && !overriderOf(config);
  if (isBeside && isUnitFile(path)) return true;
  if (!isBeside || !(command.recursive || reader.files.kindOf(path) === 'file')) return false;
  environment.set('TG_CONFIG', wordOf(nameOf(path), config.places));
  return true;
}

/** Terraform reads only its own command's `TF_CLI_ARGS_…`. A saved plan was made with that of `plan`. */
function dropArgumentsOfOthers(command: Command, environment: Map<string, Word>): void {
  const [{ text: action }, operand] = command.operands;
  const takesVariables = () =>
    valuesOf(command, /^var(-file)?$/).length > 0 ||
    /(^|\s)--?var\b/.test(environment.get('TF_CLI_ARGS_apply')?.text ?? '');
  const mayBeSavedPlan =
    action === 'apply' && operand && (isKnown(operand.text) || !takesVariables());
  if (mayBeSavedPlan || !planningCommands.includes(action)) return;
  for (const other of planningCommands)
    if (other !== action) environment.delete(`TF_CLI_ARGS_${other}`);
}

/** The words of those variables. */
function argumentsIn(environment: ReadonlyMap<string, Word>): TerraformArguments {
  const words = ['TF_CLI_ARGS', ...planningCommands.map(action => `TF_CLI_ARGS_${action}`)].flatMap(
    name => environment.get(name)?.text.match(/(?:[^\s"']+|"[^"]*"?|'[^']*'?)+/g) ?? [],
  );
  return parseTerraformArguments(words.map(text => wordOf(text.replace(/["']/g, ''))));
}

/** A variable that the script demands of its caller reaches Terraform, and beats the default. */
function addDemandedVariables(environment: Map<string, Word>, way: Way, { reader }: Frame): void {
  for (const mark of way.excluded) {
    const { fromCaller, gap } = reader.unknowns.at(mark) ?? {};
    const name = fromCaller && gap!.label.startsWith('$TF_VAR_') && gap!.label.slice(1);
    if (name && !way.shell.variables.get(name))
      environment.set(name, wordOf(reader.unknowns.fromCaller(`$${name}`)));
  }
}

function vendoredOn(way: Way, fill: (text: string) => string): VendoredFolder[] {
  return [...way.machine.copies].flatMap(([path, { source, place }]) => {
    const [folder, from] = [pathInCheckout(fill(path)), fill(source)];
    return folder !== undefined && isKnown(folder + from)
      ? { folder, source: pathInCheckout(from) ?? from, place }
      : [];
  });
}

function invocationOf(command: Command, given: Assumptions, way: Way, frame: Frame): Invocation {
  const { reader, callers } = frame;
  const { unknowns } = reader;
  const { place } = command;
  const fill = (text: string) => filledIn(text, given);
  const textOf = ({ text, places }: Word) =>
    unknowns.textFrom(wordOf(fill(text), placesOf([place], places)));
  const canonical = (path: string) =>
    reader.files.canonical(path.startsWith('/') ? filledPath(path, given) : fill(path));
  const folder = canonical(command.folder);
  const doubts = [...way.machine.doubts, ...codeEditsOn(way, folder, canonical, frame)];
  const environment = environmentOf(way);
  addDemandedVariables(environment, way, frame);
  dropArgumentsOfOthers(command, environment);
  // As after `eval "$(assume-role prod)"`.
  if (way.shell.isOpen && environment.has('AWS_ROLE_ARN'))
    environment.set('AWS_ROLE_ARN', wordOf(unknowns.derived('a role that a script may assume')));
  if (command.tool === 'terragrunt' && !addUnitFlags(command, folder, environment, fill, frame))
    doubts.push(changeOfAnything(place));
  const fileOf = (word: Word): Setting => {
    const path = absolute(filledPath(command.folder, given), fill(word.text));
    const real = canonical(way.machine.files.get(path)?.copyOf ?? path);
    const isInside = isInCheckout(real) && isInCheckout(folder) && isKnown(real + folder);
    const text = isInside ? relativeTo(pathInCheckout(folder)!, pathInCheckout(real)!) : word.text;
    return { kind: 'file', path: textOf({ ...word, text }) };
  };
  const pairOf = (word: Word): Setting[] => {
    const [name] = fill(word.text).split('=', 1);
    if (isKnown(name))
      return [
        {
          kind: 'value',
          name,
          value: textOf({ ...word, text: fill(word.text).slice(name.length + 1) }),
        },
      ];
    doubts.push(doubtAt(place, 'sets a variable whose name is not known'));
    return [];
  };
  const changedIn = (path: string): Setting[] => {
    const { values, unseenAt } = changesTo(path, way, frame);
    if (!unseenAt) return values.flatMap(pairOf);
    const name = isKnown(path) ? nameOf(path) : 'a variable file';
    doubts.push(doubtAt(unseenAt, `writes \`${name}\`, whose values are not known`));
    // Its name says whether it holds only secrets, but must not lead to the committed file.
    const isNew = isKnown(path) && !reader.files.kindOf(path);
    const file = isNew ? nameOf(path) : unknowns.derived('a file that a script writes');
    return [{ kind: 'file', path: textOf(wordOf(file, [unseenAt])) }];
  };
  const placed = unaskedFiles(
    command.folder,
    filledPath(command.folder, given),
    way,
    frame,
  ).flatMap(path => {
    const { copyOf, place: at } = way.machine.files.get(path) ?? {};
    // People copy an example once, and then put their own values in.
    if (reader.options.isByHand && /example|sample|template|dist/i.test(nameOf(copyOf ?? '')))
      return [];
    const copied = copyOf === undefined ? [] : [fileOf(wordOf(copyOf, [at!]))];
    // A name that is not known may come after any other.
    const placedIn = replaceMarks(nameOf(fill(path)), () => '~');
    return [...copied, ...changedIn(path)].map(each => ({ ...each, placedIn }));
  });
  const ofEnvironment = argumentsIn(environment);
  const changedInEnvironment = valuesOf(ofEnvironment, /^var-file$/).flatMap(({ text }) => {
    const path = absolute(filledPath(command.folder, given), fill(text));
    const { copyOf } = way.machine.files.get(path) ?? {};
    return [...(copyOf === undefined ? [] : [fileOf(wordOf(copyOf))]), ...changedIn(path)];
  });
  const variables = command.flags.flatMap(({ name, value }) => {
    if (name !== 'var-file') return name === 'var' ? pairOf(value) : [];
    const path = absolute(filledPath(command.folder, given), fill(value.text));
    const written = way.machine.files.get(path);
    const isNew = written && written.copyOf === undefined && !reader.files.kindOf(path);
    return [...(isNew ? [] : [fileOf(value)]), ...changedIn(path)];
  });
  const unfollowed = reader.files.usedOtherRef ?? reader.unfollowedAt;
  if (unfollowed) doubts.push(changeOfAnything(unfollowed));
  if (way.shell.loadedAt)
    doubts.push(doubtAt(way.shell.loadedAt, 'loads variables that no committed file gives'));
  const [action, ...rest] = command.operands;
  const isOptional = (word: Word) => {
    const { fromCaller, gap } = unknowns.at(word.text) ?? {};
    const label = gap?.label ?? '';
    const isCallers = fromCaller && (reader.options.isByHand || label.startsWith('$TF_CLI_ARGS'));
    return isCallers || holdsSwitch.test(label);
  };
  const unseen = [...rest, ...ofEnvironment.operands].filter(
    word => isOneMark(fill(word.text)) && !isOptional(word),
  );
  const planIn =
    action.text === 'apply' && variables.length === 0
      ? rest.find(word => !isOneMark(fill(word.text)))
      : undefined;
  if (unseen.length > 0)
    doubts.push(
      doubtAt(
        place,
        `passes Terraform arguments that are not known (${unknowns.at(fill(unseen[0].text))?.gap.label})`,
      ),
    );
  const start = command.startedIn && canonical(command.startedIn);
  const wayBack = () =>
    start && isKnown(start + folder) && isInCheckout(start) && isInCheckout(folder)
      ? relativeTo(pathInCheckout(folder)!, pathInCheckout(start)!)
      : unknowns.fromCaller('path.cwd');
  const [planOut] = valuesOf(command, /^out$/);
  const workspace = way.machine.workspaces.get(command.folder);
  const backend = way.machine.backends.get(command.folder) ?? [];
  const chosen = [
    workspace?.text ?? '',
    ...valuesOf(command, /^var(-file)?$/).map(word => word.text),
  ]
    .map(fill)
    .join(' ');
  const names = [...new Set(given.assumed.values())].filter(
    value =>
      !planning.test(value) &&
      !/^(true|false|yes|no|\d+|-.*)$/.test(value) &&
      chosen.includes(value),
  );
  return {
    tool: command.tool,
    folder: textOf(wordOf(pathInCheckout(folder) ?? folder)),
    ...(start && start !== folder && { startedIn: textOf(wordOf(wayBack())) }),
    ...(names.length > 0 && { name: names.map(nameOf).join('-') }),
    ...(command.recursive && { recursive: true }),
    ...(command.recursive && chosenUnits(command, folder, fill)),
    variables: [...placed, ...changedInEnvironment, ...variables],
    backendSettings: backend.flatMap(word =>
      /^\w+=/.test(word.text) ? pairOf(word) : fileOf(word),
    ),
    environment: new Map(
      [...environment].map(([name, word]) => [
        name,
        unknowns.textFrom({ ...word, text: fill(word.text) }),
      ]),
    ),
    ...(workspace && {
      workspace: unknowns.textFrom({ ...workspace, text: fill(workspace.text) }),
    }),
    ...(planOut && { planOut: textOf(planOut) }),
    ...(planIn && { planIn: textOf(planIn) }),
    selectedClusters: selectionsSeenBy(way),
    ...(unknowns.stages.size > 0 && { stages: [...unknowns.stages] }),
    vendored: vendoredOn(way, canonical),
    evidence: placesOf([place], callers),
    doubts,
  };
}

/** A run in a copy of a committed folder is one of that folder. What was done to the copy is not followed. */
function inOriginal(command: Command, way: Way, { reader }: Frame): { command: Command; way: Way } {
  const { copies, files, edits, backends, workspaces, doubts } = way.machine;
  const lies = (path: string, folder: string) => `${path}/`.startsWith(`${folder}/`);
  const [top, copy] = [...copies].findLast(([path]) => lies(command.folder, path)) ?? [];
  if (!top || !copy?.source.startsWith('/') || reader.files.kindOf(command.folder))
    return { command, way };
  const folder = copy.source + command.folder.slice(top.length);
  const isChanged = [...files.keys(), ...edits.map(({ path }) => path)].some(
    path => lies(path, top) && isHclFile(path),
  );
  const readsBeside = valuesOf(command, /^var-file$/).some(
    ({ text }) => text.startsWith('..') && !lies(absolute(command.folder, text), top),
  );
  const moved = <Kept>(all: ReadonlyMap<string, Kept>) =>
    new Map([...all].flatMap(([path, kept]) => (path === command.folder ? [[folder, kept]] : [])));
  const isUnsure = copy.mayDiffer || isChanged || readsBeside;
  const machine = {
    ...way.machine,
    backends: moved(backends),
    workspaces: moved(workspaces),
    doubts: isUnsure ? [...doubts, changeOfAnything(copy.place)] : doubts,
  };
  return { command: { ...command, folder }, way: { ...way, machine } };
}

/** Records one invocation for each way in which the command's paths fit the repository. */
export function recordRun(written: Command, onWay: Way, frame: Frame): void {
  const { reader } = frame;
  const { command, way } = inOriginal(written, onWay, frame);
  const backend = way.machine.backends.get(command.folder) ?? [];
  const files = [
    ...valuesOf(command, /^var-file$/).map(word => word.text),
    ...placedFiles(command.folder, way).flatMap(([, file]) => file.copyOf ?? []),
    ...backend.map(word => word.text).filter(text => !text.includes('=')),
  ];
  let all = choicesFor(command.folder, command.folder, 'folder', way, reader);
  for (const file of files)
    all = all.flatMap(given => choicesFor(command.folder, file, 'file', given, reader));
  for (const given of all) {
    const invocation = invocationOf(command, given, way, frame);
    reader.spend(10 + invocation.environment.size);
    reader.invocations.push(invocation);
  }
}
