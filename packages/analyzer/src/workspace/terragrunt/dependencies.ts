import { soleOf } from '../../expressions/alternatives';
import { attributeIn } from '../../expressions/bodyValue';
import { evaluateAttribute } from '../../expressions/evaluate';
import { boolOf, stringOf } from '../../expressions/inspect';
import { startingAt } from '../../expressions/provenance';
import type { Opaque, Value } from '../../expressions/value';
import { chosen, fieldsOf, opaque, through } from '../../expressions/value';
import { resolve } from '../../paths';
import type { Config } from './Config';

/** An autoinclude overrides the unit's own block, which was read before the included ones and overrides those. */
function declarationsOf(label: string, { reading, workingFolder }: Config) {
  return [...reading.configs.values()]
    .filter(config => config.workingFolder === workingFolder)
    .sort((a, b) => Number(b.role === 'autoinclude') - Number(a.role === 'autoinclude'))
    .flatMap(config =>
      config
        .blocks('dependency')
        .filter(({ labels }) => labels[0] === label)
        .map(block => ({ block, config })),
    );
}

function settingOf(label: string, name: string, asker: Config) {
  for (const { block, config } of declarationsOf(label, asker)) {
    const place = attributeIn(block, name);
    if (place) return { place, value: evaluateAttribute(place, config) };
  }
  return undefined;
}

export function folderOfDependency(label: string, config: Config): string | undefined {
  const path = stringOf(soleOf(settingOf(label, 'config_path', config)?.value));
  // The path may name the unit's file.
  return path && resolve(config.workingFolder, path.replace(/\/[^/]+\.hcl(\.json)?$/, ''));
}

/** With `skip_outputs`, or while it is not `enabled`, a dependency gives its mocks and its state is not read. */
function mocksInForce(label: string, config: Config): Value | undefined {
  const flag = (name: string) => boolOf(soleOf(settingOf(label, name, config)?.value));
  if (flag('skip_outputs') !== true && flag('enabled') !== false) return undefined;
  const mocks = settingOf(label, 'mock_outputs', config);
  const note = 'is read in place of the state';
  const address = `dependency.${label}.mock_outputs`;
  const assumed = startingAt({ kind: 'input', label: address, isAssumed: true, isMock: true });
  return mocks && through({ address, place: mocks.place, note }, chosen(assumed, mocks.value));
}

/** `dependency.LABEL`. Each output that is read from it remembers its unit and its name. */
export function dependencyValue(label: string, config: Config): Value {
  const mocks = mocksInForce(label, config);
  if (mocks) return fieldsOf(new Map([['outputs', () => mocks]]));
  const address = `dependency.${label}`;
  const place = declarationsOf(label, config)[0]?.block;
  const step = { address, place, note: "another unit's state, known at plan" };
  const folder = folderOfDependency(label, config);
  const at = (names: readonly string[]): Opaque => {
    const name = [address, ...names].join('.');
    const dependency = { folder, output: names[0] === 'outputs' ? names.slice(1) : undefined };
    const from = startingAt({ kind: 'input', label: address, dependency }, step);
    const child = (key: string | undefined) => at([...names, key ?? '*']);
    return { ...opaque(name, from, name), absence: address, child };
  };
  return at([]);
}
