import type { Place } from '../../expressions/provenance';
import { azureTasks } from '../../knowledge/actions';
import { azureHostedAgent } from '../../knowledge/runners';
import { changeOfAnything } from '../../shell/codeEdits';
import type { Text } from '../../shell/text';
import { knownText } from '../../shell/text';
import type { Data } from '../pipeline/data';
import {
  asText,
  at,
  entriesOf,
  isUnknown,
  itemsOf,
  mapping,
  scalar,
  stringOf,
  unknown,
  wordsOf,
} from '../pipeline/data';
import { memberOf } from '../pipeline/evaluate';
import { stepsThatMayFail } from '../pipeline/failures';
import type { JobStep } from '../pipeline/Job';
import { unknownVariables } from '../pipeline/document';
import { Job } from '../pipeline/Job';
import { folderIn, runnerOfImage } from '../pipeline/machine';
import { findAction } from '../pipeline/knownAction';
import { refuseLargeMatrix } from '../pipeline/matrix';
import type { Reading } from '../pipeline/Reading';
import { joined, quoted, split, withStars } from '../pipeline/texts';
import type { Artifacts } from './Artifacts';
import { checkOut } from './checkouts';
import { written } from './functions';
import type { Templates } from './Templates';
import { Variables, variablesIn } from './Variables';

/** What a stage or a job takes from those around it. */
interface Outer {
  readonly variables: Variables;
  readonly pool?: Data;
  readonly container?: Data;
  readonly stage?: Data;
  /** The names of its variable groups. */
  readonly groups?: readonly Data[];
}

/** A task that runs a script: its inputs for the script's text, for its file, and for which of the two counts. */
const scriptTasks = new Map([
  ['bash', { text: ['script'], file: ['filePath'], kind: 'targetType' }],
  ['cmdline', { text: ['script'], file: [], kind: '' }],
  ['shellscript', { text: [], file: ['scriptPath'], kind: '' }],
  ['powershell', { text: ['script'], file: ['filePath'], kind: 'targetType' }],
  ['pythonscript', { text: [], file: ['scriptPath'], kind: 'scriptSource' }],
  ['azurecli', { text: ['inlineScript'], file: ['scriptPath'], kind: 'scriptLocation' }],
  ['awsshellscript', { text: ['inlineScript'], file: ['filePath'], kind: 'scriptType' }],
]);

function firstOf(inputs: Data, names: readonly string[]): Data | undefined {
  return names.map(name => memberOf(inputs, name)).find(value => knownText(asText(value)) !== '');
}

function isIdle(step: Data): boolean {
  return !!at(step, 'unread') || stringOf(at(step, 'checkout')) === 'self';
}

/** It may have none left, once conditions are decided and templates are found to be out of reach. */
function holdsWork(node: Data): boolean {
  const steps = at(node, 'steps');
  if (steps) return itemsOf(steps).some(step => !isIdle(step));
  return (
    !!at(node, 'strategy') ||
    itemsOf(at(node, 'stages')).some(holdsWork) ||
    itemsOf(at(node, 'jobs')).some(holdsWork)
  );
}

/** Only a job that asks for them gets them, so that stages which are alike in all else are read once. */
function namesAskedFor(words: string, stage?: Data, environment?: Data): [string, Text][] {
  const names: [string, Text][] = [];
  if (stage && /System[._]StageName/i.test(words)) names.push(['System.StageName', asText(stage)]);
  if (environment && /Environment\.Name/i.test(words)) {
    const [name] = split(
      asText(at(environment, 'name') ?? environment),
      /\.(?![^(]{0,200}\))/,
      true,
    );
    names.push(['Environment.Name', name]);
  }
  return names;
}

/** Reads the stages, jobs and steps of a pipeline whose templates are expanded. */
export class Jobs {
  constructor(
    private readonly reading: Reading,
    private readonly templates: Templates,
    /** The jobs that other scenarios have had in the same form. */
    private readonly seen: Set<string>,
    private readonly artifacts: Artifacts,
  ) {}

  read(node: Data, outer: Outer = { variables: new Variables() }): void {
    if (!holdsWork(node)) return;
    const variables = outer.variables.withThoseOf(at(node, 'variables'));
    if (variables.allows(node) === false) return;
    const own = {
      variables,
      pool: at(node, 'pool') ?? outer.pool,
      container: at(node, 'container') ?? outer.container,
      stage: at(node, 'stage') ?? outer.stage,
      groups: [
        ...(outer.groups ?? []),
        ...itemsOf(at(node, 'variables')).flatMap(item => at(item, 'group') ?? []),
      ],
    };
    for (const inner of [...itemsOf(at(node, 'stages')), ...itemsOf(at(node, 'jobs'))])
      this.read(inner, own);
    const strategy = at(node, 'strategy');
    const phases = ['runOnce', 'rolling', 'canary'].flatMap(kind =>
      ['preDeploy', 'deploy', 'postRouteTraffic'].map(phase => at(strategy, kind, phase, 'steps')),
    );
    const matrix = at(strategy, 'matrix');
    if (matrix?.place) refuseLargeMatrix(entriesOf(matrix).length, matrix.place);
    const legs =
      matrix?.kind === 'map' ? entriesOf(matrix).map(([, leg]) => variablesIn(leg)) : [[]];
    for (const steps of [at(node, 'steps'), ...phases]) {
      if (!steps) continue;
      const words = wordsOf(steps);
      if (/publish/i.test(words)) this.artifacts.notePublished(steps, variables);
      const all = `${words}\n${variables.words}`;
      const names = namesAskedFor(all, own.stage, at(node, 'environment'));
      const form = [
        all,
        ...names.map(([, name]) => withStars(name)),
        ...[matrix, own.pool, own.container, at(node, 'environment')].map(wordsOf),
      ].join('\n');
      if (
        this.seen.has(form) ||
        !this.reading.mentions.mayRunTerraform(words + variables.usedBy(words))
      )
        continue;
      this.seen.add(form);
      for (const leg of legs)
        this.runSteps(node, steps, { ...own, variables: variables.with([...names, ...leg]) });
    }
  }

  private runSteps(node: Data, steps: Data, outer: Outer): void {
    const { variables: given, pool, container, groups = [] } = outer;
    const known = (data: Data | undefined) => data && knownText(given.expand(asText(data)));
    const isHosted = /^ubuntu-/i.test(known(at(pool, 'vmImage')) ?? '');
    const machine = container
      ? runnerOfImage(known(at(container, 'image') ?? container))
      : azureHostedAgent;
    const environment = at(node, 'environment');
    const job = new Job(this.reading, {
      id: known(at(node, 'job') ?? at(node, 'deployment')),
      name: known(at(environment, 'name') ?? environment)?.split('.')[0],
      runner: isHosted ? machine : undefined,
    });
    for (const group of groups) job.noteStageOf(wordsOf(group));
    const { variables, folder } = checkOut(steps, job, given, this.templates, this.reading);
    const isCheckedOut =
      !at(node, 'deployment') ||
      itemsOf(steps).some(step => stringOf(at(step, 'checkout')) === 'self');
    this.artifacts.download(steps, variables, job, isCheckedOut);
    for (const step of itemsOf(steps)) {
      const isAllowed = variables.with(job.exports.seenUnder(undefined)).allows(step);
      if (isAllowed === false) continue;
      const condition = isAllowed ? undefined : wordsOf(at(step, 'condition'));
      const current = variables.with(job.exports.seenUnder(condition));
      const own = entriesOf(at(step, 'env')).map(
        ([name, value]) => [name, current.expand(written(value))] as const,
      );
      const evidence = this.templates.expander.callers.get(step) ?? [];
      this.runStep(job, step, current, {
        environment: new Map([...current.environment, ...own]),
        folder,
        evidence,
        condition,
        mayFail: stepsThatMayFail(steps).has(step),
      });
    }
    this.reading.add(job.runs, this);
  }

  private runStep(job: Job, step: Data, variables: Variables, base: JobStep): void {
    const expand = (data: Data) => variables.expand(written(data));
    const isPowerShell =
      !!(at(step, 'pwsh') ?? at(step, 'powershell')) ||
      /PowerShell/i.test(wordsOf(at(step, 'task'))) ||
      /^ps/.test(wordsOf(at(step, 'inputs', 'scriptType')));
    const run = (script: Text, place: Place | undefined, folder: Data | undefined) => {
      job.run(variables.expandScript(script), place ?? step.place!, {
        ...base,
        folder: folderIn(base.folder, folder && expand(folder)),
        isPowerShell,
      });
      for (const { groups, rest } of job.printed(
        /^\s*##vso\[task\.setvariable [^\]]{0,100}?variable=([\w.-]+)([^\]]{0,100})\]/i,
      )) {
        const [name, options] = groups;
        // An output is seen only under its step's name, and a secret not at all.
        const key = /isoutput=true/i.test(options) ? `${stringOf(at(step, 'name'))}.${name}` : name;
        job.exports.set(
          key,
          /issecret=true/i.test(options) ? unknown(`$(${name})`, true).text : rest,
          base.condition,
        );
      }
    };
    const inline = ['script', 'bash', 'pwsh', 'powershell'].map(key => at(step, key)).find(Boolean);
    const task = at(step, 'task');
    const [fullName, version = ''] = (stringOf(task) ?? '').split('@');
    const name = fullName.split('.').at(-1)!;
    const inputs = at(step, 'inputs') ?? mapping();
    const form = scriptTasks.get(name.toLowerCase());
    if (inline) run(asText(inline), inline.place, at(step, 'workingDirectory'));
    else if (form) {
      job.noteLogins(inputs);
      const folder = firstOf(inputs, ['workingDirectory', 'cwd']);
      const [text, file] = [firstOf(inputs, form.text), firstOf(inputs, form.file)];
      const args = firstOf(inputs, ['arguments', 'args', 'scriptArguments']);
      // A file's path starts at the top of the repository, wherever the script runs.
      const start = file && /^[/$]/.test(wordsOf(file)) ? '' : '$(System.DefaultWorkingDirectory)/';
      if (file && !/inline/i.test(wordsOf(memberOf(inputs, form.kind))))
        run(
          joined(['bash ', quoted(joined([start, asText(file)])), ' ', args ? asText(args) : '']),
          file.place,
          folder,
        );
      else if (text) run(asText(text), text.place, folder);
      else job.skipUnknownStep(wordsOf(inputs), step.place);
    } else if (!at(step, 'checkout')) {
      const given = mapping(entriesOf(inputs).map(([key, value]) => [key, scalar(expand(value))]));
      const known = isUnknown(task) ? undefined : findAction(azureTasks, name, version, given);
      if (known) job.act(known, given, task!.place ?? step.place!, base);
      else if (/copy|download|extract/i.test(name) && wordsOf(given).includes('tfvars'))
        job.doubt(unknownVariables(step.place!));
      else if (/^FileTransform$/i.test(name) && /tfvars|\*\.json/.test(wordsOf(given)))
        job.doubt(changeOfAnything(step.place!));
      else job.skipUnknownStep(wordsOf(given), step.place);
      const fetched = /keyvault/i.test(name) ? wordsOf(memberOf(given, 'SecretsFilter')) : '';
      for (const secret of fetched.match(/[\w-]+/g) ?? [])
        job.exports.set(secret, unknown(`$(${secret})`, true).text, base.condition);
    }
  }
}
