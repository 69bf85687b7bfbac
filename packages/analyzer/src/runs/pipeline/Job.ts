import { stageOf } from '@kube-provider-audit/report';
import type { Doubt, Place } from '../../expressions/provenance';
import type { KnownAction } from '../../knowledge/actions';
import {
  loadsVariables,
  selectsCluster,
  setsItsInputs,
  writesFiles,
} from '../../knowledge/actions';
import { terraformPrograms } from '../../knowledge/commands';
import type { RunnerFacts } from '../../knowledge/runners';
import type { ClusterSelection, VendoredFolder } from '../../shell/invocation';
import { withoutCluster } from '../../shell/kubeconfigs';
import { exportsIn, variableFilesWrittenBy } from '../../shell/otherLanguages';
import type { Call } from '../../shell/Reader';
import { filesOf } from '../../shell/ShellFiles';
import type { ShellSession } from '../../shell/ShellSession';
import type { Text } from '../../shell/text';
import { gapOf, knownText, textOf } from '../../shell/text';
import type { Package } from '../../workspace/Package';
import type { SeenRun } from '../RunSource';
import { sessionIn } from '../wrappers';
import { namesTerraform } from './Mentions';
import type { Data } from './data';
import { asText, constant, entriesOf, stringOf } from './data';
import { unknownVariables } from './document';
import { Exports } from './Exports';
import { fill, scriptOf } from './knownAction';
import { folderIn, mayInstall, runnerOfImage } from './machine';
import type { Reading } from './Reading';
import type { Scenario } from './scenarios';
import { afterPrefix, joined, split, withStars } from './texts';

export interface JobStep {
  readonly folder?: Text;
  readonly environment: ReadonlyMap<string, Text>;
  /** The lines that lead to the step, from the nearest outwards. */
  readonly evidence: readonly Place[];
  /** It keeps the last step's shell, with its folder and variables. */
  readonly continues?: boolean;
  /** The next step keeps its shell. */
  readonly isContinued?: boolean;
  /** Later steps run even if it fails. */
  readonly mayFail?: boolean;
  readonly isPowerShell?: boolean;
  /** The words that start its shell, such as `bash -e`. */
  readonly shell?: string;
  /** Its condition as written, where that could not be decided. */
  readonly condition?: string;
}

export interface JobOptions {
  /** The environment that it deploys to. */
  readonly name?: string;
  /** What the pipeline calls the job. */
  readonly id?: string;
  readonly runner?: RunnerFacts;
  readonly terraformVersion?: string;
  /** Whether a variable that no step sets is surely not set. */
  isUnset?(name: string): boolean;
}

const stepsOfCommand = 5;
const namesLogin =
  /kubeconfig|key-id|creds|credentials|client-id|subscription|(?<!backend)service(name|connection|endpoint|_account)/i;

const awsRole = 'AWS_ROLE_ARN';

function keyIn(environment: ReadonlyMap<string, Text>): string | undefined {
  const key = environment.get('AWS_ACCESS_KEY_ID');
  return key && labelsIn(key);
}

function labelsIn({ parts }: Text): string {
  return parts.map(part => (typeof part === 'string' ? part : part.label)).join(' ');
}

/** The steps of one job, on one machine, whatever the CI system. */
export class Job {
  readonly exports = new Exports();
  session: ShellSession;
  private runner: RunnerFacts | undefined;
  private terraformVersion: string | undefined;
  private readonly vendored: VendoredFolder[] = [];
  private readonly doubts: Doubt[] = [];
  /** What was in force at each invocation. The session copies those, but each keeps its own environment. */
  private readonly settings = new Map<SeenRun['environment'], Partial<SeenRun>>();
  private readonly conditionalSelections = new Map<Place, string>();
  /** The clusters whose selections a step with a condition overwrote. */
  private readonly mayRemain = new Set<string | undefined>();
  private readonly stages = new Set<string>();
  private readonly exportedBy = new Map<string, KnownAction>();
  private keyAtLogin?: string;
  private readonly setByActions = new Set<RegExp>();
  private hasUnknownSteps = false;
  private hasNewInvocations = false;

  constructor(
    private readonly reading: Reading,
    private readonly options: JobOptions = {},
  ) {
    this.runner = options.runner;
    this.terraformVersion = options.terraformVersion;
    this.session = sessionIn(reading.repository, {
      isUnset: name => this.isUnset(name),
      listener: { command: call => this.hear(call), written: () => {} },
    });
  }

  isUnset(name: string): boolean {
    for (const names of this.setByActions) if (names.test(name)) return false;
    return !this.hasUnknownSteps && !!this.options.isUnset?.(name);
  }

  /** The lines that the last script printed and that start with a match, such as commands to the runner. */
  printed(start: RegExp): { groups: string[]; rest: Text }[] {
    return split(this.session.output, /\n/).flatMap(line => afterPrefix(line, start) ?? []);
  }

  /** With `image`, the script runs in a container of its own. */
  run(script: Text | Text[], place: Place, step: JobStep, image?: RunnerFacts): void {
    const { session } = this;
    const text = [script].flat().map(withStars).join('');
    const before = {
      doubts: session.doubts.length,
      all: session.selectedClusters,
      selections: new Set(session.selectedClusters.map(each => each.place)),
    };
    if (!image && mayInstall.test(text)) this.forgetCommands();
    this.reading.spend(stepsOfCommand + step.environment.size + (text.length >> 4));
    session.run(script, place, step);
    if (step.condition) {
      const now = session.selectedClusters;
      for (const selection of now.filter(each => !before.all.includes(each)))
        this.conditionalSelections.set(selection.place, step.condition);
      for (const { cluster } of before.all.filter(each => !now.includes(each)))
        this.mayRemain.add(cluster.name);
    }
    const invocations = this.hasNewInvocations ? session.invocations : [];
    this.hasNewInvocations = false;
    this.reading.spend(invocations.length * step.environment.size * 5);
    for (const invocation of invocations.filter(each => !this.settings.has(each.environment))) {
      // A container has its own home, so the runner's default kubeconfig is not in it.
      const visible = invocation.selectedClusters.filter(
        each => !image || each.file || !before.selections.has(each.place),
      );
      this.settings.set(invocation.environment, {
        runner: image ?? this.runner,
        terraformVersion: this.terraformVersion,
        environment: this.withRoleInForce(invocation.environment),
        stages: [...new Set([...this.stages, ...(invocation.stages ?? [])])],
        doubts: [...this.doubts, ...invocation.doubts],
        vendored: [...this.vendored, ...invocation.vendored],
        selectedClusters: visible.map(each => this.asFarAsCertain(each, visible, step.condition)),
      });
    }
    const raised = session.doubts.slice(before.doubts);
    if (raised.length > 0 && this.reading.mentions.mayRunTerraform(text)) {
      const about = step.folder ? `working-directory: ${withStars(step.folder)}\n${text}` : text;
      for (const doubt of raised) this.reading.doubt(doubt, about);
    }
  }

  /** Runs an action or a task by its row. `step.folder` is where the row's own folder starts. */
  act(action: KnownAction, inputs: Data, place: Place, step: JobStep): void {
    const environment = new Map(step.environment);
    this.noteLogins(inputs);
    for (const [name, template] of Object.entries(action.exports ?? {})) {
      const [filled] = fill(template, inputs);
      // A second login without this input replaces the first one's all the same.
      const replaced = this.exportedBy.get(name) === action && gapOf({ label: `$${name}` }, place);
      const value = filled ? joined([filled], place) : replaced;
      if (!value) continue;
      environment.set(name, value);
      this.exports.set(name, value, step.condition);
      this.exportedBy.set(name, action);
    }
    if (action.exports?.[awsRole]) this.keyAtLogin = keyIn(step.environment);
    if (action.alsoSets) this.setByActions.add(action.alsoSets);
    const version = knownText(fill(action.terraformVersion, inputs)[0])?.replace(/^v/, '');
    if (version && /^\d+\.\d+\.\d+$/.test(version)) this.terraformVersion = version;
    this.install((action.installs ?? []).flatMap(word => fill(word, inputs)));
    if (!action.commands) return;

    const hooks = [...environment.keys()].filter(name => action.hooks?.test(name)).sort();
    const script = [
      ...hooks.map(name => joined([environment.get(name)!, '\n'])),
      ...scriptOf(action, inputs),
    ];
    const image =
      action.image === undefined
        ? undefined
        : runnerOfImage(hooks.length > 0 ? undefined : action.image);
    const folder = folderIn(step.folder, fill(action.folder, inputs)[0]);
    const { runner } = this;
    this.run(script, place, { ...step, environment, folder }, image);
    // The row's own words, such as a variable file's name, are no sign of an installation.
    if (hooks.length === 0 && !action.commands.some(line => line.includes(':script}')))
      this.runner = runner;
  }

  /** A step that could not be read may have set any variable, and installed any command. What its `code` exports or writes loses its values. */
  skipUnknownStep(code = '', place?: Place): void {
    for (const name of place ? variableFilesWrittenBy(code) : [])
      this.session.run(textOf(`program > ${name}`, place!), place!);
    for (const name of exportsIn(code)) this.exports.set(name, gapOf({ label: `$${name}` }));
    this.hasUnknownSteps = true;
    this.forgetCommands();
  }

  /** An action that is not known may export the variables that it is told of, from a vault or a file. */
  skipUnknownAction(name: string, inputs: string, place: Place, condition?: string): void {
    const named = new Set(inputs.match(/\b(TF_VAR_\w*|TF_WORKSPACE|KUBE_[A-Z_]+)/g));
    if (setsItsInputs.test(name))
      for (const key of inputs.match(/^\w+(?=:)|\b[A-Z_][A-Z\d_]+\b/gm) ?? []) named.add(key);
    if (namesTerraform.test(name) && /workspace/i.test(`${name} ${inputs.replace(/:.*/g, '')}`))
      named.add('TF_WORKSPACE');
    const bringsFile = /tfvars/.test(inputs) && writesFiles.test(name);
    if (named.has('TF_VAR_') || loadsVariables.test(name) || bringsFile)
      this.doubt(unknownVariables(place));
    for (const word of bringsFile ? inputs.split(/[\s"',]+/) : [])
      if (/^[\w./-]+\.tfvars(\.json)?$/.test(word))
        this.session.run(textOf(`action > ${word}`, place), place);
    const sought =
      /replace/i.test(name) && /^(?:find|search|search-text|pattern):(.*)/m.exec(inputs);
    const words = sought ? sought[1].replace(/\\./g, ' ').match(/\w+/g) : null;
    if (words)
      this.session.run(textOf(`sed -i 's/${words.join(' ')}//' "$(action)"`, place), place);
    if (selectsCluster.test(name) && this.session.selectedClusters.length > 0)
      this.session.run(textOf('kubectl config unset current-context', place), place);
    for (const variable of named)
      this.exports.set(variable, gapOf({ label: `$${variable}`, secret: true }, place), condition);
    this.skipUnknownStep(inputs, place);
  }

  /** The stages that the logins among a step's inputs are named for, such as a service connection's. */
  noteLogins(inputs: Data): void {
    for (const [name, value] of entriesOf(inputs))
      if (namesLogin.test(name)) this.noteStageOf(labelsIn(asText(value)));
  }

  noteStageOf(name: string): void {
    const stage = stageOf(name);
    if (stage) this.stages.add(stage);
  }

  /** Something that may change the variables of the runs that follow. */
  doubt(doubt: Doubt): void {
    this.doubts.push(doubt);
    this.hasUnknownSteps = true;
  }

  /** From now on, the absolute path leads to that folder of the repository. `otherRef` is a step that asks for another version of it than was read. */
  mount(path: string, repository: Package, folder = '.', otherRef?: Place): void {
    this.session.mount(path, filesOf(repository), folder, otherRef);
  }

  /** As a checkout does first, in that folder of the runner. */
  clean(folder: string, place: Place): void {
    if (!this.session.hasWrittenFiles) return;
    for (const words of [
      ['clean', '-ffdx'],
      ['reset', '--hard'],
    ])
      this.session.runCommand(
        ['git', '-C', folder, ...words].map(word => textOf(word, place)),
        place,
      );
  }

  vendor(folder: VendoredFolder): void {
    this.vendored.push(folder);
  }

  /** Goes on with one of the ways in which the last script's branches may have gone. */
  follow(scenario: Scenario, place: Place): void {
    const ways = this.session.split();
    if (ways.length < 2) return;
    const name = `${ways.length} ways of ${place.source.path} at ${place.start}`;
    const picked = stringOf(
      scenario.pick(
        name,
        ways.map((_, index) => constant(index)),
      ),
    );
    if (picked !== undefined) this.session = ways[Number(picked)];
  }

  get runs(): SeenRun[] {
    return this.session.invocations.map(invocation => ({
      ...invocation,
      ...this.settings.get(invocation.environment),
      name: this.options.name ?? invocation.name,
      startedBy: this.options.id,
    }));
  }

  private hear({ program }: Call): void {
    // A session has its own limit, but a matrix makes many of them.
    this.reading.spend(stepsOfCommand);
    this.hasNewInvocations ||= [...terraformPrograms.keys()].some(name => program.startsWith(name));
  }

  /** Keys that a script sets after an action has assumed a role are those of another role. */
  private withRoleInForce(environment: SeenRun['environment']): SeenRun['environment'] {
    const key = keyIn(environment);
    if (!this.exportedBy.has(awsRole) || key === undefined || key === this.keyAtLogin)
      return environment;
    return new Map(environment).set(awsRole, gapOf({ label: `$${awsRole}` }));
  }

  /** A selection that may have been skipped names no cluster if the run may have another. */
  private asFarAsCertain(
    selection: ClusterSelection,
    all: readonly ClusterSelection[],
    condition?: string,
  ): ClusterSelection {
    const own = this.conditionalSelections.get(selection.place);
    const { name } = selection.cluster;
    const hasRival =
      all.some(other => other.cluster.name !== name) ||
      this.mayRemain.size > Number(this.mayRemain.has(name));
    return own === undefined || own === condition || !hasRival
      ? selection
      : withoutCluster(selection);
  }

  private install(names: readonly Text[]): void {
    const added = names.flatMap(name => knownText(name) ?? []);
    if (added.length < names.length) this.forgetCommands();
    if (this.runner?.commands)
      this.runner = { ...this.runner, commands: [...this.runner.commands, ...added] };
  }

  private forgetCommands(): void {
    this.runner &&= { ...this.runner, commands: undefined };
  }
}
