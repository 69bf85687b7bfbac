import { anyOf, mapValue } from '../../expressions/alternatives';
import { bodyValue } from '../../expressions/bodyValue';
import { pathsLike } from '../../expressions/functions/files';
import { identityOf, stringOf } from '../../expressions/inspect';
import type { Place } from '../../expressions/provenance';
import { startingAt } from '../../expressions/provenance';
import type { Single, Value } from '../../expressions/value';
import { chosen, failure, input, known, opaque, unverified } from '../../expressions/value';
import { currentContext, printsCurrentContext } from '../../knowledge/commands';
import {
  checkoutPath,
  foldersUpFrom,
  nameOf,
  normalise,
  pathIn,
  relativeTo,
  resolve,
} from '../../paths';
import { unitFileName } from '../../fileKinds';
import { isGitIgnored } from '../gitIgnore';
import type { Config } from './Config';

/** Their results come from the runner, before Terraform starts. */
const fromRunner =
  /^(get_aws_\w+|get_platform|get_terraform_\w+|get_working_dir|run_cmd|sops_decrypt_file|get_env)$/;

const absolute = (path: string) => known(normalise(`${checkoutPath}/${path}`));
const between = (from: string, to: string) => known(relativeTo(`top/${from}`, `top/${to}`));

function findInParentFolders(
  [name, fallback]: readonly Single[],
  config: Config,
  place: Place,
): Value {
  const wanted = name ? stringOf(name) : unitFileName;
  if (wanted === undefined) return unknownPath(place);
  const { repository } = config.reading;
  const found = foldersUpFrom(config.workingFolder)
    .slice(1)
    .map(folder => normalise(pathIn(folder, wanted)))
    .find(path => repository.has(path) || repository.hasFolder(path));
  return found === undefined ? (fallback ?? failure()) : absolute(found);
}

function unknownPath(place: Place): Value {
  const reason = 'the path of a file that Terragrunt reads is not known';
  return unverified({ code: 'invalid-expression', reason, place });
}

/**
 * A path that the runner completes is any of the files that it can name, or none.
 * A file that git ignores may well be there, so its default is only assumed.
 */
function readOther(
  path: Single | undefined,
  config: Config,
  place: Place,
  valueOf: (other: Config) => Value,
  fallback: Value = failure(),
): Value {
  if (!path) return failure();
  const namesBetween = (before: string, after: string) =>
    config.reading.repository.namesBetween(config.workingFolder, before, after);
  const found = mapValue(pathsLike(path, { namesBetween }), each => {
    if (stringOf(each) === undefined) return unknownPath(place);
    const other = config.open(stringOf(each), 'read');
    if (other) return valueOf(other);
    const missing = resolve(config.workingFolder, stringOf(each)!);
    return missing &&
      fallback.kind !== 'failure' &&
      isGitIgnored(missing, config.reading.repository)
      ? chosen(startingAt({ kind: 'input', label: nameOf(missing), isAssumed: true }), fallback)
      : fallback;
  });
  return path.kind === 'known' || fallback.kind === 'failure' ? found : anyOf([found, fallback]);
}

export function callTerragruntFunction(
  name: string,
  args: readonly Single[],
  config: Config,
  place: Place,
): Value | undefined {
  const [first, second] = args;
  const parentFolder = () => {
    if (config.role !== 'read') return config.folder;
    const { includes } = config;
    return (
      (includes.find(({ label }) => label === stringOf(first)) ?? includes[0])?.config.folder ??
      config.folder
    );
  };
  switch (name) {
    case 'find_in_parent_folders':
      return findInParentFolders(args, config, place);
    case 'get_terragrunt_dir':
      return absolute(config.workingFolder);
    case 'get_original_terragrunt_dir':
      return absolute(config.reading.unit);
    case 'get_parent_terragrunt_dir':
      return absolute(parentFolder());
    case 'get_repo_root':
      return absolute('.');
    case 'get_path_from_repo_root':
      return known(config.workingFolder);
    case 'get_path_to_repo_root':
      return between(config.workingFolder, '.');
    case 'path_relative_to_include':
      return between(parentFolder(), config.workingFolder);
    case 'path_relative_from_include':
      return between(config.workingFolder, parentFolder());
    case 'read_terragrunt_config':
      return readOther(first, config, place, other => other.asValue(), second);
    case 'mark_as_read':
      return first;
    case 'read_tfvars_file':
      return readOther(first, config, place, other => {
        const encodes = { format: 'json', value: () => bodyValue(other.file, other) };
        return { ...opaque(`${name}(…)`, first.from), encodes };
      });
    default:
  }
  if (!fromRunner.test(name)) return undefined;
  const variable = name === 'get_env' ? /^\w{1,40}$/.exec(stringOf(first) ?? '')?.[0] : undefined;
  const isCurrent = name === 'run_cmd' && printsCurrentContext(args.map(stringOf).join(' '));
  const label = variable ? `env.${variable}` : `${name}()`;
  const given = name === 'get_env' && config.reading.run?.environment(stringOf(first) ?? '');
  if (given) return given;
  if (name === 'get_env' && second)
    return chosen(startingAt({ kind: 'input', label, isAssumed: true }), second);
  const step = {
    address: label,
    place,
    note: 'comes from the runner',
    sensitive: name === 'sops_decrypt_file',
  };
  return {
    ...input(isCurrent ? currentContext : label, step),
    id: `${name}(${args.map(identityOf).join(',')})`,
  };
}
