import { runningTerraform } from './aims';
import type { Builtin } from './builtins';
import { Script } from './Script';
import { runScript } from './scripts';
import type { Trap } from './way';
import { copyOf, ending } from './way';

/** A handler is read for its runs alone: when the shell ends, or before another takes its place. */
export const trap: Builtin = (call, way, frame) => {
  const [handler, ...names] = call.args.filter(({ text }) => text !== '--');
  if (!handler) return ending(way, true);
  const signals = (names.length > 0 ? names : [handler]).map(({ text }) =>
    text === '0' ? 'EXIT' : text.toUpperCase().replace(/^SIG/, ''),
  );
  const { traps } = way.shell;
  const replaced = traps.filter(each => each.signals.every(name => signals.includes(name)));
  const script = new Script([handler], call.place);
  const own: Trap = {
    signals,
    mayRunTerraform: at =>
      runningTerraform.lastIn(
        script.tree.commands,
        0,
        script.tree.commands.length,
        [at],
        frame.reader,
      ) >= 0,
    read(at) {
      if (!own.mayRunTerraform(at)) return;
      const start = { ...copyOf(at), leaving: undefined, status: 'unknown' as const };
      start.shell.traps = [];
      runScript(script, start, frame, runningTerraform);
    },
  };
  for (const each of replaced) each.read(way);
  way.shell.traps = [
    ...traps.filter(each => !replaced.includes(each)),
    ...(names.length > 0 && !/^-?$/.test(handler.text) ? [own] : []),
  ];
  return ending(way, true);
};
