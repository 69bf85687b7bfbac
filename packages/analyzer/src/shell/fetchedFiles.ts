import { isAutomaticVariableFile, isVariableFile } from '../fileKinds';
import { terraformPrograms } from '../knowledge/commands';
import type { FileCommand } from './files';
import { copy, receiveFiles, writeUnknown } from './files';
import { operandsIn, optionIn } from './options';
import { variableFilesWrittenBy } from './otherLanguages';
import type { Call, Frame } from './Reader';
import { absolute } from './ShellFiles';
import { wordOf } from './Unknowns';
import type { Way } from './way';

/** Most archives hold a program, such as Terraform itself. */
const unpack: FileCommand = (call, way, frame) => {
  const texts = call.args.map(arg => arg.text);
  const extracts = call.program === 'unzip' || /^(-?[a-wyz]*x[a-z]*|--extract)$/.test(texts[0]);
  const folder = optionIn(texts, call.program === 'unzip' ? ['-d'] : ['-C', '--directory']);
  const holdsValues = (text: string) =>
    /(vars|values|config|settings)[^/]{0,99}\.(zip|tar|tgz)/i.test(text);
  if (extracts && texts.some(holdsValues)) receiveFiles(folder ?? '.', call, way, frame);
};

/** An argument that only says which names to look for or to leave out. */
function isPattern(texts: readonly string[], at: number, { program }: Call): boolean {
  if (/\*|^--(ex|in)clude=/.test(texts[at])) return true;
  if (/^(-x|--(ex|in)clude|-i?name|-path)$/.test(texts[at - 1])) return true;
  return /^e?grep$/.test(program) && at === texts.findIndex(text => !text.startsWith('-'));
}

/** Whether it writes the file or reads it, a program that names one which is not committed shows that it is there. */
function noteUnseenFiles(texts: readonly string[], call: Call, way: Way, frame: Frame): void {
  for (const [at, text] of texts.entries()) {
    if (!text.includes('.tfvars') || /\s/.test(text) || isPattern(texts, at, call)) continue;
    const name = text.replace(/^[\w-]+=|\.(gpg|asc|gz)$/g, '');
    const path = absolute(way.shell.folder, name);
    const isThere = way.machine.files.has(path) || frame.reader.files.kindOf(path);
    if (isAutomaticVariableFile(path) && !isThere) writeUnknown(name, call, way, frame);
  }
}

const interpreter = /^(python[\d.]*|node|deno|bun|tsx|ts-node|ruby|php|g?awk)$/;

/** A program in a language that is not followed, given as an argument, as input or as a file. */
function noteFilesOfProgram(texts: readonly string[], call: Call, way: Way, frame: Frame): void {
  const { files, unknowns } = frame.reader;
  const code = texts.map(text =>
    /\.([cm]?[jt]s|rb|php|awk)$/.test(text)
      ? files.read(absolute(way.shell.folder, text))?.text
      : text,
  );
  const start = unknowns.derived(`a name from \`${call.program}\``);
  for (const name of variableFilesWrittenBy([frame.input, ...code].join('\n'), start))
    writeUnknown(name, call, way, frame);
}

const takesValue = /^--(exclude|include|profile|region|endpoint-url)$/;

/** A program that has no row of its own: a cloud's `cp` or `sync`, an unpacker, or one that is told to write a variable file. */
export const writeByArguments: FileCommand = (call, way, frame) => {
  const texts = call.args.map(arg => arg.text);
  const at = texts.findIndex(text => /^(cp|copy|r?sync)$/.test(text));
  const [from, to] = at < 0 ? [] : operandsIn(texts.slice(at + 1), flag => takesValue.test(flag));
  if (from?.includes(':') && to !== undefined) {
    const isWhole = /sync/.test(texts[at]) || texts.includes('--recursive');
    copy({ ...call, args: [wordOf(isWhole ? `${from}/.` : from), wordOf(to)] }, way, frame);
    return;
  }
  if (call.program === 'tar' || call.program === 'unzip') unpack(call, way, frame);
  if (interpreter.test(call.program)) noteFilesOfProgram(texts, call, way, frame);
  const batch = texts.includes('download-batch') && optionIn(texts, ['-d', '--destination']);
  if (batch) receiveFiles(batch, call, way, frame);
  if (!texts.some(text => text.includes('.tfvars'))) return;
  const fileFlags = texts.includes('download') ? ['-f', '--file'] : [];
  const path = optionIn(texts, ['-o', '-out', '--out', '--output', '--out-file', ...fileFlags]);
  if (path && isVariableFile(path)) writeUnknown(path, call, way, frame);
  else if (!terraformPrograms.has(call.program)) noteUnseenFiles(texts, call, way, frame);
};
