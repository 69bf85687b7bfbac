import { soleOf } from '../../expressions/alternatives';
import { attributeIn, bodyValue } from '../../expressions/bodyValue';
import { evaluateAttribute } from '../../expressions/evaluate';
import { boolOf, stringOf } from '../../expressions/inspect';
import { NamedValue } from '../../expressions/NamedValue';
import type { Value } from '../../expressions/value';
import { failure, fieldsOf, known, namespace, through, unverified } from '../../expressions/value';
import type { Block } from '../../hcl/ast';
import { checkoutPath, pathIn, resolve } from '../../paths';
import type { Config } from './Config';

export const generatedFolder = '.terragrunt-stack';
export const valuesFileName = 'terragrunt.values.hcl';

/** Where a `unit` or `stack` block puts its files; undefined if that is not known. */
export function targetOf(block: Block, stack: Config): string | undefined {
  const field = (name: string) => soleOf(bodyValue(block, stack).get(name));
  const path = stringOf(field('path'));
  const isBeside = boolOf(field('no_dot_terragrunt_stack'));
  return path && resolve(isBeside ? stack.folder : pathIn(stack.folder, generatedFolder), path);
}

/** `unit` and `stack` in a stack's file, which give the folders of its blocks. */
export function blocksOfStack(type: string, stack: Config): Value {
  return namespace(label => {
    const block = stack.blocks(type).find(({ labels }) => labels[0] === label);
    const folder = block && targetOf(block, stack);
    return folder === undefined
      ? failure()
      : fieldsOf(new Map([['path', () => known(`${checkoutPath}/${folder}`)]]));
  });
}

/** The block that generates the folder, and the stack's file that holds it. */
export function generatorOf(folder: string, asker: Config) {
  const generated = asker.reading.repository.stackFolders.get(folder);
  const stack = generated && asker.open(`${checkoutPath}/${generated.stackFile}`, 'read');
  return stack && generated.block && { block: generated.block, stack };
}

/** `values`: those of the generating block, else those of a committed file. */
export function valuesOf(config: Config): Value {
  const { repository, unit } = config.reading;
  const hasOwn = (folder: string) =>
    repository.stackFolders.has(folder) || repository.has(pathIn(folder, valuesFileName));
  const folder = config.isStack || hasOwn(config.workingFolder) ? config.workingFolder : unit;
  const generator = generatorOf(folder, config);
  const given = attributeIn(generator?.block, 'values');
  if (generator && given) {
    const { type, labels } = generator.block;
    const step = new NamedValue(`${type}.${labels[0]}.values`, undefined, given, 'is');
    return through(step, evaluateAttribute(given, generator.stack));
  }
  const file = config.open(`${checkoutPath}/${pathIn(folder, valuesFileName)}`, 'read');
  if (file) return bodyValue(file.file, file);
  if (generator) return failure();
  const reason = '`values` come from a Terragrunt stack that is not in this repository';
  return unverified({ code: 'not-computed', reason }, 'values');
}
