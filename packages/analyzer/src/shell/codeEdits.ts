import { providerTypes } from '@kube-provider-audit/report';
import type { Doubt, Place } from '../expressions/provenance';
import { isConfigurationFile, isHclFile, isOverrideFile, isVariableFile } from '../fileKinds';
import { folderOf, nameOf } from '../paths';
import type { Frame } from './Reader';
import { pathInCheckout } from './ShellFiles';
import { isKnown } from './Unknowns';
import type { Way } from './way';

/** A script changes Terraform code before it runs it. It concerns only what the changed lines give. */
export interface CodeEdit extends Doubt {
  readonly lines: {
    /** From the top of the repository. Absent where the file is not known, and may be none of Terraform's. */
    readonly path?: string;
    readonly words?: string;
    /** The script adds to the file or makes it, and may configure a provider. */
    readonly addsProvider?: boolean;
  };
}

const providerBlock = new RegExp(`\\bprovider\\s+"?(${providerTypes.join('|')})\\b`);

const overridesValues = /^\s*(variable|locals|module|data|resource)\b.*\{/m;

export function isCodeEdit(doubt: Doubt): doubt is CodeEdit {
  return 'lines' in doubt;
}

/** Without `words`, any line will do. */
export function hasLineWith(words: string | undefined, text: string): boolean {
  const sought = words?.split(' ') ?? [];
  return text.split('\n').some(line => {
    let from = 0;
    return sought.every(word => {
      const at = line.indexOf(word, from);
      from = at + word.length;
      return at >= 0;
    });
  });
}

export function changes({ lines: { path, words, addsProvider } }: CodeEdit, place: Place): boolean {
  const { source, start, end } = place;
  if (addsProvider || source.module !== undefined || isVariableFile(source.path)) return false;
  if (path !== undefined && path !== source.path) return false;
  const lineStart = source.text.lastIndexOf('\n', start) + 1;
  return hasLineWith(words, source.text.slice(lineStart, end));
}

/** Something that is not followed may change any value that a name is made of. */
export function changeOfAnything(place: Place): CodeEdit {
  return {
    ...editAt(place, {}),
    reason: `\`${place.source.path}\` may change what Terraform reads`,
  };
}

function editAt(place: Place, lines: CodeEdit['lines']): CodeEdit {
  const what = lines.path ? `\`${nameOf(lines.path)}\`` : 'files';
  const reason = `\`${place.source.path}\` changes ${what} before it runs Terraform`;
  return { code: 'not-computed', reason, place, hidesNoBlock: true, lines };
}

/** What the script has done to code so far. `folder` is the root's, and `canonical` settles a path's gaps and links. */
export function codeEditsOn(
  way: Way,
  folder: string,
  canonical: (path: string) => string,
  { reader: { files } }: Frame,
): CodeEdit[] {
  const edited = way.machine.edits.flatMap(({ path: written, words, place }) => {
    if (isVariableFile(written)) return [];
    const path = canonical(written);
    if (!isKnown(path)) return words === undefined ? [] : editAt(place, { words });
    const own = pathInCheckout(path);
    return own === undefined ? [] : editAt(place, { path: own, words });
  });
  const replaced = [...way.machine.files].flatMap(([written, { text, copyOf, place }]) => {
    const path = isVariableFile(written) ? '' : canonical(written);
    const own = path && isKnown(path) ? pathInCheckout(path) : undefined;
    if (own === undefined || (!isHclFile(own) && files.kindOf(path) !== 'file')) return [];
    const content = (copyOf && files.read(canonical(copyOf))?.text) || text;
    const committed = files.read(path)?.text;
    const adds = folderOf(path) === folder && isConfigurationFile(path);
    if (committed !== undefined && !content.startsWith(committed))
      return editAt(place, { path: own });
    const added = content.slice(committed?.length);
    if (adds && isOverrideFile(path) && overridesValues.test(added)) return editAt(place, {});
    const isUnseen = !isKnown(added) && !added.includes('{');
    const isSuspect = isOverrideFile(path) || /provider/.test(nameOf(path));
    return adds &&
      (providerBlock.test(added) || (isUnseen && isSuspect && !/backend/.test(nameOf(path))))
      ? editAt(place, { path: own, addsProvider: true })
      : [];
  });
  return [...edited, ...replaced];
}
