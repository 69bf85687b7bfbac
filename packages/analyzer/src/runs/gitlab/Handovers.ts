import type { Doubt } from '../../expressions/provenance';
import { isAutomaticVariableFile, isVariableFile } from '../../fileKinds';
import { normalise } from '../../paths';
import { changeOfAnything } from '../../shell/codeEdits';
import type { Data } from '../pipeline/data';
import { at, stringOf, wordsOf } from '../pipeline/data';
import { unknownVariables } from '../pipeline/document';
import type { Reading } from '../pipeline/Reading';
import type { Jobs } from './merge';
import { flatItemsOf } from './merge';

/** What one job's artifacts give to later ones. */
interface Handover {
  readonly job: string;
  /** The names in its dotenv report. */
  readonly variables: readonly string[];
  readonly doubts: readonly Doubt[];
  /** Its `.terraform` folder, in which it has selected a workspace. */
  readonly workspace?: Doubt;
}

const changesFiles = /(\bsed +-\w{0,9}i|>|\b(cp|mv|tee) ).{0,300}\.tf(vars)?\b/;
const selectsWorkspace = /workspace +(select|new)|TF_WORKSPACE/;

export class Handovers {
  private all?: Handover[];

  constructor(
    private readonly root: Data,
    private readonly names: readonly string[],
    private readonly jobs: Jobs,
    private readonly reading: Reading,
  ) {}

  to(name: string, receiver: Data): Handover[] {
    this.all ??= /dotenv|tfvars|sed +-|workspace/.test(wordsOf(this.root))
      ? this.names.flatMap(each => this.of(each))
      : [];
    const listed = at(receiver, 'dependencies') ?? at(receiver, 'needs');
    const sources = listed && flatItemsOf(listed).map(need => stringOf(at(need, 'job') ?? need));
    const hasOwnWorkspace = () =>
      [receiver, ...['default', 'before_script', 'variables'].map(key => at(this.root, key))].some(
        each => selectsWorkspace.test(this.textOf(each)),
      );
    return this.all
      .filter(({ job }) => job !== name && (!sources || sources.includes(job)))
      .map(each =>
        each.workspace && !hasOwnWorkspace()
          ? { ...each, doubts: [...each.doubts, each.workspace] }
          : each,
      );
  }

  /** With the scripts that it names. */
  private textOf(node: Data | undefined): string {
    const own = wordsOf(node);
    const scripts = own.split(/[\s"';]+/).filter(word => word.endsWith('.sh'));
    return [
      own,
      ...scripts.map(path => this.reading.repository.textIfAny(normalise(path))?.text),
    ].join('\n');
  }

  private of(name: string): Handover | [] {
    const job = this.jobs.get(name);
    if (!at(job, 'artifacts')) return [];
    const text = this.textOf(job);
    const report = at(job, 'artifacts', 'reports', 'dotenv');
    const written = report ? [...text.matchAll(/\b(?:echo|printf) +["']?([A-Za-z_]\w*)=/g)] : [];
    const variables = written.map(match => match[1]);
    const doubts = report?.place && variables.length === 0 ? [unknownVariables(report.place)] : [];

    // A job that plans hands on its plan, and the job that applies it belongs to its run.
    const paths = /\b(plan|apply)\b/.test(wordsOf(at(job, 'script')))
      ? []
      : flatItemsOf(at(job, 'artifacts', 'paths'));
    const placeOf = (fits: (path: string) => boolean) =>
      paths.find(path => fits(wordsOf(path).trim()))?.place;
    const automatic = placeOf(isAutomaticVariableFile);
    const changed =
      !automatic &&
      changesFiles.test(text) &&
      placeOf(
        path =>
          /\.tf(vars)?\b/.test(path) || (!path.includes('.terraform') && this.holdsTerraform(path)),
      );
    const selected =
      selectsWorkspace.test(wordsOf(at(job, 'script'))) &&
      placeOf(path => path.includes('.terraform'));
    if (automatic) doubts.push(unknownVariables(automatic));
    if (changed) doubts.push(changeOfAnything(changed));
    return {
      job: name,
      variables,
      doubts,
      workspace: selected ? changeOfAnything(selected) : undefined,
    };
  }

  private holdsTerraform(path: string): boolean {
    const folder = normalise(path.replace(/\/\*+$/, ''));
    const { repository, mentions } = this.reading;
    return (
      repository.hasFolder(folder) &&
      (folder === '.' ||
        mentions.foldersNamedIn(folder).length > 0 ||
        repository.filesIn(folder).some(isVariableFile))
    );
  }
}
