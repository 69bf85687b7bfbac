import { through } from '../expressions/value';
import { pathIn } from '../paths';
import type { Text } from '../shell/text';
import type { Root } from '../workspace/loadRoot';
import { loadRoot } from '../workspace/loadRoot';
import type { ModuleLocator } from '../workspace/ModuleLocator';
import type { Candidate } from './Candidate';
import { featureOf, unitFileOf } from './terragruntFlags';
import { identityOfPassed, passedAs } from './values';

/** Gives the root as a run has it. A unit is loaded again for each file, and each set of values that it may read. */
export function unitLoader(root: Root, locator: ModuleLocator): (run: Candidate) => Root {
  const loaded = new Map<string, Root>();
  const { folder, repository, unit } = root;
  return run => {
    const { environment, source = 'the settings' } = run;
    const named = unitFileOf(run);
    // With `--all`, a unit that lacks the file keeps its own.
    const file = named && repository.has(pathIn(folder, named)) ? pathIn(folder, named) : undefined;
    if (!unit && !file) return root;
    const texts = unit?.files.map(each => each.source.text) ?? [];
    const read = [...environment].filter(
      ([name]) =>
        file ||
        name === 'TG_FEATURE' ||
        texts.some(text => text.includes(`"${name}"`) || text.includes(`"${name}\\"`)),
    );
    if (read.length === 0) return root;
    const key = JSON.stringify(
      read.map(([name, text]) => [name, identityOfPassed(passedAs(name, text, source))]),
    );
    const valueOf = (kind: string, name: string, text: Text | undefined) => {
      const passed = text && passedAs(name, text, source);
      const step = {
        address: `${kind}.${name}`,
        place: passed?.place,
        note: `is set by ${source}`,
      };
      return passed && through(step, passed.value);
    };
    if (!loaded.has(key))
      loaded.set(
        key,
        loadRoot({ folder, isUnit: true }, repository, locator, {
          file,
          environment: name => valueOf('env', name, environment.get(name)),
          feature: name => valueOf('feature', name, featureOf(run, name)),
        }),
      );
    return loaded.get(key)!;
  };
}
