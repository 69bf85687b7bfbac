import { parseTemplate } from '../../hcl/parseTemplate';
import { SourceFile } from '../../hcl/SourceFile';
import { maxAlternatives } from '../../limits';
import { checkoutPath, nameOf, normalise, resolve } from '../../paths';
import { attributeOf, elementOf } from '../access';
import { mapValue } from '../alternatives';
import { spend } from '../budget';
import { stringOf } from '../inspect';
import { chosenBy, joining, leadsOf, leadsTo, runnerFile, startingAt } from '../provenance';
import type { Scope } from '../scope';
import type { Known, Opaque, Single, Value } from '../value';
import {
  chosen,
  fieldsOf,
  input,
  known,
  listOf,
  opaque,
  retrace,
  tooLarge,
  unverified,
} from '../value';
import type { Call, SymbolicFunction } from './call';
import { computeOrDerive, derive } from './call';

function fileAt(path: Single, call: Call) {
  const text = stringOf(path);
  return text === undefined ? undefined : call.scope.readFile(text);
}

function onRunner(name: string, args: readonly Single[]): Opaque {
  const { id, from } = derive(name, args);
  const label = runnerFile;
  const file = name === 'file' ? stringOf(args[0]) : undefined;
  return {
    ...opaque(label, chosenBy(from, startingAt({ kind: 'input', label, file })), id),
    mayFail: true,
  };
}

function read(path: Single, call: Call): Single {
  const source = fileAt(path, call);
  const writer = leadsTo('attribute', path.from).find(
    ({ origin }) => origin.path[0] === 'filename',
  );
  if (!source && writer && !writer.origin.computed) {
    const reason = `\`file()\` reads the file of \`${writer.origin.subject.address}\`, which may not exist at plan time`;
    return unverified({ code: 'invalid-expression', reason, place: call.place });
  }
  if (!source) return onRunner('file', [path]);
  const place = { source, start: 0, end: source.text.length };
  const step = { address: 'file()', place: call.place, note: `reads \`${source.path}\`` };
  const from = startingAt({ kind: 'literal', place }, step);
  const own = path.from.inert ? from : chosenBy(path.from, from);
  const change = call.scope.changeTo?.(place);
  return known(source.text, change ? chosenBy(startingAt(change), own) : own);
}

/** A path such as `"envs/${var.name}.yaml"` is any of the repository's files that it can name. */
export function pathsLike(path: Single, scope: Pick<Scope, 'namesBetween'>): Value {
  const [before, name, after, more] = path.kind === 'text' ? path.parts : [];
  if (typeof before !== 'string' || typeof name !== 'object' || typeof after !== 'string' || more)
    return path;
  const isInput = leadsOf(name.from).some(({ origin }) => origin.kind === 'input');
  const names =
    isInput && /\.(ya?ml|json|hcl|tfvars)$/.test(after) ? scope.namesBetween?.(before, after) : [];
  if (!names?.length) return path;
  if (names.length > maxAlternatives) return tooLarge();
  const paths = names.map(each => [each, () => known(before + each + after, path.from)] as const);
  return elementOf(fieldsOf(new Map(paths)), name);
}

/** For a pattern with one star. Where nothing matches, the files may be made on the runner. */
function filesMatching([folder, pattern]: Single[], { scope }: Call): Value | undefined {
  const [, before, after] = /^([^*?[{]*)\*([^*?[{]+)$/.exec(stringOf(pattern) ?? '') ?? [];
  const path = stringOf(folder);
  const names = path && after ? scope.namesBetween?.(`${path}/${before}`, after) : [];
  if (!names?.length) return undefined;
  if (names.length > maxAlternatives) return tooLarge();
  const from = joining([folder.from, pattern.from]);
  return {
    ...listOf(
      names.map(name => known(before + name + after, from)),
      from,
    ),
    isSet: true,
  };
}

function render([path, variables]: Single[], call: Call): Value | undefined {
  if (!variables) return undefined;
  const source = fileAt(path, call);
  if (!source) return derive('templatefile', [onRunner('file', [path]), variables]);
  return rendered(source, path, variables, call);
}

/** `templatestring`. What it gives is traced to the place of the template's text. */
function renderText([template, variables]: Single[], call: Call): Value | undefined {
  const text = stringOf(template);
  if (!variables || text === undefined) return undefined;
  const { source, start } = leadsTo('literal', template.from)[0]?.origin.place ?? call.place;
  const written = new SourceFile(source.path, text, source.module, {
    source,
    offsetOf: () => start,
  });
  const value = rendered(written, template, variables, call);
  return retrace(value, from => joining([from, template.from]));
}

function rendered(source: SourceFile, path: Single, variables: Single, call: Call): Value {
  spend(source.text.length >> 4);
  const scope: Scope = {
    folder: call.scope.folder,
    lookup: name => attributeOf(variables, name),
    readFile: file => call.scope.readFile(file),
    // Terraform does not let a template render another.
    call: (name, args, place) =>
      name.startsWith('template') ? derive(name, args) : call.scope.call?.(name, args, place),
  };
  return chosen(
    joining([path.from, variables.from]),
    call.evaluate(parseTemplate(source), { source, scope }),
  );
}

/** For the functions that take the name of a folder out of `path.cwd` or `abspath()`. */
function onAbsolutePath(name: string): SymbolicFunction {
  return args => {
    const expanded = args.map(arg =>
      arg.kind === 'known' && arg.absolute ? known(arg.absolute, arg.from) : arg,
    );
    const result = computeOrDerive(name, expanded);
    return stringOf(result) === nameOf(checkoutPath) ? input("the checkout's folder") : result;
  };
}

export function absolutePath(path: Known, scope: Scope): Known {
  const inside = scope.folder === undefined ? undefined : resolve(scope.folder, String(path.value));
  return { ...path, absolute: inside && normalise(`${checkoutPath}/${inside}`) };
}

export const fileFunctions: Record<string, SymbolicFunction> = {
  // A path stays as it is written, `~` included, since the runner's folders are not known.
  pathexpand: ([path]) => path,
  abspath: ([path], { scope }) => (path.kind === 'known' ? absolutePath(path, scope) : path),
  basename: onAbsolutePath('basename'),
  dirname: onAbsolutePath('dirname'),
  split: onAbsolutePath('split'),
  templatefile: render,
  templatestring: renderText,
  fileset: filesMatching,
  file: ([path], call) => mapValue(pathsLike(path, call.scope), each => read(each, call)),
  filebase64: ([path], call) => computeOrDerive('base64encode', [read(path, call)]),
  fileexists: ([path], call) =>
    fileAt(path, call) ? known(true, path.from) : onRunner('fileexists', [path]),
};
