import { entryAt } from '../edits/entries';
import { attributesLike } from '../expressions/bodyValue';
import type { Resource } from '../graph/vertices';
import { forcingArguments, manifestImportIds, replacingArguments } from '../knowledge/moving';
import { isRelease } from '../knowledge/objects';
import { isAudited } from '../knowledge/providers';
import type { Model } from '../model';
import { isPlainName, mayNameSecret } from '../redaction/secrets';
import { literalIn, literalOf } from '../workspace/Module';
import { subtreeOf } from '../workspace/moduleTree';
import { isAmong } from '../workspace/versionInUse';
import { block, quoted } from './hclText';
import type { Imports } from './importIds';
import { importsOf, valueInRun } from './importIds';
import type { Item } from './items';
import { isStateful } from './partition';

/** How the objects get from the old state to the new one, with none deleted or made again. */
export interface Handover {
  /** For the old root. */
  readonly removed: readonly string[];
  /** For the new root. */
  readonly imports: readonly string[];
  /** The addresses that `state mv` must move. */
  readonly byCommand: readonly string[];
  /** The keys of the variables that the import blocks read. */
  readonly needs: readonly string[];
}

/** A variable, or the workspace, and its value in each run. */
interface Selector {
  readonly name: string;
  readonly values: readonly string[];
}

const likelyNames = /env|stage|tier|workspace/i;

/** One whose values differ wherever the runs' imports do. */
function selectorFor(imports: readonly Imports[], models: readonly Model[]): Selector | undefined {
  const variables = [...models[0].graph.root.top.module.variables]
    .filter(
      ([name, declared]) => !mayNameSecret(name) && literalIn(declared, 'sensitive') !== 'true',
    )
    .map(([name]) => `var.${name}`);
  const names = [...variables, 'terraform.workspace'].sort(
    (a, b) => Number(likelyNames.test(b)) - Number(likelyNames.test(a)),
  );
  const texts = imports.map(each => JSON.stringify([...each]));
  for (const name of names) {
    const values = models.map(model => valueInRun(name, model) ?? '');
    const tellsApart = values.every(
      (value, index) => isPlainName(value) && texts[values.indexOf(value)] === texts[index],
    );
    if (tellsApart) return { name, values };
  }
  return undefined;
}

/** Undefined where the runs differ, and nothing tells them apart. */
function importBlocks(imports: readonly Imports[], models: readonly Model[]): string[] | undefined {
  const addresses = [...new Set(imports.flatMap(each => [...each.keys()]))];
  const differs = (address: string) =>
    imports.some(each => each.get(address) !== imports[0].get(address));
  const selector = addresses.some(differs) ? selectorFor(imports, models) : undefined;
  if (addresses.some(differs) && !selector) return undefined;
  return addresses.map(address => {
    if (!differs(address))
      return block('import', ['to', address], ['id', `"${imports[0].get(address)}"`]);
    const ids = imports.flatMap((each, index) =>
      each.has(address) ? `${quoted(selector!.values[index])} = "${each.get(address)}"` : [],
    );
    const chosen = `{ for key, id in { ${[...new Set(ids)].join(', ')} } : key => id if key == tostring(${selector!.name}) }`;
    return block('import', ['for_each', chosen], ['to', address], ['id', 'each.value']);
  });
}

/** A provider block in a module goes with the module, and Terraform then cannot even forget its resources. */
function isPlainModule({ call }: Item): boolean {
  return (
    !call ||
    subtreeOf(call).every(
      ({ located, module }) => located.kind === 'source' && module.providers.length === 0,
    )
  );
}

/**
 * An import does not give back all arguments, so an update follows it, and for a release or a manifest always.
 * That must replace nothing, and lose no value. A state that is moved needs no update.
 */
function isUpdateHarmless(resource: Resource, { graph }: Model): boolean {
  const { block: own, key, module } = resource;
  const isForced = own.attributes.some(
    ({ name, expression }) => forcingArguments.has(name) && literalOf(expression) !== 'false',
  );
  const isAlwaysUpdated = isRelease(resource) || Object.hasOwn(manifestImportIds, resource.type);
  const isWatcher = (other: Resource) =>
    entryAt(other, 'lifecycle', 'replace_triggered_by') ??
    (isAlwaysUpdated &&
      (other.mode === 'data' || attributesLike(other.block, replacingArguments).length > 0));
  // These are unknown while the release is upgraded.
  const computed = new RegExp(`\\b${key}(\\[.*?])?\\.(id|manifest|metadata|status)\\b`);
  const isUpgradeFelt = () =>
    entryAt(resource, 'lifecycle', 'ignore_changes') ??
    module.module.files.some(({ source }) => computed.test(source.text));
  return (
    !isForced &&
    !(isRelease(resource) && isUpgradeFelt()) &&
    !graph.resources.some(
      other => other !== resource && isWatcher(other) && graph.hasPath(other, resource),
    )
  );
}

export function handoverOf(moved: ReadonlySet<Item>, models: readonly Model[]): Handover {
  const stateful = [...moved].filter(isStateful);
  const allHave = (from: string) =>
    models.every(({ versions }) => isAmong(versions.terraform.value, { from }));
  if (!allHave('1.7.0'))
    return { removed: [], imports: [], byCommand: stateful.map(({ key }) => key), needs: [] };

  // Before 1.10, OpenTofu takes no `lifecycle` here, and never destroys.
  const isOldTofu = models[0].versions.terraform.name === 'OpenTofu' && !allHave('1.10.0');
  const keep = isOldTofu ? [] : ['', block('lifecycle', ['destroy', 'false'])];
  const [imports, byCommand]: string[][] = [[], []];
  for (const item of stateful) {
    const managed = item.resources.filter(({ mode }) => mode === 'resource');
    const mayImport =
      isPlainModule(item) &&
      managed.every(
        resource =>
          isAudited(models[0].graph.providers.of(resource).type) &&
          isUpdateHarmless(resource, models[0]),
      );
    const inRuns = mayImport ? models.map(model => importsOf(managed, model)) : [undefined];
    const blocks = inRuns.every(each => each !== undefined)
      ? importBlocks(inRuns, models)
      : undefined;
    if (blocks) imports.push(...blocks);
    else byCommand.push(item.key);
  }
  return {
    // Also for what a command moves, so that an apply before that command destroys nothing.
    removed: stateful.map(({ key }) => block('removed', ['from', key], ...keep)),
    imports,
    byCommand,
    needs: [...new Set(imports.join('\n').match(/(?<=\$\{|tostring\()var\.[\w-]+/g))],
  };
}

/** The script that moves what cannot be imported. It runs in the new root's folder. */
export function stateScript(
  addresses: readonly string[],
  oldPath: string,
  program: string,
): string {
  return `#!/bin/sh
# Moves what cannot be imported from the old root's state to this one's. It changes no object.
# Run it once for each environment, after \`${program} init\` in both folders, and before any apply.
set -eu
cd "$(dirname "$0")"
old='${oldPath.replaceAll("'", String.raw`'\''`)}'
work=$(mktemp -d)
echo "Copies of both states are kept in $work. They may hold secrets, so delete them afterwards."

(cd "$old" && ${program} state pull) >"$work/old.tfstate"
${program} state pull >"$work/new.tfstate"
if cmp -s "$work/old.tfstate" "$work/new.tfstate"; then
  echo "Both folders have the same state. Give this one a key of its own." >&2
  exit 1
fi
cp "$work/old.tfstate" "$work/old-before.tfstate"
[ -s "$work/new.tfstate" ] || rm "$work/new.tfstate"

# One instance at a time: not every release moves a module with several, and a block may have none.
move() {
  ${program} state list -state=old.tfstate "$1" 2>/dev/null | while IFS= read -r address; do
    ${program} state mv -state=old.tfstate -state-out=new.tfstate "$address" "$address" </dev/null || exit 1
  done
}
(
  cd "$work"
${addresses.map(address => `  move '${address}'`).join('\n')}
)

# The new state comes first, so that a failure in between loses no object.
if ! cmp -s "$work/old.tfstate" "$work/old-before.tfstate"; then
  ${program} state push "$work/new.tfstate"
  (cd "$old" && ${program} state push "$work/old.tfstate")
fi
`;
}
