import { nameOf } from '../../paths';
import { assignmentIn } from '../../shell/assignments';
import { Decisions } from '../../shell/Decisions';
import type { Processes } from '../../shell/Processes';
import type { Call } from '../../shell/Reader';
import { absolute } from '../../shell/ShellFiles';
import { textOf } from '../../shell/text';
import type { Word } from '../../shell/Unknowns';
import { wordOf } from '../../shell/Unknowns';
import type { Entry, Wrapper } from '../wrapper/Wrapper';
import { JustModule } from './JustModule';

const justfileNames = ['justfile', 'Justfile', '.justfile', 'JUSTFILE'];

function withJustfile(
  { args, place }: Call,
  processes: Processes,
  use: (module: JustModule, words: readonly Word[]) => void,
): void {
  const overrides = new Map<string, Word>();
  const flags = new Map<string, string | undefined>();
  let at = 0;
  for (; at < args.length; at++) {
    const { text } = args[at];
    const [name, value] = assignmentIn(args[at], place) ?? [];
    const [, flag, attached] =
      /^(-[fdE]|--justfile|--working-directory|--dotenv-(?:path|filename))(?:=([^]*))?$/.exec(
        text,
      ) ?? [];
    if (/^(-[ln]|--(list|dry-run|summary|show|evaluate|fmt|choose|version))$/.test(text)) return;
    if (name && value) overrides.set(name, value);
    else if (text === '--set') overrides.set(args[++at]?.text, args[++at] ?? wordOf(''));
    else if (/^(-E|--dotenv)/.test(flag)) flags.set('dotenv', attached ?? args[++at]?.text);
    else if (flag)
      flags.set(/^(-f|--j)/.test(flag) ? 'file' : 'folder', attached ?? args[++at]?.text);
    else if (!text.startsWith('-')) break;
  }
  const { folder } = processes.shell;
  // `just infra/plan` runs a recipe of the justfile in that folder.
  const words = args.slice(at);
  const slash = words[0]?.text.lastIndexOf('/') ?? -1;
  const start = absolute(folder, slash < 0 ? '.' : words[0].text.slice(0, slash));
  if (slash >= 0)
    words.splice(
      0,
      1,
      ...[words[0].text.slice(slash + 1)].filter(Boolean).map(text => wordOf(text)),
    );
  const candidates = flags.has('file')
    ? [absolute(folder, flags.get('file') ?? '')]
    : processes.foldersUpFrom(start).flatMap(each => justfileNames.map(name => `${each}/${name}`));
  const path = candidates.find(each => processes.reader.files.kindOf(each) === 'file');
  if (path === undefined) return;
  Decisions.readEachWay(processes, decisions => {
    const module = new JustModule(path, {
      processes,
      decisions,
      path,
      overrides,
      dotenv: flags.get('dotenv'),
    });
    if (flags.has('folder')) module.folder = absolute(folder, flags.get('folder') ?? '.');
    use(module, words);
  });
}

function entriesIn(module: JustModule, prefix: string): Entry[] {
  const open = [...module.file.recipes.values()].filter(
    ({ name, attributes }) => !name.startsWith('_') && !attributes.has('private'),
  );
  return [
    ...open.map(({ name, place }) => ({
      key: `${module.path}:${name}`,
      name: prefix + name,
      place,
      command: [textOf('just'), textOf(prefix + name)],
      takesMoreArgs: true,
    })),
    ...[...module.modules].flatMap(([name, inner]) => entriesIn(inner, `${prefix}${name}::`)),
  ];
}

export const justfiles: Wrapper = {
  name: 'just',
  tool: {
    programs: ['just'],
    run: (call, processes) =>
      withJustfile(call, processes, (module, words) => {
        for (let rest = module.run(words); rest.length > 0;) rest = module.run(rest);
      }),
  },
  isEntry: path => justfileNames.includes(nameOf(path)),
  isPart: path => path.endsWith('.just'),
  calledAs: ['mod'],
  entriesIn(call, processes) {
    let entries: Entry[] = [];
    withJustfile(call, processes, module => {
      entries = entriesIn(module, '');
    });
    return entries;
  },
};
