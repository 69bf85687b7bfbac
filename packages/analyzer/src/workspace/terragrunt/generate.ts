import { providerTypes } from '@kube-provider-audit/report';
import { attributeOf } from '../../expressions/access';
import { isGuess, soleOf, soundOptionsOf } from '../../expressions/alternatives';
import { withinBudget } from '../../expressions/budget';
import { boolOf, stringOf } from '../../expressions/inspect';
import type { Doubt } from '../../expressions/provenance';
import { leadsTo } from '../../expressions/provenance';
import { partsOf } from '../../expressions/text';
import type { Text, Value } from '../../expressions/value';
import { SourceFile } from '../../hcl/SourceFile';
import { pathIn } from '../../paths';
import { isAutomaticVariableFile, isConfigurationFile } from '../../fileKinds';
import { alignWithSource } from './alignWithSource';
import { sharedTextOf, writeWithHoles } from './generatedText';
import type { GenerateBlock, Unit } from './readUnit';

/** The Terraform and variable files that a unit's `generate` blocks write. */
export interface Generated {
  readonly files: {
    readonly name: string;
    readonly text: SourceFile;
    readonly keepsExisting: boolean;
  }[];
  /** What Terragrunt puts in but the source does not give, by the name that stands for it in the text. */
  readonly values: Map<string, Value>;
  readonly faults: Doubt[];
}

const ownPath = /\bpath\s*=.*/g;
const wordThatMatters = new RegExp(
  `${providerTypes.join('|')}|\\b(locals|variable|data|ephemeral|resource|module)\\b`,
);

/** False for a file that only sets up a backend or another provider. */
function mayMatter(name: string, parts: Text['parts']): boolean {
  return (
    !isConfigurationFile(name) ||
    parts.some(part => typeof part === 'string' && wordThatMatters.test(part))
  );
}

function generate({ label, fields, place }: GenerateBlock, folder: string, into: Generated): void {
  const field = (name: string) => soleOf(attributeOf(fields, name));
  const name = stringOf(field('path'));
  const isRead = name === undefined || isConfigurationFile(name) || isAutomaticVariableFile(name);
  if (boolOf(field('disable')) || !isRead) return;
  const options = soundOptionsOf(attributeOf(fields, 'contents'));
  const contents = options.find(({ value }) => value.kind !== 'opaque' && stringOf(value) !== '');
  const shared = options.length > 1 ? sharedTextOf(options, place) : undefined;
  const pieces = shared ?? (contents && partsOf(contents.value));
  const isOpen = !shared && (options.length > 1 || options.some(({ given }) => isGuess(given)));
  const written =
    name && contents && pieces ? writeWithHoles(pieces, name, into.values) : undefined;
  if (
    name === undefined ||
    written?.lacksLines ||
    options.length === 0 ||
    options.some(({ value }) => value.kind === 'opaque') ||
    (isOpen && options.some(({ value }) => mayMatter(name, partsOf(value) ?? [])))
  ) {
    into.faults.push({
      code: 'generate-not-evaluated',
      reason: `the ${name === undefined ? 'path' : 'text'} that \`generate "${label}"\` in \`${place.source.locate(place).file}\` writes is not known`,
      place,
    });
  }
  if (name === undefined || !contents || !written) return;
  const { text } = written;
  const literals = leadsTo('literal', contents.value.from).map(lead => lead.origin.place);
  const origin = alignWithSource(text, literals, place);
  into.files.push({
    name,
    text: new SourceFile(pathIn(folder, name), text, origin.source.module, origin),
    keepsExisting: stringOf(field('if_exists')) === 'skip',
  });
}

/** The Terraform files that a unit copies in, as with `contents = file("provider.tf")`. */
export function templatesOf(unit: Unit, folder: string): string[] {
  if (!unit.files.some(({ source }) => /\.(tf|tofu)"/.test(source.text.replace(ownPath, ''))))
    return [];
  const { files } = withinBudget(() => generateFiles(unit, folder)) ?? { files: [] };
  return files.map(({ text }) => text.generatedFrom!.source.path);
}

export function generateFiles(unit: Unit, folder: string): Generated {
  const generated: Generated = { files: [], values: new Map(), faults: [] };
  for (const block of unit.generates()) generate(block, folder, generated);
  return generated;
}
