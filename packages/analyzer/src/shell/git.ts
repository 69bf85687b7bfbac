import { isHclFile, isVariableFile } from '../fileKinds';
import { checkoutPath, nameOf } from '../paths';
import { changeOfAnything } from './codeEdits';
import { applyDiff, noteEdit } from './edits';
import type { FileCommand } from './files';
import { fill, print, writeUnknown } from './files';
import { operandsIn, optionIn } from './options';
import type { Call, Frame } from './Reader';
import { isScannedRef } from './refs';
import { absolute } from './ShellFiles';
import { wordOf } from './Unknowns';
import type { Way } from './way';

/** It is no file to restore, and the folder is this repository's own. */
function isAnotherRef(ref: string, folder: string, { reader }: Frame): boolean {
  const { files, unknowns, options } = reader;
  const isOwn = files.kindOf(folder) === 'folder' && !files.isForeign(folder);
  const isChosenAtStart = options.isByHand && unknowns.at(ref)?.fromCaller;
  return (
    isOwn &&
    !isChosenAtStart &&
    !isScannedRef(unknowns.textFrom(wordOf(ref))) &&
    !files.kindOf(absolute(folder, ref))
  );
}

/** The ref whose files the command puts into the work tree. */
function refTakenBy(
  args: readonly string[],
  [action, first, second]: readonly string[],
): string | undefined {
  if (action === 'pull') return second;
  if (action === 'merge' || action === 'rebase') return first;
  if (action === 'reset') return args.includes('--hard') ? first : undefined;
  if (!/^(checkout|switch)$/.test(action) || args.some(arg => /^(--|--orphan)$/.test(arg)))
    return undefined;
  // `-B` is followed by the new branch's name.
  if (args.includes('-B')) return second;
  return second ? undefined : first;
}

/** Each may have been taken away or put back as it is committed, depending on flags and on what git ignores. */
function doubtVariableFiles(
  action: string,
  folder: string,
  call: Call,
  way: Way,
  frame: Frame,
): void {
  const restores =
    /^(checkout|restore|stash)$/.test(action) || call.args.some(({ text }) => text === '--hard');
  const isBranch = call.args.some(({ text }) => /^-[bB]$/.test(text));
  if (action !== 'clean' && (!restores || isBranch)) return;
  for (const path of [...way.machine.files.keys()]) {
    if (!isVariableFile(path) || !path.startsWith(`${folder}/`)) continue;
    const isCommitted = frame.reader.files.kindOf(path) === 'file';
    if (isCommitted !== (action === 'clean')) writeUnknown(path, call, way, frame);
  }
}

export const git: FileCommand = (call, way, frame) => {
  const args = call.args.map(arg => frame.reader.unknowns.byDefault(arg.text));
  const operands = operandsIn(args, flag =>
    /^(-[CcbomX]|--(branch|depth|origin|config|filter))$/.test(flag),
  );
  const [action, first, second] = operands;
  const { place } = call;
  const folder = absolute(way.shell.folder, optionIn(args, ['-C']) ?? '.');
  if (action === 'apply') applyDiff(call, way, frame);
  const isCheckout = action === 'checkout' && args[args.indexOf(first) - 1] !== '--';
  const commit = action === 'restore' ? optionIn(args, ['-s', '--source']) : isCheckout && first;
  if (commit && commit !== 'HEAD' && !isHclFile(commit))
    for (const path of args.filter(isHclFile))
      noteEdit(absolute(folder, path), undefined, place, way);
  if (action === 'clone' && first) {
    const ref = optionIn(args, ['-b', '--branch']);
    const address = first.replace(/^(https?:\/\/)[^/]*@/, '$1');
    const path = absolute(folder, second ?? nameOf(address).replace(/\.git$/, ''));
    fill(path, { source: `git::${address}${ref ? `?ref=${ref}` : ''}`, place }, way);
  }
  if (action === 'worktree' && first === 'add' && second) {
    const mayDiffer = operands.length > 3 && isAnotherRef(operands[3], folder, frame);
    fill(absolute(folder, second), { source: checkoutPath, place, mayDiffer }, way);
  }
  if (frame.reader.files.kindOf(folder) === 'folder')
    doubtVariableFiles(action, action === 'clean' ? folder : checkoutPath, call, way, frame);
  const taken = refTakenBy(args, operands);
  if (taken && isAnotherRef(taken, folder, frame))
    way.machine = { ...way.machine, doubts: [...way.machine.doubts, changeOfAnything(place)] };
  const clone = way.machine.copies.get(folder)?.source;
  if (/^(checkout|switch)$/.test(action) && first && clone?.startsWith('git::'))
    fill(
      folder,
      { source: `${clone.split('?')[0]}?ref=${first.replace(/^(tags|origin)\//, '')}`, place },
      way,
    );
  print(`${frame.reader.unknowns.derived('the output of `git`')}\n`, way, frame);
};
