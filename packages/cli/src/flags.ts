import { basename } from 'node:path';
import {
  contextNameFault,
  isTerraformFile,
  isVersion,
  type ContextChoice,
} from '@kube-provider-audit/analyzer';
import { providerTypes, ruleIds, severities } from '@kube-provider-audit/report';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { ruleHint } from './ruleHint';

/** How the source is read, in every command that scans. */
export interface AnalysisFlags {
  settings?: string;
  with?: string[];
  varFile?: string[];
  terraformVersion?: string;
  providerVersion?: Record<string, string>;
}

export interface PlanFlags {
  plan?: string[];
  planRoot?: string;
  environment?: string;
}

export const thresholds = [...severities, 'never'] as const;
export type Threshold = (typeof thresholds)[number];

const versionedProviders = [...providerTypes, 'aws', 'azurerm', 'google'];

/** For a command that scans one repository. */
export function addAnalysisFlags(command: Command): Command {
  return addCommonFlags(command).option(
    '--var-file <file>',
    'judge with this variable file (repeatable)',
    inputFiles,
  );
}

export function addCommonFlags(command: Command): Command {
  return command
    .option('--settings <file>', "the organisation's settings, as YAML or JSON", inputFile)
    .option(
      '--with <folder>',
      'read modules and pipelines from this checkout, or those in this folder (repeatable)',
      inputFiles,
    )
    .option('--terraform-version <version>', 'the Terraform version that runs', version)
    .option(
      '--provider-version <name=version>',
      'the version of a provider, such as helm=3.0.2 (repeatable)',
      providerVersion,
    );
}

export function addPlanFlags(command: Command): Command {
  return command
    .option(
      '--plan <file>',
      'what `terraform show -json` printed; - reads standard input',
      inputFiles,
    )
    .option('--plan-root <folder>', "the planned root (default: the plan file's folder)")
    .option('--environment <name>', 'the environment that was planned');
}

export function formatFlag(formats: readonly string[]): Option {
  return new Option('-f, --format <format>', 'what to print').choices(formats).default('text');
}

export function contextList(value: string, earlier: ContextChoice[] = []): ContextChoice[] {
  const at = value.indexOf('=');
  const [environment, name] = [at < 0 ? undefined : value.slice(0, at), value.slice(at + 1)];
  const fault = environment === '' ? 'nothing stands before the =' : contextNameFault(name);
  if (fault) throw new InvalidArgumentError(`This name cannot be pinned: ${fault}.`);
  if (earlier.some(other => other.environment === environment && other.name !== name)) {
    throw new InvalidArgumentError(
      'That is a second context for the same runs. Give each its environment, as in dev=NAME.',
    );
  }
  return [...earlier, { name, environment }];
}

export function ruleList(value: string, earlier: string[] = []): string[] {
  const rules = value.split(',');
  const unknown = rules.find(rule => !ruleIds.some(id => id === rule));
  if (unknown !== undefined) {
    throw new InvalidArgumentError(`There is no such rule: ${ruleHint(unknown)}`);
  }
  return [...earlier, ...rules];
}

/** A pipeline's unset variable gives an empty path. */
export function inputFile(value: string): string {
  if (value === '') throw new InvalidArgumentError("Give a file's path.");
  return value;
}

export function gitRef(value: string): string {
  if (value === '')
    throw new InvalidArgumentError('Give a branch or a commit, such as origin/main.');
  return value;
}

/** A flag that lacks its value takes the next argument, which may be a file to scan. */
export function outputFile(value: string): string {
  if (isTerraformFile(basename(value)) || /\.(tfvars|tfstate)$/.test(value)) {
    throw new InvalidArgumentError("That would overwrite one of Terraform's files.");
  }
  return inputFile(value);
}

export function baselineFile(value: string): string {
  if (value === '-') throw new InvalidArgumentError("Give a file's path: the report is printed.");
  return outputFile(value);
}

function inputFiles(value: string, earlier: string[] = []): string[] {
  return [...earlier, inputFile(value)];
}

function version(value: string): string {
  if (!isVersion(value)) throw new InvalidArgumentError('Give one version, such as 1.5.7.');
  return value.replace(/^v/, '');
}

function providerVersion(value: string, earlier?: Record<string, string>): Record<string, string> {
  const [, name, number] = /^([^=]+)=(.*)$/.exec(value) ?? [];
  if (!name) throw new InvalidArgumentError('Give a name and a version, such as helm=3.0.2.');
  if (!versionedProviders.includes(name)) {
    throw new InvalidArgumentError(`The name must be one of ${versionedProviders.join(', ')}.`);
  }
  return { ...earlier, [name]: version(number) };
}
