import type { Text } from '../shell/text';
import { gapOf, knownText } from '../shell/text';
import { afterPrefix, split } from './pipeline/texts';
import type { SeenRun } from './RunSource';

/** A run's environment holds `--config`, `--feature` and the flags for a login under these names. */
export const terragruntVariables =
  /^TG_(CONFIG|FEATURE)$|^(TG|TERRAGRUNT)_(IAM_|AUTH_PROVIDER_CMD)/;

/** The name of the file that a run reads in place of `terragrunt.hcl`. */
export function unitFileOf({ tool, environment }: SeenRun): string | undefined {
  return (tool === 'terragrunt' && knownText(environment.get('TG_CONFIG'))) || undefined;
}

/** What a run gives a feature flag. An entry whose name is not known may be any flag's. */
export function featureOf({ environment }: SeenRun, name: string): Text | undefined {
  const all = environment.get('TG_FEATURE');
  let value: Text | undefined;
  for (const entry of all ? split(all, /,/) : []) {
    const pair = afterPrefix(entry, /^\s*([\w-]+)=/);
    if (pair ? pair.groups[0] === name : knownText(entry) === undefined)
      value = pair?.rest ?? entry;
  }
  return value;
}

/** The role that a run tells Terragrunt to assume. It beats the unit's own. */
export function roleGivenTo({ environment }: SeenRun): Text | undefined {
  return ['TG_IAM_ASSUME_ROLE', 'TERRAGRUNT_IAM_ROLE']
    .map(name => environment.get(name))
    .find(role => role && knownText(role) !== '');
}

/** A command that signs in for each unit may take it to any account. */
export function roleOfLoginCommand({ environment }: SeenRun): Text | undefined {
  const command =
    environment.get('TG_AUTH_PROVIDER_CMD') ?? environment.get('TERRAGRUNT_AUTH_PROVIDER_CMD');
  return command && gapOf({ label: 'the role from `--auth-provider-cmd`' }, ...command.places);
}
