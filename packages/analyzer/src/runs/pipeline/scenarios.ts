import type { SeenRun } from '../RunSource';
import type { Data } from './data';
import { contentOf, unknown } from './data';

/** Ways to start one job that are told apart. With more, what the person who starts it picks is unknown. */
const maxScenarios = 128;

class TooManyScenarios extends Error {}

/** One way in which a pipeline may be started: its event, its branch, and the inputs that were picked. */
export interface Scenario {
  /** One of the options, and the same one each time that this name is asked for. */
  pick(name: string, options: readonly Data[]): Data;
  /** What `work` gave in an earlier scenario, if this one agrees with all that it picked. `key` holds all else that it rests on. */
  reuse(key: string, work: () => readonly SeenRun[]): readonly SeenRun[];
}

interface Choice {
  readonly name: string;
  readonly options: readonly Data[];
  readonly content: string;
}

type EarlierWork = Map<string, { picks: readonly Choice[]; runs: readonly SeenRun[] }[]>;

function scenarioOf(choose: Scenario['pick'], earlier: EarlierWork): Scenario {
  const listeners: Map<string, Choice>[] = [];
  const pick: Scenario['pick'] = (name, options) => {
    const picked = choose(name, options);
    for (const picks of listeners)
      if (!picks.has(name)) picks.set(name, { name, options, content: contentOf(picked) });
    return picked;
  };
  const agrees = ({ name, options, content }: Choice) => contentOf(pick(name, options)) === content;
  return {
    pick,
    reuse(key, work) {
      const alike = earlier.get(key)?.find(({ picks }) => picks.every(agrees));
      if (alike) return alike.runs;
      listeners.push(new Map());
      try {
        const runs = work();
        earlier.set(key, [
          ...(earlier.get(key) ?? []),
          { picks: [...listeners.at(-1)!.values()], runs },
        ]);
        return runs;
      } finally {
        listeners.pop();
      }
    },
  };
}

function everyScenario<T>(read: (scenario: Scenario) => T): T[] {
  const results: T[] = [];
  const earlier: EarlierWork = new Map();
  const waiting: ReadonlyMap<string, Data>[] = [new Map()];
  for (const given of waiting) {
    const picked = new Map(given);
    const pick = (name: string, [first, ...others]: readonly Data[]) => {
      if (!picked.has(name)) {
        if (waiting.length + others.length > maxScenarios) throw new TooManyScenarios();
        for (const other of others) waiting.push(new Map(picked).set(name, other));
        picked.set(name, first ?? unknown(name));
      }
      return picked.get(name)!;
    };
    results.push(read(scenarioOf(pick, earlier)));
  }
  return results;
}

/** Calls `read` once for each combination of the choices that it asks for, so that a choice which it ignores costs nothing. */
export function inEachScenario<T>(read: (scenario: Scenario) => T): T[] {
  try {
    return everyScenario(read);
  } catch (error) {
    if (!(error instanceof TooManyScenarios)) throw error;
    const pick: Scenario['pick'] = (name, options) =>
      options.length === 1 ? options[0] : unknown(name);
    return [read(scenarioOf(pick, new Map()))];
  }
}
