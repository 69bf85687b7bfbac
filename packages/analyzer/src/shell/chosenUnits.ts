import type { Invocation } from './invocation';
import { absolute, pathInCheckout } from './ShellFiles';
import type { TerraformArguments } from './terraformArguments';
import { valuesOf } from './terraformArguments';
import { isKnown } from './Unknowns';

/** A filter that is only a path or a name. Others ask for dependencies, changes or attributes. */
function globOfFilter(query: string): string | undefined {
  const text = query
    .replace(/^\{(.*)\}$/, './$1')
    .replace(/^path=/, './')
    .replace(/^name=/, '');
  if (!/^[\w./*-]+$/.test(text) || text.includes('...')) return undefined;
  return /^\.?\.?\//.test(text) ? text : `**/${text}`;
}

/** The units that the flags of a Terragrunt run in `folder` keep it to, and those that they leave out. */
export function chosenUnits(
  command: TerraformArguments,
  folder: string,
  fill: (text: string) => string,
): Pick<Invocation, 'included' | 'excluded'> {
  const textsOf = (flag: RegExp) => valuesOf(command, flag).map(({ text }) => fill(text));
  const patternOf = (text: string | undefined) =>
    text !== undefined && isKnown(folder + text)
      ? pathInCheckout(absolute(folder, text))
      : undefined;
  const filters = textsOf(/^filter$/);
  const included = [
    ...textsOf(/^(terragrunt|queue)-include-dir$/),
    ...filters.filter(query => !query.startsWith('!')).map(globOfFilter),
  ].map(patternOf);
  const excluded = [
    ...textsOf(/^(terragrunt|queue)-exclude-dir$/),
    ...filters.filter(query => query.startsWith('!')).map(query => globOfFilter(query.slice(1))),
  ].flatMap(text => patternOf(text) ?? []);
  // One that is not known may take in any unit.
  const isKept = included.length > 0 && included.every(each => each !== undefined);
  return { ...(isKept && { included }), ...(excluded.length > 0 && { excluded }) };
}
