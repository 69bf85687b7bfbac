import type { Redirection } from 'unbash';
import { isVariableFile } from '../fileKinds';
import { textOfFile, writeFile } from './files';
import type { Frame } from './Reader';
import { absolute } from './ShellFiles';
import type { Way } from './way';
import { expandWhole, outputOf } from './words';

function inputOf(redirection: Redirection, way: Way, frame: Frame): string | undefined {
  if (redirection.type === 'HereDoc') {
    const { body, operator, delimiter } = redirection;
    const value = delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])|\\\n/g, '$1');
    const { text } = expandWhole(
      { value, parts: body.parts, pos: body.pos, end: body.end },
      way,
      frame,
    );
    return operator === '<<-' ? text.replace(/^\t+/gm, '') : text;
  }
  const { target, operator } = redirection;
  if (!target || (operator !== '<' && operator !== '<<<')) return undefined;
  const [part] = target.parts ?? [];
  if (part?.type === 'ProcessSubstitution') return `${outputOf(part.script, way, frame)}\n`;
  const { text } = expandWhole(target, way, frame);
  return operator === '<<<'
    ? `${text}\n`
    : textOfFile(absolute(way.shell.folder, text), way, frame);
}

/** Runs `step` with its input and output where the redirections send them. */
export function redirected(
  redirections: readonly Redirection[],
  way: Way,
  frame: Frame,
  step: (way: Way, frame: Frame) => Way[],
): Way[] {
  let { input } = frame;
  let target: { path?: string; appends: boolean; at: Redirection } | undefined;
  for (const each of redirections) {
    input = inputOf(each, way, frame) ?? input;
    const isOutput =
      each.descriptor === undefined ||
      (each.descriptor.type === 'FileDescriptor' && each.descriptor.value === 1);
    if (each.type !== 'Redirect' || !each.target || !each.operator.includes('>')) continue;
    if (!isOutput && !isVariableFile(each.target.value)) continue;
    const { text } = expandWhole(each.target, way, frame);
    if (!isOutput) {
      const file = {
        text: frame.reader.unknowns.derived('what a descriptor is sent'),
        place: frame.script.placeOf(each),
      };
      writeFile(absolute(way.shell.folder, text), file, way, frame);
      continue;
    }
    const isLost = each.operator === '>&' || text.startsWith('/dev/');
    target = {
      path: isLost ? undefined : absolute(way.shell.folder, text),
      appends: each.operator.endsWith('>>'),
      at: each,
    };
  }
  if (!target) return step(way, { ...frame, input });
  const { output } = way;
  const isUnheard = target.path === undefined;
  const ways = step(
    { ...way, output: '' },
    { ...frame, input, isUnheard, aim: isUnheard ? frame.aim : undefined },
  );
  const place = frame.script.placeOf(target.at);
  for (const each of ways) {
    if (target.path !== undefined)
      writeFile(target.path, { text: each.output, place }, each, frame, target.appends);
    each.output = output;
  }
  return ways;
}
