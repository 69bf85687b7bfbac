import type { Place } from '../../expressions/provenance';
import { githubActions } from '../../knowledge/actions';
import { pathIn } from '../../paths';
import type { Text } from '../../shell/text';
import { gapOf, knownText } from '../../shell/text';
import type { Data } from '../pipeline/data';
import {
  asText,
  at,
  constant,
  entriesOf,
  itemsOf,
  mapping,
  nothing,
  scalar,
  stringOf,
  unknown,
  wordsOf,
} from '../pipeline/data';
import { unknownVariables, Unreadable } from '../pipeline/document';
import { mapScalars, piecesOf } from '../pipeline/evaluate';
import { Exports } from '../pipeline/Exports';
import { stepsThatMayFail } from '../pipeline/failures';
import type { Job, JobStep } from '../pipeline/Job';
import { folderIn, runnerOfImage } from '../pipeline/machine';
import { findAction } from '../pipeline/knownAction';
import type { Reading } from '../pipeline/Reading';
import { joined, split } from '../pipeline/texts';
import type { Contexts } from './Contexts';
import type { StepsFrame } from './startOfStep';
import { environmentFile, outputFile, pathFile, startOfStep } from './startOfStep';
import type { Used } from './uses';
import { parseUses } from './uses';
import type { Workspace } from './Workspace';

/** Counted through composite actions, which may call each other many times. */
const maxStepsOfJob = 1000;

/** Follows the steps of one GitHub Actions job, into composite actions. */
export class Steps {
  private steps = 0;

  constructor(
    private readonly reading: Reading,
    private readonly job: Job,
    private readonly workspace: Workspace,
  ) {}

  /** Gives the contexts at the end, for the outputs of the job or the action. */
  read(steps: Data | undefined, frame: StepsFrame): Contexts {
    const outputs = new Map<string, (condition?: string) => Data>();
    const contextsUnder = (
      condition: string | undefined,
      environment: ReadonlyMap<string, Text>,
    ) => {
      const results = mapping([], id => {
        const given = outputs.get(id.toLowerCase())?.(condition) ?? nothing;
        return mapping([['outputs', given]], key => unknown(`steps.${id}.${key}`));
      });
      const unset = (name: string) => (this.job.isUnset(name) ? nothing : unknown(`$${name}`));
      return frame.contexts.with({ steps: results }).withEnvironment(environment, unset);
    };
    const inherited = (condition: string | undefined) =>
      new Map([
        ...frame.jobEnvironment,
        ...this.job.exports.seenUnder(condition),
        ...frame.callerEnvironment,
      ]);

    for (const step of itemsOf(steps)) {
      const before = inherited(frame.condition);
      this.reading.spend(10 + before.size);
      if (++this.steps > maxStepsOfJob)
        throw new Unreadable(
          'pipeline-too-large',
          `has a job of more than ${maxStepsOfJob} steps`,
          step.place!,
        );
      const own = (under: string | undefined, outer: ReadonlyMap<string, Text>) =>
        contextsUnder(under, outer).environmentOf(step, new Map(), place =>
          this.job.doubt(unknownVariables(place)),
        );
      const isAllowed =
        !at(step, 'if') ||
        contextsUnder(
          frame.condition,
          new Map([...before, ...own(frame.condition, before)]),
        ).allows(step);
      if (isAllowed === false) continue;
      const condition = isAllowed
        ? frame.condition
        : `${frame.condition ?? ''} ${stringOf(at(step, 'if'))}`;
      const outer = inherited(condition);
      const added = own(condition, outer);
      const environment = new Map([...outer, ...added]);
      const contexts = contextsUnder(condition, environment);
      const inner = {
        ...frame,
        contexts,
        condition,
        mayFail: frame.mayFail || stepsThatMayFail(steps!).has(step),
        callerEnvironment: new Map([...frame.callerEnvironment, ...added]),
      };
      const id = stringOf(at(step, 'id')) ?? '';
      const given = at(step, 'run')
        ? this.runScript(step, environment, inner)
        : this.use(step, environment, inner);
      const kept = new Exports();
      for (const [name, text] of given ?? [])
        kept.set(name, text, isAllowed ? undefined : condition);
      outputs.set(id.toLowerCase(), under =>
        mapping(
          [...kept.seenUnder(under)].map(([name, text]) => [name, scalar(text)]),
          name => unknown(`steps.${id}.outputs.${name}`),
        ),
      );
    }
    return contextsUnder(frame.condition, inherited(frame.condition));
  }

  private runScript(
    step: Data,
    environment: ReadonlyMap<string, Text>,
    frame: StepsFrame,
  ): Map<string, Text> | undefined {
    const { job } = this;
    const script = at(step, 'run')!;
    const setting = (name: string) =>
      frame.contexts.text(at(step, name) ?? at(frame.defaults, name));
    const shell = knownText(setting('shell')) || (frame.isOnWindows ? 'pwsh' : '');
    if (script.kind !== 'scalar' || /^(python|node|perl|ruby)/.test(shell)) {
      job.skipUnknownStep(wordsOf(script), script.place);
      return undefined;
    }
    const text = stringOf(script) ?? '';
    const base = startOfStep(this.workspace.path, environment, frame, text);
    const folder = folderIn(base.folder, setting('working-directory'));
    // Bash reads that file before each script.
    const startup = environment.get('BASH_ENV')?.places[0];
    if (startup) job.doubt(unknownVariables(startup));
    job.run(piecesOf(script, frame.contexts), script.place!, {
      ...base,
      folder,
      shell: /^(bash|sh|)$/.test(shell) ? `sh -e${shell === 'bash' ? 'o pipefail' : ''}` : shell,
      isPowerShell: /^(pwsh|powershell)/.test(shell),
    });
    if (/GITHUB_(ENV|OUTPUT)/.test(text))
      job.follow(frame.contexts.trigger.scenario, script.place!);
    for (const [name, value] of job.session.takeAssignments(environmentFile)) {
      if (name === '') job.doubt(unknownVariables(value.places[0] ?? script.place!));
      else job.exports.set(name, value, frame.condition);
    }
    if (text.includes('GITHUB_PATH')) {
      const folders = split(job.session.writtenTo(pathFile), /\n/)
        .reverse()
        .flatMap(each => [each, ':']);
      job.exports.set('PATH', joined([...folders, gapOf({ label: '$PATH' })]), frame.condition);
    }
    const outputs = job.session.takeAssignments(outputFile);
    for (const {
      groups: [command, name],
      rest,
    } of job.printed(/^::set-(output|env) name=([\w-]+)::/)) {
      if (command === 'output') outputs.set(name, rest);
      else job.exports.set(name, rest, frame.condition);
    }
    return outputs;
  }

  private use(
    step: Data,
    environment: ReadonlyMap<string, Text>,
    frame: StepsFrame,
  ): Map<string, Text> | undefined {
    const uses = at(step, 'uses');
    const written = stringOf(uses) ?? '';
    const place = uses?.place ?? step.place!;
    const used = parseUses(written);
    // An action's inputs are text, whatever their type in YAML.
    const inputs = () =>
      mapScalars(frame.contexts.fill(at(step, 'with')) ?? mapping(), leaf => scalar(leaf.text));
    const base = startOfStep(this.workspace.path, environment, frame);
    const known =
      used &&
      githubActions.some(row => row.name.test(used.name)) &&
      findAction(githubActions, used.name, used.ref, inputs());
    if (written.startsWith('docker://'))
      this.runImage(written.slice('docker://'.length), inputs(), place, base);
    else if (used?.name === 'actions/checkout')
      this.workspace.checkOut(inputs(), place, frame.contexts);
    else if (known) this.job.act(known, inputs(), place, base);
    else {
      const outputs = used && this.runComposite(used, inputs(), place, frame);
      if (outputs) return outputs;
      this.job.skipUnknownAction(written, wordsOf(inputs()), place, frame.condition);
    }
    return undefined;
  }

  private runImage(image: string, inputs: Data, place: Place, step: JobStep): void {
    const program =
      stringOf(at(inputs, 'entrypoint')) ?? /(terraform|tofu)([:@]|$)/.exec(image)?.[1];
    if (program)
      this.job.run(
        joined([program, ' ', asText(at(inputs, 'args') ?? nothing)]),
        place,
        step,
        runnerOfImage(image),
      );
  }

  private runComposite(
    used: Used,
    inputs: Data,
    place: Place,
    frame: StepsFrame,
  ): Map<string, Text> | undefined {
    const found = this.workspace.locate(used, inputs, place);
    const path =
      found &&
      ['action.yml', 'action.yaml']
        .map(name => pathIn(found.folder, name))
        .find(each => found.within.has(each));
    if (!path) return undefined;
    const { documents, callers } = this.reading.open(found.within, path, [place, ...frame.callers]);
    const [action] = documents;
    if (stringOf(at(action, 'runs', 'using')) !== 'composite') {
      this.reading.lacks(used.name, wordsOf(inputs), place);
      return undefined;
    }
    const given = mapScalars(frame.contexts.inputsFor(at(action, 'inputs'), inputs), leaf =>
      scalar(leaf.text),
    );
    const contexts = frame.contexts.with({
      inputs: given,
      'github.action_path': constant(found.path),
    });
    const after = this.read(at(action, 'runs', 'steps'), {
      ...frame,
      contexts,
      callers,
      defaults: undefined,
    });
    return new Map(
      entriesOf(at(action, 'outputs')).map(([name, output]) => [
        name,
        after.text(at(output, 'value') ?? nothing)!,
      ]),
    );
  }
}
