import { nameOf, pathIn } from './paths';

const configurationFile = /(^|\/)[^./#][^/]*\.(tf|tofu)(\.json)?$/;
const overrideFile = /(^|[/_])override\.(tf|tofu)(\.json)?$/;
const toolFolder = /(^|\/)(\.git|\.terraform|\.terragrunt-cache)\//;

export const unitFileName = 'terragrunt.hcl';
export const stackFileName = 'terragrunt.stack.hcl';

/** The file that makes a folder a Terragrunt unit. Terragrunt prefers the JSON form. */
export function unitFileIn(
  files: { has(path: string): boolean },
  folder: string,
): string | undefined {
  return [`${unitFileName}.json`, unitFileName]
    .map(name => pathIn(folder, name))
    .find(path => files.has(path));
}

export function isUnitFile(path: string): boolean {
  return /(^|\/)terragrunt\.hcl(\.json)?$/.test(path);
}

/** A file of a Terraform stack: its components, or its deployments. */
export function isStackFile(path: string): boolean {
  return /\.(tfcomponent|tfstack|tfdeploy)\.hcl$/.test(path);
}

export function isDeploymentFile(path: string): boolean {
  return path.endsWith('.tfdeploy.hcl');
}

export function isConfigurationFile(path: string): boolean {
  return configurationFile.test(path);
}

export function isOverrideFile(path: string): boolean {
  return overrideFile.test(path);
}

export function isVariableFile(path: string): boolean {
  return /\.tfvars(\.json)?$/.test(path);
}

/** Terraform reads these without being told, in the order of their names. */
export function isAutomaticVariableFile(path: string): boolean {
  return /((^|\/)terraform|\.auto)\.tfvars(\.json)?$/.test(path);
}

export function isInToolFolder(path: string): boolean {
  return toolFolder.test(path);
}

/** Whether the file makes its folder a module, a Terragrunt unit or a stack. @public */
export function isTerraformFile(path: string): boolean {
  const isTerragrunt = isUnitFile(path) || nameOf(path) === stackFileName;
  return (isTerragrunt || isStackFile(path) || isConfigurationFile(path)) && !isInToolFolder(path);
}

/** Pictures, archives, programs, documents and the sources of applications. */
const foreignFile =
  /\.(png|jpe?g|gif|webp|ico|svg|pdf|mp[34]|mov|woff2?|ttf|eot|zip|[tg]z|tgz|tar|bz2|xz|jar|war|exe|dll|so|bin|class|pyc|wasm|docx?|xlsx?|pptx?|drawio|md|rst|html?|s?css|[cm]?[jt]sx?|map|java|kt|scala|go|rs|cs|[ch]|cpp|php|swift)$/i;

/**
 * Whether a scan is at all likely to read the file. Besides Terraform's own it reads pipelines, wrappers, scripts,
 * kubeconfigs and whatever `file()` names, and those can have any name.
 *
 * @public
 */
export function mayBeRead(path: string): boolean {
  return !foreignFile.test(path) && !isInToolFolder(path);
}

/** Pipelines, templates and other files that a configuration reads are not HCL. */
export function isHclFile(path: string): boolean {
  return /\.(?:tf|tofu|tfvars|hcl)(?:\.json)?$/.test(path);
}
