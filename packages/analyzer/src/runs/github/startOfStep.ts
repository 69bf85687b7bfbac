import type { Place } from '../../expressions/provenance';
import { checkoutPath } from '../../paths';
import type { Text } from '../../shell/text';
import { textOf } from '../../shell/text';
import type { Data } from '../pipeline/data';
import { asText } from '../pipeline/data';
import type { JobStep } from '../pipeline/Job';
import type { Contexts } from './Contexts';

export const environmentFile = '/runner/temp/environment';
export const outputFile = '/runner/temp/output';
export const pathFile = '/runner/temp/path';
const defaultVariables = [
  'ref',
  'ref_name',
  'base_ref',
  'head_ref',
  'event_name',
  'workflow',
  'job',
];

/** Where a list of steps stands: in a job, or in a composite action. */
export interface StepsFrame {
  readonly contexts: Contexts;
  /** The `env` of the workflow and the job. What steps export beats it. */
  readonly jobEnvironment: ReadonlyMap<string, Text>;
  /** The `env` of the steps that call this action. It beats what steps export. */
  readonly callerEnvironment: ReadonlyMap<string, Text>;
  /** There a step's shell is PowerShell, unless it names another. */
  readonly isOnWindows?: boolean;
  /** `defaults.run`, which an action does not inherit. */
  readonly defaults?: Data;
  readonly callers: readonly Place[];
  readonly condition?: string;
  readonly mayFail?: boolean;
}

/** What the runner gives a step, with the workflow's own variables over it. `text` is the step's script. */
export function startOfStep(
  workspace: string,
  environment: ReadonlyMap<string, Text>,
  frame: StepsFrame,
  text = '',
): JobStep {
  // Reading one makes a scenario of each of its values, so only a script that names it gets it.
  const named = defaultVariables
    .map(name => [`GITHUB_${name.toUpperCase()}`, name])
    .filter(([variable]) => text.includes(variable))
    .map(([variable, name]) => [variable, asText(frame.contexts.github(name))] as const);
  const own = {
    CI: 'true',
    GITHUB_ACTIONS: 'true',
    GITHUB_WORKSPACE: workspace,
    GITHUB_ENV: environmentFile,
    GITHUB_OUTPUT: outputFile,
    ...(text.includes('GITHUB_PATH') && { GITHUB_PATH: pathFile }),
    RUNNER_TEMP: '/runner/temp',
  };
  const constants = Object.entries(own).map(([name, value]) => [name, textOf(value)] as const);
  return {
    folder: workspace === checkoutPath ? undefined : textOf(workspace),
    environment: new Map([
      ...constants,
      ...named,
      ['GITHUB_ACTION_PATH', asText(frame.contexts.github('action_path'))],
      ...environment,
    ]),
    evidence: frame.callers,
    condition: frame.condition,
    mayFail: frame.mayFail,
  };
}
