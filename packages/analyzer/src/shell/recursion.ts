import type { Place } from '../expressions/provenance';
import type { Frame, RunningCall } from './Reader';
import { limitDoubt } from './Reader';
import { ShellVariables } from './ShellVariables';
import type { Way } from './way';

function holdSame(one: ShellVariables, other: ShellVariables): boolean {
  return [...ShellVariables.namesThatMayDiffer([one, other])].every(
    name => one.get(name)?.text === other.get(name)?.text,
  );
}

/**
 * The calls that are running once this one starts. Undefined where it repeats one of them and adds
 * nothing, as a retry does. If no condition can end such a circle, that is a fault.
 */
export function withCall(
  key: string,
  place: Place,
  way: Way,
  { reader, running = [] }: Frame,
): RunningCall[] | undefined {
  const { variables } = way.shell;
  const earlier = running.filter(call => call.key === key);
  const last = earlier.at(-1);
  if (last) {
    const mayEnd = last.forks < reader.forks || way.assumed.size > 0;
    const isSame = holdSame(last.variables, variables);
    if (isSame && !mayEnd)
      reader.doubt(limitDoubt('its calls go round in a circle', place), [way], last.firstRun);
    // A script that starts itself again, say under a tool that gives it credentials, sets a variable to tell.
    if (isSame || (mayEnd && earlier.length > 1)) return undefined;
  }
  return [
    ...running,
    { key, variables: variables.copy(), forks: reader.forks, firstRun: reader.invocations.length },
  ];
}
