import type { Doubt } from '../expressions/provenance';
import type { Attribute, ParsedFile } from '../hcl/ast';
import { oncePer } from '../oncePer';
import type { Setting } from '../shell/invocation';
import { holdsSecrets, overriderOf } from '../shell/overrides';
import { gapOf, knownText } from '../shell/text';
import { argumentsOf } from '../workspace/legacySyntax';
import type { Root } from '../workspace/loadRoot';
import { literalIn, literalOf, syntaxFaultsOf } from '../workspace/Module';
import type { Loaded } from '../workspace/Package';
import type { Passed } from '../workspace/passed';
import type { Candidate, RunDoubt } from './Candidate';
import { variablesFromEnvironment } from './environmentArguments';
import type { Input, Run } from './Run';
import { passedAs } from './values';
import {
  automaticFilesOf,
  committedFile,
  hasEncryptedValues,
  inOrderOfReading,
  templatesOf,
} from './variableFiles';

/** One thing that sets variables. Of a run's layers, the last that sets a variable wins. */
type Layer =
  | { readonly kind: 'file'; readonly file: ParsedFile; readonly isAssumed?: boolean }
  | { readonly kind: 'value'; readonly name: string; readonly passed: Passed }
  | { readonly kind: 'unseen'; readonly file: Passed; readonly holdsSecrets: boolean }
  | { readonly kind: 'unread'; readonly fault: Doubt };

export const valuesIn = oncePer(
  (file: ParsedFile): ReadonlyMap<string, Attribute> =>
    new Map(argumentsOf(file).map(each => [each.name, each])),
);

function layerOfFile({ file, fault }: Loaded<ParsedFile>): Layer {
  return file ? { kind: 'file', file } : { kind: 'unread', fault };
}

function layerOfFlag(flag: Setting, root: Root, by: string): Layer {
  if (flag.kind === 'value')
    return { kind: 'value', name: flag.name, passed: passedAs(flag.name, flag.value, by) };
  const path = committedFile(flag.path, root);
  if (path !== undefined) {
    const layer = layerOfFile(root.repository.parse(path));
    return layer.kind === 'file' && overriderOf(flag.path) ? { ...layer, isAssumed: true } : layer;
  }
  const gap = gapOf({ label: 'a variable file that is not committed' }, ...flag.path.places);
  const file = passedAs('-var-file', gap, by);
  return { kind: 'unseen', file, holdsSecrets: holdsSecrets(knownText(flag.path) ?? '') };
}

/** Terraform's order, above `TF_VAR_`. Terragrunt puts a unit's arguments before its own command line's. */
function layersOf(root: Root, run: Candidate, by: string): Layer[] {
  const ofFlag = (flag: Setting) => layerOfFlag(flag, root, by);
  const automatic = automaticFilesOf(root);
  const placed = run.variables.flatMap(({ placedIn }) => placedIn ?? []);
  return [
    ...inOrderOfReading([...automatic.keys(), ...placed]).flatMap(name => [
      ...(automatic.has(name) ? [layerOfFile(automatic.get(name)!)] : []),
      ...run.variables.filter(({ placedIn }) => placedIn === name).map(ofFlag),
    ]),
    ...variablesFromEnvironment(run.environment).map(ofFlag),
    ...(root.unit?.extraArguments.variables ?? []).map(each =>
      each.kind === 'file' ? layerOfFile(root.repository.parse(each.path)) : each,
    ),
    ...run.variables.filter(({ placedIn }) => !placedIn).map(ofFlag),
    ...(run.givenFiles ?? []).map(layerOfFile),
  ];
}

function isEncrypted({ code }: Doubt): boolean {
  return code === 'encrypted-file';
}

function inputFrom(layers: readonly Layer[], name: string): Input {
  let input: Input = {};
  for (const layer of layers) {
    if (layer.kind === 'unread') {
      if (isEncrypted(layer.fault)) input = { ...input, encrypted: layer.fault };
    } else if (layer.kind === 'unseen') {
      // A file of secrets adds to what the committed files say, and does not contradict them.
      if (!(layer.holdsSecrets && input.given)) input = { ...input, unseenFile: layer.file };
    } else {
      const given =
        layer.kind === 'file'
          ? valuesIn(layer.file).get(name)
          : layer.name === name && layer.passed;
      if (given) input = { given };
      if (layer.kind === 'file' && layer.isAssumed) input = { ...input, isAssumed: true };
    }
  }
  return input;
}

/** Whether whoever runs the root by hand starts from a template that gives another value than the default. */
function differsInTemplate(root: Root, name: string): boolean {
  const block = root.top.module.variables.get(name);
  return templatesOf(root).some(file => {
    const own = valuesIn(file).get(name);
    const usual = own && literalIn(block, 'default');
    return usual !== undefined && literalOf(own!.expression) !== usual;
  });
}

/** Whether a unit's `extra_arguments` give the value only to other commands than the one that settles what is applied. */
function isForOtherCommand(given: Attribute | Passed, { unit }: Root, run: Candidate): boolean {
  const takers = unit?.extraArguments.takers.get('source' in given ? given.source.path : given);
  if (run.kind !== 'pipeline' && run.kind !== 'wrapper') return takers?.length === 0;
  return !!takers && !takers.includes(run.savesPlan || run.planOut ? 'plan' : 'apply');
}

/** Where a wrapper may leave `TF_VAR_name` alone, the variable's own empty default may hold. */
function emptyUnlessGiven(
  root: Root,
  name: string,
  run: Candidate,
  by: string,
): Passed | undefined {
  const text = run.environment.get(`TF_VAR_${name}`);
  const [gap, more] = text?.parts ?? [];
  const isOptional = typeof gap === 'object' && gap.mayBeUnset && more === undefined;
  return isOptional && literalIn(root.top.module.variables.get(name), 'default') === ''
    ? passedAs(`TF_VAR_${name}`, { ...text!, parts: [{ ...gap, byDefault: '' }] }, by)
    : undefined;
}

/** Applies Terraform's order of variables. */
export function inputsOf(
  root: Root,
  run: Candidate,
  by: string,
  environment: Run['environment'],
  doubts: readonly RunDoubt[],
): Pick<Run, 'input' | 'faults' | 'doubts' | 'files'> {
  const layers = layersOf(root, run, by);
  const files = layers.flatMap(layer => (layer.kind === 'file' ? layer.file : []));
  const unread = layers.flatMap(layer => (layer.kind === 'unread' ? layer.fault : []));
  const isByHand = run.kind === 'wrapper' || run.kind === 'layout';
  return {
    input(name) {
      const input = inputFrom(layers, name);
      const given =
        input.given ?? emptyUnlessGiven(root, name, run, by) ?? environment.get(`TF_VAR_${name}`);
      const about = doubts.filter(({ variables }) =>
        typeof variables === 'string'
          ? variables === 'any' || !(variables === 'unset' ? input.given : given)
          : variables.has(name),
      );
      return {
        ...input,
        given,
        doubt: about.find(({ isSlight }) => !isSlight)?.doubt,
        isAssumed:
          about.length > 0 ||
          !!input.isAssumed ||
          (!!given && isForOtherCommand(given, root, run)) ||
          (!given && (hasEncryptedValues(root) || (isByHand && differsInTemplate(root, name)))),
      };
    },
    faults: [...unread.filter(fault => !isEncrypted(fault)), ...files.flatMap(syntaxFaultsOf)],
    doubts: [
      ...unread.filter(isEncrypted),
      ...doubts.flatMap(({ doubt, variables }) => (typeof variables === 'string' ? doubt : [])),
    ],
    files: [...files, ...unread.flatMap(({ place }) => place ?? [])].map(
      ({ source }) => source.path,
    ),
  };
}
