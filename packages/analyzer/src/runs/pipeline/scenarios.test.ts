import { constant, stringOf } from './data';
import { inEachScenario } from './scenarios';

const choose = (scenario, name, ...options) => stringOf(scenario.pick(name, options.map(constant)));

describe('work that scenarios share', () => {
  it('is done once for all that agree on what it picks, and finds the others', () => {
    const work = jest.fn(scenario => [choose(scenario, 'env', 'dev', 'prod')]);
    const results = inEachScenario(scenario => [
      choose(scenario, 'target', 'all', 'one'),
      ...scenario.reuse('deploy', () => work(scenario)),
    ]);
    expect(results.map(String).sort()).toEqual(['all,dev', 'all,prod', 'one,dev', 'one,prod']);
    expect(work).toHaveBeenCalledTimes(2);
  });

  it('rests on what was picked before it, and on what the work within it picks', () => {
    const results = inEachScenario(scenario => {
      const inner = () => scenario.reuse('inner', () => [choose(scenario, 'env', 'dev', 'prod')]);
      return [...inner(), ...scenario.reuse('outer', inner)];
    });
    expect(results.map(String)).toEqual(['dev,dev', 'prod,prod']);
  });

  it('is kept apart by its key', () => {
    const results = inEachScenario(scenario => {
      const env = choose(scenario, 'env', 'dev', 'prod');
      return scenario.reuse(env, () => [env]);
    });
    expect(results.flat()).toEqual(['dev', 'prod']);
  });
});
