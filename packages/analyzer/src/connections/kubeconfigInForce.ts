import type { Evaluation } from '../evaluation';
import { stringOf } from '../expressions/inspect';
import type { Doubt } from '../expressions/provenance';
import { textWithGaps } from '../expressions/show';
import type { SourceFile } from '../hcl/SourceFile';
import { currentContext } from '../knowledge/commands';
import { isHostedWorker, mountedFiles } from '../knowledge/workers';
import { objectionTo } from '../naming/certainty';
import type { KubeconfigEntry } from '../naming/kubeconfigs';
import { contextsIn, entryIn } from '../naming/kubeconfigs';
import type { WrittenFile } from '../naming/Sources';
import { checkoutPath, normalise, resolve } from '../paths';
import type { ClusterSelection } from '../shell/invocation';
import type { Root } from '../workspace/loadRoot';
import type { Variant } from './variants';
import { isDefaultKubeconfig } from './variants';

function plainPath(path: string): string {
  return normalise(path.replace(/^(\$\{?)+HOME\}*/, '~'));
}

function isSelectedInto(
  { file }: ClusterSelection,
  { kubeconfig }: Pick<Variant, 'kubeconfig'>,
  { folder, unit }: Root,
): boolean {
  const path = file?.parts
    .map(part => (typeof part === 'string' ? part : `\${${part.label}}`))
    .join('');
  const read = textWithGaps(kubeconfig?.path);
  // A command that is given no file takes the one in the runner's own variable, as GitLab's agent sets it.
  if (path === undefined && read === '${$KUBECONFIG}') return true;
  if (path === undefined || isDefaultKubeconfig(path)) return kubeconfig?.isDefault === true;
  // A unit runs in a copy of its source, somewhere else.
  const fromRoot = !unit && /^[\w.]/.test(read) ? `${checkoutPath}/${folder}/${read}` : read;
  return [read, fromRoot].some(each => plainPath(each) === plainPath(path));
}

/** The commands, earlier in the job, that put a cluster into the kubeconfig which the provider reads. The last is current. */
export function selectionsFor(
  variant: Pick<Variant, 'kubeconfig'>,
  { run }: Evaluation,
): ClusterSelection[] {
  return variant.kubeconfig
    ? run.selectedClusters.filter(each => isSelectedInto(each, variant, run.root))
    : [];
}

/** The kubeconfig, where it is committed and no command of the job changes it. */
function committedFileOf(variant: Variant, evaluation: Evaluation): SourceFile | undefined {
  const { kubeconfig } = variant;
  const { graph, instances } = evaluation;
  const path = kubeconfig?.isDefault ? undefined : stringOf(kubeconfig?.path);
  const [{ value: scope }] = instances.ofModule(graph.root.top);
  const file = path === undefined ? undefined : scope.readFile(path);
  if (!file || objectionTo(kubeconfig!.path!)) return undefined;
  const isChanged =
    selectionsFor(variant, evaluation).length > 0 ||
    evaluation.run.codeEdits.some(({ lines }) => lines.path === file.path && !lines.words);
  return isChanged ? undefined : file;
}

/** A file that lists no context, or whose names are templates or encrypted, is filled in later. */
export function lacksCommittedContext(variant: Variant, evaluation: Evaluation): boolean {
  const { kubeconfig, set } = variant;
  if (!set.config_context || kubeconfig?.others?.length) return false;
  const file = committedFileOf(variant, evaluation);
  const context = file && evaluation.names.textOf(set.config_context).text;
  if (!file || !context) return false;
  const listed = contextsIn(file);
  return listed.length > 0 && listed.every(name => name !== undefined && name !== context);
}

/** The entry in force in a committed kubeconfig. */
export function committedEntryOf(
  variant: Variant,
  evaluation: Evaluation,
): KubeconfigEntry | undefined {
  const { set } = variant;
  const { names } = evaluation;
  const file = committedFileOf(variant, evaluation);
  if (!file) return undefined;
  const overrides = [set.config_context, set.config_context_cluster];
  const [context, cluster] = overrides.map(value => names.textOf(value).text);
  const isOpen = (set.config_context && !context) || (set.config_context_cluster && !cluster);
  return isOpen ? undefined : entryIn(file, { context, cluster }, names);
}

/** A file of its own pins nothing if the job fills it from the runner's default kubeconfig. */
export function copiesOfDefault(variants: readonly Variant[], evaluation: Evaluation): Doubt[] {
  const copy = variants
    .filter(({ decidedBy }) => decidedBy === 'kubeconfig')
    .map(variant => selectionsFor(variant, evaluation).at(-1))
    .find(selection => selection?.context === currentContext);
  if (!copy) return [];
  const reason = `\`${copy.place.source.path}\` copies the runner's default kubeconfig to this one, so whichever context is current there decides`;
  return [{ code: 'not-computed', reason, place: copy.place }];
}

/** A hosted worker starts from the repository alone, with no kubeconfig of anyone's. */
export function filesLackedByWorker(variants: readonly Variant[], evaluation: Evaluation): Doubt[] {
  const { runner, graph, instances } = evaluation;
  if (!isHostedWorker(runner)) return [];
  const [{ value: scope }] = instances.ofModule(graph.root.top);
  const lacking = variants.find(variant => {
    const { kubeconfig, decidedBy } = variant;
    if (!kubeconfig || (decidedBy !== 'context' && decidedBy !== 'kubeconfig')) return false;
    const paths = [kubeconfig.path, ...(kubeconfig.others ?? [])].map(stringOf);
    const lacks = (path?: string) =>
      path === undefined ? kubeconfig.isDefault : !mountedFiles.test(path) && !scope.readFile(path);
    return paths.every(lacks) && selectionsFor(variant, evaluation).length === 0;
  });
  const reason = `its kubeconfig is not in the repository, and nothing shows how ${runner.name} would get it`;
  return lacking ? [{ code: 'kubeconfig-not-on-worker', reason }] : [];
}

export interface WrittenElsewhere extends WrittenFile {
  readonly variant: Variant;
  /** The folder of the unit that writes it. */
  readonly unit: string;
}

/** Each unit runs in a copy of its source, so only a path from the root or the home folder can be shared. */
export function writtenElsewhereIn(
  variants: readonly Variant[],
  { graph, otherStates }: Evaluation,
): WrittenElsewhere | undefined {
  for (const variant of graph.root.unit ? variants : []) {
    const path = variant.kubeconfig?.isDefault ? undefined : stringOf(variant.kubeconfig?.path);
    if (
      path === undefined ||
      !/^[/~]/.test(path) ||
      graph.root.repository.has(resolve('.', path) ?? '')
    )
      continue;
    for (const unit of graph.root.unit!.dependencies()) {
      const file = otherStates
        .filesWrittenBy(unit)
        .find(each => normalise(each.path) === normalise(path));
      if (file) return { ...file, variant, unit };
    }
  }
  return undefined;
}
