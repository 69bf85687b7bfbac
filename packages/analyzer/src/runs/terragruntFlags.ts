import type { Text } from '../shell/text';
import { knownText } from '../shell/text';
import { afterPrefix, split } from './pipeline/texts';
import type { SeenRun } from './RunSource';

/** A run's environment holds `--config` and `--feature` under these names. */
export const terragruntVariables = /^TG_(CONFIG|FEATURE)$/;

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
