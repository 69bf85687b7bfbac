import type { Place } from '../expressions/provenance';
import type { Graph } from '../graph/Graph';
import type { Instances } from '../graph/Instances';
import type { Run } from '../runs/Run';
import type { Gap, Target } from './Target';

/** What one output of a root gives to those that read its state. */
export interface Output {
  readonly text?: string;
  readonly target?: Target;
  /** Why its text is not certain. */
  readonly gap?: Gap;
}

/** A state by its canonical name, or by the folder of the Terragrunt unit or the stack that keeps it. */
export type StateReference =
  { readonly state: string } | { readonly unit: string; readonly stack?: string };

/** A file that a resource writes on the runner. */
export interface WrittenFile {
  readonly path: string;
  readonly address: string;
  readonly place: Place;
}

/** The repository's other roots, which are evaluated only when they are asked for. */
export interface OtherStates {
  stateOfUnit(folder: string, stack?: string): string;
  filesWrittenBy(unit: string): readonly WrittenFile[];
  /** One entry for each run of the repository that keeps the state. `path` is the output's name, and keys within it. */
  outputsAt(state: StateReference, path: readonly string[]): Output[];
}

/** What names are read from: one run of one root. */
export interface Sources {
  readonly graph: Graph;
  readonly instances: Instances;
  readonly run: Run;
  readonly otherStates: OtherStates;
}
