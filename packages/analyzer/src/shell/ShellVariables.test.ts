import fc from 'fast-check';
import type { Variable } from './ShellVariables';
import { ShellVariables } from './ShellVariables';

const names = Array.from({ length: 30 }, (_, at) => `V${at}`);
const action = fc.record({
  on: fc.nat(),
  name: fc.constantFrom(...names),
  does: fc.constantFrom('set', 'set', 'set', 'set', 'set', 'remove', 'copy'),
});

it('keeps copies apart as plain maps do, and names all that differs between them', () => {
  fc.assert(
    fc.property(fc.array(action, { maxLength: 200, size: 'max' }), actions => {
      const all = [{ variables: new ShellVariables(), map: new Map<string, Variable>() }];
      for (const { on, name, does } of actions) {
        const { variables, map } = all[Math.max(0, all.length - 1 - (on % 2))];
        const variable = does === 'set' ? { text: `${on}`, places: [] } : undefined;
        if (does === 'copy') all.push({ variables: variables.copy(), map: new Map(map) });
        else variables.set(name, variable);
        if (variable) map.set(name, variable);
        else if (does === 'remove') map.delete(name);
      }
      for (const { variables, map } of all) {
        expect(variables.all).toEqual(map);
        expect(names.filter(name => variables.get(name) !== map.get(name))).toEqual([]);
      }
      const some = all.slice(-3);
      const named = ShellVariables.namesThatMayDiffer(some.map(each => each.variables));
      const differs = (name: string) => new Set(some.map(({ map }) => map.get(name))).size > 1;
      expect(names.filter(name => differs(name) && !named.has(name))).toEqual([]);
    }),
    { numRuns: 50 },
  );
});
