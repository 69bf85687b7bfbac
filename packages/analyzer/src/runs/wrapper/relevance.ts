import type { SourceFile } from '../../hcl/SourceFile';
import { nameOf } from '../../paths';
import { recently } from '../../recently';
import type { Package } from '../../workspace/Package';
import type { Wrapper } from './Wrapper';

/** How many files may lie between a wrapper and the one that names Terraform. */
const maxHops = 3;
const thirdParty = /(^|\/)(node_modules|vendor|third_party|\.venv)\//;

const comment = /^[ \t]*#.*/gm;
/** The product's name in a sentence, that of a folder or a file, and a subcommand that sets up no run. */
const harmless = [
  /(?<=[a-z])(?<!cd|pushd) Terraform(?=[\s"',])|OpenTofu|OPENTOFU_/,
  /\.terra(form|grunt)|(terraform|tofu|terragrunt)(\/|\.(tf|lock|hcl)|rc\b)/,
  /(terraform|tofu|terragrunt)[ -]+(fmt|hclfmt|validate|docs|version|output|show|state|providers|import|test)\b/,
];
const anyHarmless = new RegExp(harmless.map(({ source }) => source).join('|'), 'g');
const terraform = /terraform|tofu|terragrunt/i;

export interface RelevantFiles {
  readonly files: readonly { wrapper: Wrapper; source: SourceFile }[];
  /** Whether a text names Terraform, or a file that may run it. */
  mayRun(text: string): boolean;
}

/** One script is often linked into many folders. */
const namesTerraform = recently(
  text =>
    terraform.test(text) && terraform.test(text.replace(comment, '').replace(anyHarmless, '')),
);

function namesAnyOf(names: ReadonlySet<string>, text: string): boolean {
  return (text.replace(comment, '').match(/[\w.-]+/g) ?? []).some(word => names.has(word));
}

/** Finds the wrappers that may run Terraform by their words alone, so that no other is parsed. */
export function relevantFilesIn(repository: Package, wrappers: readonly Wrapper[]): RelevantFiles {
  let rest = repository.folders
    .filter(folder => !thirdParty.test(`${folder}/`))
    .flatMap(folder => repository.filesIn(folder))
    .flatMap(path => {
      const wrapper = wrappers.find(each => each.isEntry(path) || each.isPart?.(path));
      const source = wrapper && repository.textIfAny(path);
      return source ? { wrapper, source } : [];
    });
  const names = new Set<string>();
  const mayRun = (text: string) =>
    namesTerraform(text) || (names.size > 0 && namesAnyOf(names, text));
  const found = new Set<(typeof rest)[number]>();
  for (let hop = 0, count = -1; hop <= maxHops && names.size > count; hop++) {
    count = names.size;
    for (const file of rest.filter(({ source }) => mayRun(source.text))) {
      found.add(file);
      for (const name of [nameOf(file.source.path), ...(file.wrapper.calledAs ?? [])])
        names.add(name);
    }
    rest = rest.filter(file => !found.has(file));
  }
  return {
    files: [...found].filter(({ wrapper, source }) => wrapper.isEntry(source.path)),
    mayRun,
  };
}
