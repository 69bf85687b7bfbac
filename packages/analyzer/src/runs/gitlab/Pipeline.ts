import type { Doubt, Place } from '../../expressions/provenance';
import { checkedOut } from '../../shell/ShellFiles';
import { knownText, textOf } from '../../shell/text';
import { unreadDefaults } from '../Candidate';
import type { Data } from '../pipeline/data';
import {
  asText,
  at,
  constant,
  entriesOf,
  isNull,
  mapping,
  scalar,
  stringOf,
  stringsOf,
  unknown,
  wordsOf,
} from '../pipeline/data';
import { doubtAt, Unreadable } from '../pipeline/document';
import { Job } from '../pipeline/Job';
import { runnerOfImage } from '../pipeline/machine';
import type { Reading } from '../pipeline/Reading';
import { outOfReach } from '../pipeline/Reading';
import type { Scenario } from '../pipeline/scenarios';
import { inEachScenario } from '../pipeline/scenarios';
import type { SeenRun } from '../RunSource';
import { Configuration, setsOnlyItsOwn } from './Configuration';
import { Handovers } from './Handovers';
import { flatItemsOf, Jobs } from './merge';
import { identityVariable, instancesOf } from './parallel';
import { afterRules, branchOfOnly, onBranch } from './rules';
import { helperCommands } from './templates';
import { Variables } from './variables';

const keywords =
  /^(\..*|default|include|stages|variables|workflow|image|services|cache|before_script|after_script|spec)$/;
const mayHoldVariables =
  /var(s|iables)|(?<![a-z])envs?(?![a-z])|environment|config|settings|defaults|terraform|tofu/i;
/** GitLab's own limit. */
const maxChildDepth = 2;

export const predefinedIn = (top: string): Data =>
  mapping([
    ['CI', constant('true')],
    ['GITLAB_CI', constant('true')],
    ['CI_PROJECT_DIR', constant(checkedOut(top))],
  ]);

/** What a parent pipeline hands to a child. */
interface Parent {
  readonly variables: Data;
  readonly callers: readonly Place[];
}

/** One GitLab pipeline, from its merged configuration. */
export class Pipeline {
  private readonly jobs: Jobs;
  private readonly handovers: Handovers;
  private unreadVariables: Doubt[] = [];

  constructor(
    private readonly reading: Reading,
    private readonly root: Data,
    private readonly place: Place,
    /** The folder that is the top of its project. */
    private readonly top: string,
    private readonly parent?: Parent,
  ) {
    this.jobs = new Jobs(root);
    const names = entriesOf(root).flatMap(([key]) => (keywords.test(key) ? [] : key));
    this.handovers = new Handovers(root, names, this.jobs, reading);
  }

  read({ unread }: Configuration): void {
    const { reading } = this;
    this.unreadVariables = unread
      .filter(({ text }) => mayHoldVariables.test(text) && !setsOnlyItsOwn.test(text))
      .map(({ place }) =>
        doubtAt(unreadDefaults, 'includes a file that may set variables and cannot be read', place),
      );
    const shared = () =>
      ['variables', 'default', 'before_script', 'image']
        .map(key => wordsOf(at(this.root, key)))
        .join('\n');
    for (const [name, written] of entriesOf(this.root).filter(([key]) => !keywords.test(key))) {
      let job = written;
      const about = () => `${wordsOf(job)}\n${shared()}`;
      const read = () => {
        this.jobs.missing.clear();
        job = this.jobs.get(name);
        if (!at(job, 'trigger') && !reading.mentions.mayRunTerraform(about())) return;
        // What the job lacks must be in a file that was not read.
        if (this.jobs.missing.size > 0 && unread.length > 0)
          reading.doubt(outOfReach(unread[0].name, unread[0].place), about());
        else
          inEachScenario(scenario => this.runsOf(name, job, scenario)).forEach(runs =>
            reading.add(runs, runs),
          );
      };
      reading.attempt(written.place ?? this.place, read, about);
    }
    for (const { name, place, text } of unread)
      reading.lacks(name, text, place, () => wordsOf(this.root));
  }

  /** What `default`, or the older keyword at the top, gives a job that does not say otherwise. */
  private setting(job: Data, key: string): Data | undefined {
    const own = at(job, key);
    if (own && !isNull(own)) return own;
    if (!inherits(job, 'default', key)) return undefined;
    return at(this.root, key)
      ? this.jobs.get(key)
      : at(this.root, 'default') && at(this.jobs.get('default'), key);
  }

  private runsOf(name: string, job: Data, scenario: Scenario): SeenRun[] {
    const globals = entriesOf(at(this.root, 'variables') && this.jobs.get('variables')).filter(
      ([key]) => inherits(job, 'variables', key),
    );
    const branch = branchOfOnly(job, scenario);
    const start = new Variables(scenario)
      .with(predefinedIn(this.top))
      .with(onBranch(branch))
      .with(mapping(globals))
      .with(this.parent?.variables);
    const workflow = at(this.root, 'workflow') && this.jobs.get('workflow');
    const ofPipeline = afterRules(at(workflow, 'rules'), start, scenario, 'workflow');
    if (!ofPipeline || stringOf(at(job, 'when')) === 'never') return [];
    return instancesOf(name, job).flatMap(({ identity, matrix }) => {
      const before = ofPipeline
        .with(identity)
        .with(at(job, 'variables'))
        .with(matrix)
        .with(this.parent?.variables);
      const variables = afterRules(
        at(job, 'rules'),
        before,
        scenario,
        `${name} ${wordsOf(at(job, 'rules')).includes('variables:') ? wordsOf(identity) : ''}`,
      )?.with(this.parent?.variables);
      if (!variables) return [];
      if (at(job, 'trigger')) return this.startChild(job, variables, scenario);
      const given = variables.with(this.givenAtRunTime(name, job));
      const runs = this.runScripts(name, job, given);
      const guards = runs.length === 0 ? guardsIn(job, globals, given) : [];
      return guards.length > 0 ? this.runScripts(name, job, given.with(mapping(guards))) : runs;
    });
  }

  /** A job's `secrets`, and what earlier jobs hand on in a dotenv report. Both beat the variables in the files. */
  private givenAtRunTime(name: string, job: Data): Data {
    const reported = this.handovers.to(name, job).flatMap(({ variables }) => variables);
    return mapping([
      ...reported.map(variable => [variable, unknown(`$${variable}`)] as const),
      ...entriesOf(at(job, 'secrets')).map(
        ([variable]) => [variable, unknown(`$${variable}`, true)] as const,
      ),
    ]);
  }

  private runScripts(name: string, job: Data, outer: Variables): SeenRun[] {
    const written = at(job, 'environment');
    const named = written && outer.expand(at(written, 'name') ?? written);
    const variables = named ? outer.with(mapping([['CI_ENVIRONMENT_NAME', scalar(named)]])) : outer;
    const image = this.setting(job, 'image');
    // A runner with tags is the organisation's own: it may ignore the image, or be a pod.
    const runner =
      image && !this.setting(job, 'tags')
        ? runnerOfImage(knownText(variables.expand(at(image, 'name') ?? image)))
        : undefined;
    const running = new Job(this.reading, {
      id: name,
      name: knownText(named) || undefined,
      runner,
    });
    for (const { doubts } of this.handovers.to(name, job))
      doubts.forEach(doubt => running.doubt(doubt));
    this.unreadVariables.forEach(doubt => running.doubt(doubt));
    const environment = variables.all;
    const evidence = [
      ...(at(job, 'extends')?.place ? [at(job, 'extends')!.place!] : []),
      ...(this.parent?.callers ?? []),
    ];
    const step = { environment, evidence };
    const first = { ...step, folder: textOf(this.top), shell: 'sh -eo pipefail' };
    const shells = [
      [this.setting(job, 'before_script'), at(job, 'script')],
      [this.setting(job, 'after_script')],
    ];
    for (const lines of shells.map(scripts => scripts.flatMap(flatItemsOf))) {
      const helperCall = lines.find(line => /gitlab-(terraform|tofu)/.test(wordsOf(line)));
      if (helperCall)
        running.run(
          textOf(helperCommands(variable => environment.has(variable))),
          helperCall.place ?? this.place,
          first,
        );
      lines.forEach((line, index) => {
        const continues = !!helperCall || index > 0;
        running.run(asText(line), line.place ?? this.place, {
          ...(continues ? step : first),
          continues,
          isContinued: index < lines.length - 1,
        });
      });
    }
    return running.runs;
  }

  /** A child pipeline's runs are added as they are read. One in another project runs that project's code. */
  private startChild(job: Data, variables: Variables, scenario: Scenario): SeenRun[] {
    const { reading } = this;
    const include = at(job, 'trigger', 'include');
    const callers = this.parent?.callers ?? [];
    if (!include) return [];
    if (callers.length >= maxChildDepth)
      throw new Unreadable(
        'pipeline-cycle',
        `starts child pipelines more than ${maxChildDepth} levels deep`,
        include.place!,
      );
    const forwards = stringOf(at(job, 'trigger', 'forward', 'yaml_variables')) !== 'false';
    // They are expanded here, so a `$` that is left is plain text.
    const handed = [...variables.all].filter(([key]) => forwards && !identityVariable.test(key));
    const values = mapping(
      handed.map(([key, text]) => [
        key,
        mapping([
          ['value', scalar(text)],
          ['expand', constant(false)],
        ]),
      ]),
    );
    const configuration = new Configuration(reading, scenario, variables, this.top);
    const root = configuration.include(include, { package: reading.repository, callers: [] });
    new Pipeline(reading, root, include.place!, this.top, {
      variables: values,
      callers: [include.place!, ...callers],
    }).read(configuration);
    return [];
  }
}

/**
 * The global variables that a job tests before it plans, as unknown. If their defaults stop the job,
 * it is there for someone who sets them when they start the pipeline.
 */
function guardsIn(job: Data, globals: [string, Data][], variables: Variables): [string, Data][] {
  const script = `${wordsOf(at(job, 'before_script'))}\n${wordsOf(at(job, 'script'))}`;
  if (!/\s(plan|apply|destroy)\b/.test(script)) return [];
  const tests = script.matchAll(/(?:\[|\btest) +(?:! +|-[nz] +)?"?\$\{?(\w+)/g);
  const tested = new Set(Array.from(tests, ([, name]) => name));
  return globals
    .filter(([name, node]) => tested.has(name) && variables.isSetBy(name, node))
    .map(([name]) => [name, unknown(`$${name}`)]);
}

function inherits(job: Data, kind: 'default' | 'variables', name: string): boolean {
  const choice = at(job, 'inherit', kind);
  return choice?.kind === 'list' ? stringsOf(choice).includes(name) : stringOf(choice) !== 'false';
}
