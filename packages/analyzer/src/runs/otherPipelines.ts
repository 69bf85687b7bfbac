import type { SourceFile } from '../hcl/SourceFile';
import { folderOf, resolve } from '../paths';
import { gapOf } from '../shell/text';
import type { Package } from '../workspace/Package';
import { plainRunIn } from './Candidate';
import { terraformVariable } from './pipeline/Mentions';
import type { RunSource, SeenRun } from './RunSource';
import { toolFilesIn } from './toolFiles';

const pipelineFile =
  /(^|\/)(Jenkinsfile[^/]*|[^/]*\.jenkinsfile|(\.(drone|travis|woodpecker)|digger|env0)\.ya?ml|Earthfile|[^/]*\.tm(\.hcl)?|[^/]*(buildspec|cloudbuild|codefresh)[^/]*\.ya?ml|\.(circleci|buildkite|woodpecker|semaphore|tekton|harness|terrateam)\/.*\.(ya?ml|sh))$/i;

const program =
  /^(package\.json|Rakefile|([^/]+\/){0,2}[^/]*(deploy|terraform|infra|apply|tasks)[^/]*\.(py|rb|groovy))$/i;
/** Files that are followed as far as we can, or that may hand a person's Terraform its environment. */
const mayNameVariables =
  /^\.(github|gitea|forgejo)\/.*\.ya?ml$|(gitlab-ci|pipeline|compose)[^/]*\.ya?ml$|pipelines?\/.*\.ya?ml$|\.ps1$|(^|\/)(\.?mise\.toml|\.?mise[/-]tasks\/.*|(flake|shell|devenv)\.nix|(devbox|devcontainer)\.json|Dockerfile[^/]*|\.env(rc)?[.-](example|sample|template|dist))$/i;
const mayBePlaybook = /^([^/]+|(.*\/)?(ansible|playbooks?|tasks)\/.*)\.ya?ml$/;
const variableFile =
  /(-var-file\b(?<!\bpacker [^&;\n]{1,200})|\bvar_file:|\b(varsFrom|varFiles|tfVarsFiles):)/g;
/** As CircleCI's orb takes them: `var: a=1,b=2`. */
const orbVariable = /(\w{1,99})=(?<=\bvar: .{1,300})/g;
/** An object that has a controller in a cluster run Terraform, and the names that it lists. */
const controllerObject =
  /^apiVersion: *["']?(infra\.contrib\.fluxcd|(tf|opentofu)(\.m)?\.upbound|terraform\.appvia|app\.terraform)\.io\//m;
const mayBeControllerObject =
  /(terraform|tofu|(?<![a-z])tf(?![a-z])|workspace|flux|crossplane).*\.ya?ml$/i;
const listedName = /(?:- +|[{,] *)(?:name|key): *["']?(?:TF_VAR_)?(\w+)/g;
/** Ansible's module, and the resource for Concourse. */
const handsOverKeys = /^ +(project_path|terraform_source):/m;
/** Atmos hands the keys of its stacks to Terraform, and Ansible those of a task. */
const yamlKey = /(?:^ +|[{,] *)(\w+):/gm;

function isInComment(text: string, index: number): boolean {
  return /(^|\n)[ \t]*#[^\n]*$/.test(text.slice(Math.max(0, index - 200), index));
}

function runIn(source: SourceFile | undefined, names: RegExp, isMention = false): SeenRun | [] {
  if (!source) return [];
  const found = [...source.text.matchAll(names)].filter(
    ({ index }) => !isInComment(source.text, index),
  );
  if (found.length === 0) return [];
  const place = { source, start: found[0].index, end: found[0].index + found[0][0].length };
  const value = gapOf({ label: 'a pipeline that is not read' }, place);
  const variables = found.map(([, name]) => ({ kind: 'value' as const, name, value }));
  return { ...plainRunIn('.'), folder: value, variables, evidence: [place], isMention };
}

/** Those that set the named variables, and one that passes a file. */
function runsIn(source: SourceFile | undefined, ...names: RegExp[]): SeenRun[] {
  const withFile = [runIn(source, variableFile)]
    .flat()
    .map(run => ({ ...run, variables: [], passesOtherFile: true }));
  return [...names.flatMap(each => runIn(source, each)), ...withFile];
}

/** What Compose loads into its containers. */
function environmentFilesOf(path: string, repository: Package): SourceFile[] {
  const text = path.includes('compose') ? repository.textIfAny(path)?.text : undefined;
  const names = text?.includes('env_file') ? text.match(/[\w./-]+/g) : undefined;
  return [...new Set(names)]
    .filter(name => name.includes('env'))
    .flatMap(name => repository.textIfAny(resolve(folderOf(path), name)) ?? []);
}

/** The steps of these tools are not followed. A variable that one of them names may not have its committed value. */
export const otherPipelines: RunSource = {
  name: 'Another tool',
  kind: 'pipeline',
  read({ repository }) {
    const usesAtmos = repository.has('atmos.yaml');
    const runs = toolFilesIn(repository).flatMap(path => {
      const read = () => repository.textIfAny(path);
      if (usesAtmos && /^stacks\/.*\.ya?ml$/.test(path)) return runIn(read(), yamlKey);
      if (pipelineFile.test(path) || program.test(path))
        return runsIn(
          read(),
          terraformVariable,
          ...(path.includes('.circleci/') ? [orbVariable] : []),
        );
      if (mayBeControllerObject.test(path) && controllerObject.test(read()?.text ?? ''))
        return runsIn(read(), listedName);
      const mayName = mayNameVariables.test(path);
      if ((mayName || mayBePlaybook.test(path)) && handsOverKeys.test(read()?.text ?? ''))
        return runIn(read(), yamlKey);
      const sources = mayName ? [read(), ...environmentFilesOf(path, repository)] : [];
      return sources.flatMap(source => runIn(source, terraformVariable, true));
    });
    return { runs, unread: [] };
  },
};
