import { folderOf, nameOf } from '../paths';
import { isConfigurationFile, isHclFile, isVariableFile } from '../fileKinds';
import { applyDiff, editHcl, editInPlace, noteEdit } from './edits';
import { doubtSelectionsIn, forgetSelectionsIn, kubeconfigText, selectAsIn } from './kubeconfigs';
import { maxValueLength } from './limits';
import { operandsIn, optionIn } from './options';
import type { Call, Frame } from './Reader';
import { absolute } from './ShellFiles';
import { isKnown, withoutMarks, wordOf } from './Unknowns';
import type { FolderCopy, Way, WrittenFile } from './way';
import { withEntry } from './way';

export type FileCommand = (call: Call, way: Way, frame: Frame) => void;

/** Output that has grown long is mostly a log, of which only the end is kept. */
export function print(text: string, way: Way, { reader, isUnheard }: Frame): Way {
  if (isUnheard) return way;
  reader.spend(text.length >> 7);
  way.output += text;
  if (way.output.length > maxValueLength / 2)
    way.output = `${reader.unknowns.derived('a long output', way.output)}\n`;
  return way;
}

export function textOfFile(path: string, way: Way, frame: Frame): string {
  const kubeconfig = kubeconfigText(path, way, frame);
  if (kubeconfig) return kubeconfig;
  const { reader } = frame;
  const written = way.machine.files.get(path);
  const original = written ? (written.copyOf ?? '') : path;
  reader.used.add(original);
  const text = reader.files.read(original)?.text;
  if (text !== undefined && text.length < maxValueLength / 2)
    return withoutMarks(text).replaceAll('\r\n', '\n');
  return written?.text ?? `${reader.unknowns.derived('a file on the runner')}\n`;
}

/** What was selected or edited in a file goes with its content. */
function forget(path: string, way: Way): void {
  forgetSelectionsIn(path, way);
  const edits = way.machine.edits.filter(edit => edit.path !== path);
  if (edits.length < way.machine.edits.length) way.machine = { ...way.machine, edits };
}

export function writeFile(
  path: string,
  file: WrittenFile,
  way: Way,
  frame: Frame,
  appends = false,
): void {
  const { reader } = frame;
  const { files } = way.machine;
  const before =
    appends && (files.has(path) || reader.files.kindOf(path)) ? textOfFile(path, way, frame) : '';
  const text =
    before.length + file.text.length > maxValueLength
      ? reader.unknowns.derived('a long file', before, file.text)
      : before + file.text;
  reader.spend(files.size >> 3);
  way.machine = { ...way.machine, files: withEntry(files, path, { ...file, text }) };
  if (appends) doubtSelectionsIn(path, way);
  else forget(path, way);
  selectAsIn(text, path, file.place, way, frame);
  // Terraform keeps the selected workspace there.
  if (path.endsWith('/.terraform/environment')) {
    const workspace = wordOf(text.trim(), [file.place]);
    const workspaces = withEntry(way.machine.workspaces, folderOf(folderOf(path)), workspace);
    way.machine = { ...way.machine, workspaces };
  }
  reader.options.listener?.written(path, frame, false);
}

export function writeUnknown(path: string, { place, program }: Call, way: Way, frame: Frame): void {
  const text = frame.reader.unknowns.derived(`a file from \`${program}\``);
  writeFile(absolute(way.shell.folder, path), { text, place }, way, frame);
}

/** Files whose names are not known come into the folder, and Terraform may read one of them unasked. */
export function receiveFiles(folder: string, call: Call, way: Way, frame: Frame): void {
  const name = frame.reader.unknowns.derived('a file that is fetched');
  writeUnknown(`${folder}/${name}.auto.tfvars`, call, way, frame);
}

/** A committed folder stands for itself; a folder in a clone has a module source. */
function sourceOf(path: string, way: Way, { reader }: Frame): string | undefined {
  for (const [folder, { source }] of way.machine.copies) {
    if (path !== folder && !path.startsWith(`${folder}/`)) continue;
    const rest = path.slice(folder.length);
    if (source.startsWith('/') || rest === '') return source + rest;
    const [address, query] = source.split('?');
    return `${address}${/[^:]\/\//.test(address) ? '' : '/'}${rest}${query ? `?${query}` : ''}`;
  }
  return reader.files.kindOf(path) === 'folder' && !reader.files.isForeign(path) ? path : undefined;
}

export function fill(folder: string, from: FolderCopy, way: Way): void {
  way.machine = { ...way.machine, copies: withEntry(way.machine.copies, folder, from) };
}

/** A folder that is copied over a root gives it its variable files and its code. */
function overlay(from: string, to: string, { place }: Call, way: Way, frame: Frame): void {
  const { files, unknowns } = frame.reader;
  if (!isKnown(to) || !files.namesIn(to).some(isConfigurationFile)) return;
  for (const name of files.namesIn(from).filter(isHclFile)) {
    const file = { text: unknowns.derived('a copied file'), copyOf: `${from}/${name}`, place };
    writeFile(`${to}/${name}`, file, way, frame);
  }
}

function forgetWorkspace(folder: string, way: Way): void {
  const workspaces = new Map(way.machine.workspaces);
  if (workspaces.delete(folder)) way.machine = { ...way.machine, workspaces };
}

const remove: FileCommand = ({ args, place }, way, { reader }) => {
  const paths = args.map(arg => absolute(way.shell.folder, arg.text));
  for (const path of paths.filter(each => isVariableFile(each) || isConfigurationFile(each)))
    if (reader.files.kindOf(path)) noteEdit(path, undefined, place, way);
  for (const path of paths) {
    forgetSelectionsIn(path, way);
    const folder = /^(.*)\/\.terraform(\/environment)?$/.exec(path)?.[1];
    if (folder) forgetWorkspace(folder, way);
  }
  const isKept = ([path]: [string, unknown]) =>
    !paths.some(each => path === each || path.startsWith(`${each}/`));
  const { files, copies } = way.machine;
  reader.spend(((files.size + copies.size) * paths.length) >> 3);
  if ([...files, ...copies].every(isKept)) return;
  way.machine = {
    ...way.machine,
    files: new Map([...files].filter(isKept)),
    copies: new Map([...copies].filter(isKept)),
  };
};

/** A pattern is left as written where it finds no committed file. */
const takesAnyVariableFile = /\*((\.auto)?\.tfvars(\.json)?)?$/;

export const copy: FileCommand = (call, way, frame) => {
  const { files } = frame.reader;
  const { folder } = way.shell;
  const texts = call.args.map(arg => arg.text);
  const intoFlags = /^(cp|mv|ln|install)$/.test(call.program) ? ['-t', '--target-directory'] : [];
  const names = operandsIn(
    texts,
    flag =>
      intoFlags.includes(flag) ||
      (/^(-[moePiF]|--exclude|--include)$/.test(flag) && call.program !== 'cp'),
  );
  const into = optionIn(texts, intoFlags);
  const target = into ? `${into}/` : names.pop();
  if (target === undefined) return;
  const to = absolute(folder, target);
  const isFolder =
    /(^|\/)\.{0,2}$/.test(target) ||
    names.length > 1 ||
    files.kindOf(to) === 'folder' ||
    way.machine.files.has(`${to}/`);
  for (const name of names) {
    // A link's target is read from the folder that the link lies in.
    const from = absolute(
      call.program === 'ln' ? absolute(to, isFolder ? '.' : '..') : folder,
      name,
    );
    const copiesContent = name.endsWith('/.') || (call.program === 'rsync' && name.endsWith('/'));
    const path = isFolder && !copiesContent ? absolute(to, nameOf(from).replace(/^.*:/, '')) : to;
    const source = sourceOf(from, way, frame);
    const written = way.machine.files.get(from);
    const kubeconfig = kubeconfigText(from, way, frame);
    if (source !== undefined) {
      const mayDiffer = way.machine.copies.has(path) || source !== from;
      fill(path, { source, place: call.place, mayDiffer }, way);
      if (source === from) overlay(from, path, call, way, frame);
    } else if (kubeconfig) {
      const linksTo = call.program === 'ln' ? from : undefined;
      writeFile(path, { text: kubeconfig, linksTo, place: call.place }, way, frame);
    } else if (written) writeFile(path, written, way, frame);
    else if ((name.includes(':') && copiesContent) || (isFolder && takesAnyVariableFile.test(name)))
      receiveFiles(to, call, way, frame);
    else if (
      !files.covers(from) ||
      files.isForeign(from) ||
      name.includes(':') ||
      (isKnown(from) && !files.kindOf(from))
    )
      writeUnknown(path, call, way, frame);
    else
      writeFile(
        path,
        { text: frame.reader.unknowns.derived('a copied file'), copyOf: from, place: call.place },
        way,
        frame,
      );
    if (call.program === 'mv' && from !== path) {
      forgetSelectionsIn(from, way);
      if (isHclFile(from)) remove({ ...call, args: [wordOf(from)] }, way, frame);
    }
  }
};

const download: FileCommand = (call, way, frame) => {
  // Short flags may stand together, as in `-fsSLo`.
  const texts = call.args.map(({ text }) => text.replace(/^-[a-zA-Z]+([oO])$/, '-$1'));
  const isCurl = call.program === 'curl';
  const named = optionIn(texts, isCurl ? ['-o', '--output'] : ['-O', '--output-document']);
  const keepsName = !isCurl || texts.some(text => /^(-[a-zA-Z]*O|--remote-name)/.test(text));
  const path = named ?? (keepsName ? texts.map(nameOf).find(isVariableFile) : undefined);
  if (path && path !== '-') writeUnknown(path, call, way, frame);
  else print(`${frame.reader.unknowns.derived(`the output of \`${call.program}\``)}\n`, way, frame);
};

const tee: FileCommand = ({ args, place }, way, frame) => {
  const texts = args.map(arg => arg.text);
  const text = frame.input ?? frame.reader.unknowns.derived('the input of `tee`');
  for (const name of texts.filter(each => !each.startsWith('-')))
    writeFile(
      absolute(way.shell.folder, name),
      { text, place },
      way,
      frame,
      texts.some(each => /^(-a|--append)$/.test(each)),
    );
  print(text, way, frame);
};

/** A folder that is made is kept as a file whose path ends in a slash. */
const mkdir: FileCommand = ({ args, place }, way) => {
  for (const { text } of args.filter(arg => !arg.text.startsWith('-'))) {
    const path = `${absolute(way.shell.folder, text)}/`;
    way.machine = {
      ...way.machine,
      files: withEntry(way.machine.files, path, { text: '', place }),
    };
  }
};

/** Programs that write files or fill folders. */
export const fileCommands: ReadonlyMap<string, FileCommand> = new Map(
  Object.entries({
    cp: copy,
    mv: copy,
    ln: copy,
    scp: copy,
    rsync: copy,
    install: copy,
    curl: download,
    wget: download,
    tee,
    sponge: tee,
    mkdir,
    rm: remove,
    unlink: remove,
    truncate: remove,
    sed: editInPlace,
    gsed: editInPlace,
    perl: editInPlace,
    yq: editInPlace,
    hcledit: editHcl,
    patch: applyDiff,
  }),
);
