import type { SourceFile } from '../hcl/SourceFile';
import { kubeconfigCommands, mattersToRuns } from '../knowledge/commands';
import { bash } from '../libraries';
import { Script } from './Script';
import { withoutMarks, wordOf } from './Unknowns';

/** A Python or PowerShell script, cut down to the commands that a shell could run. */
interface Translation {
  readonly script: Script;
  /** Its commands may well not be run, or not as they are written. */
  readonly isLoose: boolean;
}

export const scriptName = /\.(sh|bash|zsh|py|ps1)$/;
const fetchingPrograms = new Set(kubeconfigCommands.map(({ program }) => program));
const printing = /^(print|raise|log(ger|ging)?\.\w+|sys\.exit)$/;
const translations = new WeakMap<SourceFile, Translation | undefined>();

/** A long string that starts its line is a docstring, unless it is an argument; any other may be a command. */
function withoutDocstrings(text: string): string {
  const parts = text.split(/"""|'''/);
  const isDocstring = (before: string) =>
    /(^|\n)[ \t]*$/.test(before.slice(-200)) && !/[(,=]$/.test(before.trimEnd());
  return parts.filter((_, index) => index % 2 === 0 || !isDocstring(parts[index - 1])).join('"');
}

/** Python passes a command as a string or as a list of them. Any word of it may be a variable, so none gives a name. */
function fromPython(text: string): string {
  return withoutDocstrings(text)
    .replace(/([,[(])[ \t\r]{0,9}\n/g, '$1')
    .split('\n')
    .flatMap(line => {
      const words = line.split('#')[0].split(/[\s"',[\]()]+/);
      const start = words.findIndex(word => fetchingPrograms.has(word));
      if (start < 0 || words.slice(0, start).some(word => printing.test(word))) return [];
      const isVariable = (word: string, before = '') =>
        !/^[\w./~=:@-]*$/.test(word) ||
        (!word.startsWith('-') &&
          !word.includes('/') &&
          !kubeconfigCommands.some(row => row.words.includes(word)) &&
          (before.startsWith('-') || /[_.]/.test(word)));
      return words
        .slice(start)
        .map((word, index, all) => (isVariable(word, all[index - 1]) ? '"$(python)"' : word))
        .join(' ');
    })
    .join('\n');
}

/** The variables that a program in another language may hand to the later steps of its job. */
export function exportsIn(code: string): string[] {
  const told = /(?<=exportVariable\(\s{0,40}["'`]|setvariable [^\]\n]{0,100}variable=)[\w.]+/g;
  const written = /(?<=["'`]|\\n)[A-Za-z_]\w{0,99}(?==|<<)/g;
  return [
    ...(/exportVariable|setvariable/.test(code) ? (code.match(told) ?? []) : []),
    ...(code.includes('GITHUB_ENV') ? (code.match(written) ?? []) : []),
  ];
}

const writesFile =
  /\.write(_text)?\(|\.dump\(|writeFile|File\.(write|open)|file_put_contents|\bopen\b.{1,200}["'][wa>]|\bprintf?\b.{0,200}>/;
const variableFileName = /(?<=["'`>}/])[\w./-]{0,200}\.tfvars(\.json)?(?=["'`])/g;

/** The variable files that a program in another language may write. `unknown` stands for the start of a name that it works out. */
export function variableFilesWrittenBy(code: string, unknown = '"$(program)"'): string[] {
  if (!code.includes('.tfvars') || !writesFile.test(code)) return [];
  const names = [...new Set(code.match(variableFileName))];
  return names.map(name => (/^(\.auto|\.tfvars|\/)/.test(name) ? unknown + name : name));
}

/** What it prints is unknown, and so are the variables that it exports and the variable files that it may write. */
function outputsOfPython(text: string): string {
  const files = variableFilesWrittenBy(text).map(name => `python > ${name}`);
  const exports = exportsIn(text).map(name =>
    text.includes('GITHUB_ENV')
      ? `echo "${name}=$(python)" >> "$GITHUB_ENV"`
      : `echo "##vso[task.setvariable variable=${name}]$(python)"`,
  );
  return ['', ...files, ...exports, 'python'].join('\n');
}

/** `… | Out-File PATH` as `… > PATH`. What is not plainly printed is unknown. */
function asRedirection(line: string, command: string): string {
  const at = line.lastIndexOf(command);
  const [before, flags] = [
    line.slice(0, line.lastIndexOf('|', at)),
    line.slice(at + command.length),
  ];
  const path = flags.replace(/-Encoding +\S+|(?<!\S)-[a-z]+/gi, '').trim();
  const sign = /^add|-Append/i.test(command + flags) ? '>>' : '>';
  return `${/^\s*echo /.test(before) ? before : 'pwsh'} ${sign} ${path}`;
}

/** An expression such as `$text.Replace('a', 'b')` is no command, and must not spoil the lines after it. */
function withoutExpression(line: string): string {
  const isCommand = !/[(){}'"]/.test(line) || !bash().parse(line).errors?.length;
  const runsProgram = /^\s*(\w+=\$\(pwsh\); )?(?!export )[a-z]+ /.test(line) && mattersToRuns(line);
  if (isCommand || runsProgram) return line;
  const assignment = /^(export )?\w+=/.exec(line)?.[0];
  return (assignment ? `${assignment}$(pwsh)` : '') + line.replace(/[^\n]+/g, '');
}

/** Ends a line for a pattern, but keeps the lines' numbers. */
const softBreak = '\u2028';
const blockEdges = new Map([
  ['@if', 'if which; then :'],
  ['@fi', 'fi'],
]);

/** Puts an edge in place of each brace of a block that may be skipped, as that of an `if` or an arm of a `switch`. */
function withBlockEdges(text: string): string {
  const open: ('switch' | 'condition' | 'other')[] = [];
  const edge = (name: string) => softBreak + name + softBreak;
  let start = 0;
  const marked = text.replace(/"(?:[^"`\n]|`.)*"|'[^'\n]*'|#.*|\$\{.*?\}|[{}]/g, (token, at) => {
    if (token !== '{' && token !== '}') return token;
    const head = text.slice(start, at);
    start = at + 1;
    if (token === '}') return open.pop() === 'condition' ? edge('@fi') : token;
    const keyword = /^[ \t]{0,40}(if|elseif|else|catch|switch)\b/im.exec(head)?.[1];
    if (keyword?.toLowerCase() === 'switch') open.push('switch');
    else open.push(keyword || open.at(-1) === 'switch' ? 'condition' : 'other');
    if (open.at(-1) === 'switch') return token + softBreak;
    return open.at(-1) === 'condition' ? edge('@if') : token;
  });
  return marked + edge('@fi').repeat(open.filter(kind => kind === 'condition').length);
}

function commandsIn(line: string): string {
  if (!line.includes(softBreak)) return withoutExpression(line).replace(/\|\s?$/, '');
  const commands = line
    .split(softBreak)
    .map(piece => blockEdges.get(piece) ?? withoutExpression(piece).trim().replace(/[;|]$/, ''))
    .filter(Boolean)
    .join('; ');
  return commands + '\n'.repeat(line.split('\n').length - commands.split('\n').length);
}

/** Keeps each line that starts with a program or sets a variable, and makes every other line empty. No condition is decided. */
export function fromPowerShell(text: string): string {
  const code = text
    .split(/<#|#>/)
    .map((part, index) => (index % 2 === 0 ? part : part.replace(/[^\n]+/g, '')))
    .join('');
  return withBlockEdges(code)
    .replace(/`(\r?\n)/g, '\\$1')
    .replace(/\$env:(\w{1,99})[ \t]{0,9}=[ \t]{0,9}(?=([a-z(])?)/gi, (_, name, command) =>
      command ? `export ${name}=$(pwsh); ` : `export ${name}=`,
    )
    .replace(/\$env:/gi, '$')
    .replace(/^[ \t]{0,40}(?=["'])(?=.{1,500}(\||>))/gm, 'echo ')
    .replace(/^[ \t]{0,40}Write-(Output|Host)\b/gim, 'echo')
    .replace(/^.{0,500}?\|[ \t]{0,9}(Out-File|Set-Content|Add-Content)\b.*$/gim, asRedirection)
    .replace(/^[ \t]{0,40}\$(\w{1,99})[ \t]{0,9}=[ \t]{0,9}(?=(["'])?)/gm, (_, name, quote) =>
      quote ? `${name}=` : `${name}=$(pwsh); `,
    )
    .replace(/\\(?=[\w.])/g, '/')
    .replace(/^[ \t]{0,40}(Set-Location|Push-Location)\b( -Path)?/gim, 'cd')
    .replace(/^[ \t]{0,40}& /gm, '')
    .replace(
      /^[ \t]{0,40}(if|else|elseif|for|foreach|while|do|switch|try|catch|finally|function|param|exit|return|break|[{}()[]).*$/gim,
      (line, word) => (/^\w+$/.test(word) && /^\s*\w+/.exec(line)![0].trim() !== word ? line : ''),
    )
    .split(/(?<!\\\r?)\n/)
    .map(commandsIn)
    .join('\n');
}

function translate(source: SourceFile): Translation | undefined {
  const text = withoutMarks(source.text);
  const place = { source, start: 0, end: text.length };
  if (source.path.endsWith('.py') || /^#!.*python/.test(text))
    return {
      script: new Script([wordOf(fromPython(text) + outputsOfPython(text))], place),
      isLoose: text.includes('KUBECONFIG'),
    };
  if (!source.path.endsWith('.ps1')) return undefined;
  return {
    script: new Script([wordOf(fromPowerShell(text))], place, true),
    isLoose: /^[ \t]{0,40}switch\b/im.test(text),
  };
}

/** Undefined for a shell script. */
export function otherLanguageOf(source: SourceFile): Translation | undefined {
  if (!translations.has(source)) translations.set(source, translate(source));
  return translations.get(source);
}
