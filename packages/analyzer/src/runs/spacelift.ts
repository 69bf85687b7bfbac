import type { Place, StackReference } from '../expressions/provenance';
import { runnerPresets } from '../knowledge/runners';
import { isPlainName } from '../redaction/secrets';
import type { Text } from '../shell/text';
import { gapOf, textOf } from '../shell/text';
import type { Data } from './pipeline/data';
import {
  asText,
  at,
  entriesOf,
  itemsOf,
  stringOf,
  stringsOf,
  unknown,
  wordsOf,
} from './pipeline/data';
import type { DeclaredResource } from './pipeline/declared';
import { folderOfArgument, inThisRepository, linked, slugOf, targetsOf } from './pipeline/declared';
import { unknownVariables } from './pipeline/document';
import { Job } from './pipeline/Job';
import { runnerOfImage } from './pipeline/machine';
import { Reading } from './pipeline/Reading';
import { joined, quoted } from './pipeline/texts';
import type { RunSource } from './RunSource';

const types = [
  'spacelift_stack',
  'spacelift_context',
  'spacelift_context_attachment',
  'spacelift_environment_variable',
  'spacelift_mounted_file',
  'spacelift_stack_dependency',
  'spacelift_stack_dependency_reference',
];
const otherVendors = ['ansible', 'cloudformation', 'kubernetes', 'pulumi'];

/** A stack, with its entry in `.spacelift/config.yml` laid over what Terraform declares. */
interface Stack {
  readonly name?: string;
  readonly slug?: string;
  /** Those of this repository, by the dependency that names each. */
  readonly earlier?: ReadonlyMap<DeclaredResource, StackReference>;
  readonly place: Place;
  readonly callers?: readonly Place[];
  setting(name: string): Data | undefined;
  /** The strongest first. */
  readonly contexts: readonly DeclaredResource[];
  /** The attachments of contexts that are declared elsewhere. */
  readonly unseen?: readonly DeclaredResource[];
  /** Variables and mounted files, the weakest first. */
  readonly given: readonly DeclaredResource[];
}

function valueOf(given: DeclaredResource, variable: string, earlier: Stack['earlier']): Text {
  const from = given.referredToBy('stack_dependency_id').flatMap(each => earlier?.get(each) ?? []);
  const name = stringOf(given.argument('output_name'));
  if (from.length === 1 && name !== undefined && isPlainName(name))
    return gapOf(
      { label: `${from[0].stack}.outputs.${name}`, output: { ...from[0], name } },
      given.place,
    );
  const value =
    stringOf(given.argument('write_only')) === 'true' ? undefined : given.argument('value');
  return asText(value ?? unknown(`$${variable}`, true));
}

function readStack(
  { name, slug, earlier, place, callers = [], setting, contexts, unseen = [], given }: Stack,
  reading: Reading,
): void {
  const folder = folderOfArgument(setting('project_root'));
  if (folder === undefined) return;
  const isCustom = setting('runner_image') ?? setting('worker_pool_id');
  const machine = isCustom
    ? runnerOfImage(stringOf(setting('runner_image')))
    : runnerPresets.spacelift;
  const version = stringOf(setting('terraform_version'));
  const job = new Job(reading, {
    name,
    runner: { ...machine, savedPlans: stringOf(setting('autodeploy')) !== 'true' },
    terraformVersion: /^\d+\.\d+\.\d+$/.test(version ?? '') ? version : undefined,
  });
  job.mount('/mnt/workspace/source', reading.repository);

  for (const attachment of unseen) job.doubt(unknownVariables(attachment.place));
  const environment = new Map<string, Text>();
  for (const each of given) {
    if (each.type === 'spacelift_mounted_file') {
      if (/tfvars|\*/.test(wordsOf(each.argument('relative_path'))))
        job.doubt(unknownVariables(each.place));
      continue;
    }
    const variable = stringOf(each.argument('name') ?? each.argument('input_name'));
    if (variable === undefined) job.doubt(unknownVariables(each.place));
    else environment.set(variable, valueOf(each, variable, earlier));
  }
  for (const [variable, value] of entriesOf(setting('environment')))
    environment.set(variable, asText(value));

  // The hooks and the commands of a phase share one shell.
  let continues = false;
  const run = (script: Text, where: Place = place) => {
    job.run(script, where, {
      folder: textOf(folder),
      environment,
      evidence: where === place ? callers : [place, ...callers],
      continues,
    });
    continues = true;
  };
  for (const phase of ['before_init', 'after_init', 'before_plan']) {
    const hooks = [...contexts.map(context => context.argument(phase)), setting(phase)];
    for (const hook of hooks.flatMap(itemsOf)) run(asText(hook), hook.place);
  }
  const workspace = setting('terraform_workspace');
  const own = stringOf(setting('terraform_workflow_tool')) === 'OPEN_TOFU' ? 'tofu' : 'terraform';
  const all = stringOf(setting('terragrunt.use_run_all')) === 'true' ? ' run-all' : '';
  const isTerragrunt = setting('terragrunt') ?? stringsOf(setting('labels')).includes('terragrunt');
  if (workspace) run(joined([`${own} workspace select `, quoted(asText(workspace))]));
  run(textOf(`${isTerragrunt ? `terragrunt${all}` : own} plan`));
  const dependsOn = [...(earlier?.values() ?? [])];
  reading.add(job.runs.map(each => ({ ...each, stack: slug, dependsOn })));
}

/** Stacks that a root declares with the `spacelift` provider, and those that `.spacelift/config.yml` places. */
export const spacelift: RunSource = {
  name: 'Spacelift',
  kind: 'pipeline',
  read(files) {
    const { repository } = files;
    const reading = new Reading(files, { onlyRunsTerraform: true });
    let config: Data | undefined;
    reading.eachFile(
      ['.spacelift/config.yml'].filter(path => repository.has(path)),
      () => true,
      file => {
        [config] = file.documents;
      },
    );
    const { resources, doubts } = files.declared(types);
    const all = resources.filter(each => !each.isLookup);
    for (const doubt of doubts) reading.doubt(doubt, '');
    const [stacks, contexts, attachments, variables, mounts, dependencies, references] = types.map(
      type => all.filter(each => each.type === type),
    );
    const ofStack = linked([...variables, ...mounts], 'stack_id', stacks);
    const ofContext = linked([...variables, ...mounts], 'context_id', contexts);
    const attachmentsOf = linked(attachments, 'stack_id', stacks);
    const dependenciesOf = linked(dependencies, 'stack_id', stacks);
    const referencesOf = linked(references, 'stack_dependency_id', dependencies);
    const priorityOf = (attachment: DeclaredResource) =>
      Number(stringOf(attachment.argument('priority')) ?? 0);
    const settingOf = (slug: string | undefined, stack?: DeclaredResource) => (name: string) =>
      at(config, 'stacks', slug ?? '', name) ??
      at(config, 'stack_defaults', name) ??
      stack?.argument(name);

    const here = inThisRepository(
      stacks.filter(stack => !otherVendors.some(vendor => stack.argument(vendor))),
      repository,
      stack => ({
        repository: stringOf(stack.argument('repository')),
        folder: folderOfArgument(settingOf(slugOf(stack), stack)('project_root')),
      }),
    );
    const earlierOf = (dependency: DeclaredResource): [DeclaredResource, StackReference][] => {
      const [other, ...more] = targetsOf(dependency, 'depends_on_stack_id', here);
      if (!other || more.length > 0) return [];
      const stack = slugOf(other);
      const folder = folderOfArgument(settingOf(stack, other)('project_root'));
      return stack && folder ? [[dependency, { folder, stack }]] : [];
    };
    const found = here.map((stack): Stack => {
      const labels = ['*', ...stringsOf(stack.argument('labels'))].map(
        label => `autoattach:${label}`,
      );
      const attached = [
        ...[...attachmentsOf(stack)]
          .sort((a, b) => priorityOf(a) - priorityOf(b))
          .flatMap(each => targetsOf(each, 'context_id', contexts)),
        ...contexts.filter(context =>
          stringsOf(context.argument('labels')).some(label => labels.includes(label)),
        ),
      ];
      const given = [
        ...[...attached].reverse().flatMap(ofContext),
        ...ofStack(stack),
        ...dependenciesOf(stack).flatMap(referencesOf),
      ];
      return {
        name: stringOf(stack.argument('name')),
        slug: slugOf(stack),
        earlier: new Map(dependenciesOf(stack).flatMap(earlierOf)),
        place: stack.place,
        callers: stack.callers,
        setting: settingOf(slugOf(stack), stack),
        contexts: attached,
        unseen: attachmentsOf(stack).filter(
          each => targetsOf(each, 'context_id', contexts).length === 0,
        ),
        given,
      };
    });
    const slugs = new Set(stacks.map(slugOf));
    for (const [slug, entry] of entriesOf(at(config, 'stacks'))) {
      const place = at(entry, 'project_root')?.place;
      if (place && !slugs.has(slug))
        found.push({ name: slug, slug, place, setting: settingOf(slug), contexts: [], given: [] });
    }
    for (const stack of found)
      reading.attempt(
        stack.place,
        () => readStack(stack, reading),
        () => `dir: ${wordsOf(stack.setting('project_root'))}`,
      );
    const { runs, unread } = reading.result();
    return { runs: runs.map(run => ({ ...run, doubts: [...run.doubts, ...doubts] })), unread };
  },
};
