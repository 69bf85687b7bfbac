import { runnerPresets } from '../knowledge/runners';
import { checkoutPath, pathIn, resolve } from '../paths';
import type { Text } from '../shell/text';
import { textOf } from '../shell/text';
import { unitFileName } from '../fileKinds';
import type { Data } from './pipeline/data';
import {
  asText,
  at,
  constant,
  entriesOf,
  itemsOf,
  stringOf,
  unknown,
  wordsOf,
} from './pipeline/data';
import { doubtAt, unknownVariables } from './pipeline/document';
import { Job } from './pipeline/Job';
import { Reading } from './pipeline/Reading';
import { joined } from './pipeline/texts';
import type { RunSource } from './RunSource';

const builtInSteps = ['init', 'plan'].map(constant);

/** Atlantis applies the plan that it saved, so a project's plan steps say all. */
function readProject(project: Data, workflows: Data | undefined, reading: Reading): void {
  const { repository } = reading;
  const place = at(project, 'dir')?.place;
  const folder = resolve('.', stringOf(at(project, 'dir')) ?? '.');
  if (!place || folder === undefined) return;
  const workspace = asText(at(project, 'workspace') ?? constant('default'));
  const workspaceName = stringOf(at(project, 'workspace')) ?? 'default';
  const job = new Job(reading, {
    name: workspaceName === 'default' ? undefined : workspaceName,
    runner: runnerPresets.atlantis,
    terraformVersion: stringOf(at(project, 'terraform_version'))?.replace(/^v/, ''),
  });
  const named = at(project, 'workflow');
  const workflow = at(workflows, stringOf(named) ?? 'default');
  const isUnit = repository.has(pathIn(folder, unitFileName));
  if (named && !workflow && !isUnit && stringOf(named) !== 'default')
    job.doubt(
      doubtAt(
        'pipeline-out-of-reach',
        'names a workflow that only the Atlantis server has',
        named.place!,
      ),
    );

  const environment = new Map<string, Text>([
    ['WORKSPACE', workspace],
    ['PROJECT_NAME', asText(at(project, 'name') ?? constant(''))],
    ['DIR', textOf(`${checkoutPath}/${folder}`)],
    ['REPO_REL_DIR', textOf(folder)],
    ['PLANFILE', textOf('atlantis.tfplan')],
    // Workflows call `terraform$ATLANTIS_TERRAFORM_VERSION`.
    ['ATLANTIS_TERRAFORM_VERSION', textOf('')],
  ]);
  const run = (script: (Text | string)[], where = place) =>
    job.run(joined(script), where, {
      folder: textOf(folder),
      environment: new Map(environment),
      evidence: where === place ? [] : [place],
    });
  const own = stringOf(at(project, 'terraform_distribution')) === 'opentofu' ? 'tofu' : 'terraform';
  const program = isUnit && !workflow ? 'terragrunt' : own;

  for (const step of at(workflow, 'plan', 'steps')
    ? itemsOf(at(workflow, 'plan', 'steps'))
    : builtInSteps) {
    const [kind, body] = entriesOf(step)[0] ?? [stringOf(step)];
    const args = itemsOf(at(body, 'extra_args')).flatMap(arg => [' ', asText(arg)]);
    if (kind === 'init') run([`${program} init`, ...args], step.place);
    else if (kind === 'plan') {
      const ownFile = `env/${workspaceName}.tfvars`;
      const last = repository.has(pathIn(folder, ownFile))
        ? ' -var-file="env/$WORKSPACE.tfvars"'
        : '';
      run(
        [
          `${program} workspace select "$WORKSPACE"; ${program} plan -out="$PLANFILE"`,
          ...args,
          last,
        ],
        step.place,
      );
    } else if (kind === 'run') {
      const command = at(body, 'command') ?? body;
      run([asText(command)], command.place);
    } else if (kind === 'env') {
      const name = stringOf(at(body, 'name')) ?? '';
      const command = at(body, 'command');
      if (command)
        run(
          [`echo "${name}=$(\n`, asText(command), '\n)" > /runner/temp/environment'],
          command.place,
        );
      const value = command
        ? job.session.takeAssignments('/runner/temp/environment').get(name)
        : at(body, 'value') && asText(at(body, 'value')!);
      environment.set(name, value ?? unknown(`$${name}`).text);
    } else if (kind === 'multienv') job.doubt(unknownVariables(step.place!));
  }
  reading.add(job.runs);
}

export const atlantis: RunSource = {
  name: 'Atlantis',
  kind: 'pipeline',
  read(files) {
    const reading = new Reading(files, {
      onlyRunsTerraform: true,
      refuses: { repeatedKeys: true },
    });
    const paths = ['atlantis.yaml', 'atlantis.yml'].filter(path => files.repository.has(path));
    return reading.eachFile(
      paths,
      () => true,
      ({ documents: [root] }) => {
        for (const project of itemsOf(at(root, 'projects')))
          reading.attempt(
            project.place!,
            () => readProject(project, at(root, 'workflows'), reading),
            () => wordsOf(project),
          );
      },
    );
  },
};
