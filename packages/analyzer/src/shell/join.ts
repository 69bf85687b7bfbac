import { withoutHeredocs } from './heredocs';
import type { ClusterSelection } from './invocation';
import { maxWays } from './limits';
import { overriderOf } from './overrides';
import type { Reader } from './Reader';
import type { Attributes, Variable } from './ShellVariables';
import { ShellVariables } from './ShellVariables';
import type { Word } from './Unknowns';
import { placesOf, wordOf } from './Unknowns';
import { heldIn } from './variables';
import type { Machine, Way } from './way';
import { filledIn } from './way';

function allSame<T>(values: readonly T[]): boolean {
  for (let at = 1; at < values.length; at++) if (values[at] !== values[0]) return false;
  return true;
}

function joinMaps<V>(
  maps: readonly ReadonlyMap<string, V>[],
  joinValues: (values: (V | undefined)[]) => V,
): ReadonlyMap<string, V> {
  if (allSame(maps)) return maps[0];
  const joined = new Map<string, V>();
  for (const map of maps) {
    map.forEach((value, key) => {
      if (joined.has(key)) return;
      const isShared = maps.every(each => each.get(key) === value);
      joined.set(key, isShared ? value : joinValues(maps.map(each => each.get(key))));
    });
  }
  return joined;
}

/** The lines that all texts start with, then a gap. The names that the other lines set stay, without values. */
function joinLines(texts: readonly string[], { unknowns }: Reader): string {
  if (allSame(texts)) return texts[0];
  const lines = texts.map(text => text.split('\n').slice(0, text.endsWith('\n') ? -1 : undefined));
  const differing = lines[0].findIndex((line, at) => lines.some(each => each[at] !== line));
  const shared = differing < 0 ? lines[0].length : differing;
  const rests = lines.flatMap(each => withoutHeredocs(each.slice(shared))).filter(Boolean);
  const nameIn = (line: string) => /^(\s*\w+ *=|##vso\[[^\]]*\])/.exec(line)?.[0];
  // In a variable file, these go on with the value before them, or are comments.
  const goesOn = (line: string) => !nameIn(line) && /^(\s+["[\]{}]|[\]}]|\s*# )/.test(line);
  const own = rests.some(nameIn) ? rests.filter(line => !goesOn(line)) : rests;
  const names = own.map(line => nameIn(line) ?? '');
  const unknown = [...new Set(names)].map(
    name => name + unknowns.derived('one of several values', ...rests),
  );
  return [...lines[0].slice(0, shared), ...unknown].map(line => `${line}\n`).join('');
}

/** Where the ways end on different clusters, one is selected but we cannot say which. */
function joinClusters(
  lists: readonly (readonly ClusterSelection[])[],
): readonly ClusterSelection[] {
  if (allSame(lists)) return lists[0];
  const shared = lists[0].filter(selection => lists.every(list => list.includes(selection)));
  const lasts = lists.flatMap(list => list.slice(-1));
  if (lasts.length < lists.length || lasts.every(last => last === shared.at(-1))) return shared;
  if (
    allSame(
      lasts.map(({ cluster, context, file, home }) =>
        JSON.stringify([cluster, context, file?.parts, home]),
      ),
    )
  )
    return [...shared, lasts[0]];
  const kind = allSame(lasts.map(last => last.cluster.kind)) ? lasts[0].cluster.kind : 'unknown';
  const { file, home, place } = lasts.find(last => !shared.includes(last)) ?? lasts[0];
  return [...shared, { cluster: { kind, scope: {} }, file, home, place }];
}

function joinMachines(machines: readonly Machine[], reader: Reader): Machine {
  if (allSame(machines)) return machines[0];
  const { unknowns } = reader;
  const pick = <K extends keyof Machine>(key: K) => machines.map(machine => machine[key]);
  return {
    clusters: joinClusters(pick('clusters')),
    doubts: [...new Set(pick('doubts').flat())],
    edits: [...new Set(pick('edits').flat())],
    copies: joinMaps(pick('copies'), copies => copies.find(Boolean)!),
    files: joinMaps(pick('files'), files => ({
      text: joinLines(
        files.map(file => file?.text ?? ''),
        reader,
      ),
      copyOf: allSame(files.flatMap(file => (file ? [file.copyOf] : [])))
        ? files.find(Boolean)!.copyOf
        : undefined,
      place: files.find(Boolean)!.place,
    })),
    // An `init` that is skipped was run before, with the same settings.
    backends: joinMaps(pick('backends'), lists => {
      const given = lists.filter(list => list !== undefined);
      const texts = given.map(list => list.map(word => word.text).join(' '));
      return allSame(texts) ? given[0] : [wordOf(unknowns.derived('one of several backends'))];
    }),
    workspaces: joinMaps(pick('workspaces'), words => {
      const given = words.filter(word => word !== undefined);
      const texts = words.map(word => word?.text ?? 'default');
      return wordOf(unknowns.oneOf('one of several workspaces', texts), given[0].places);
    }),
  };
}

/** Where only some ways have declared a variable, what it is given may be converted or not. */
function joinAttributes(
  all: readonly (Attributes | undefined)[],
  { unknowns }: Reader,
): Attributes | undefined {
  const some = all.find(Boolean);
  if (!some || all.every(each => each?.flags === some.flags)) return some;
  const convert = (text: string, before: string) =>
    unknowns.oneOf(
      'one of several values',
      all.map(each => each?.convert(text, before) ?? text),
    );
  return { flags: '', isLocal: some.isLocal, convert };
}

function joinVariable(name: string, ways: readonly Way[], reader: Reader): Variable {
  const values = ways.map(way => heldIn(way.shell, name, reader));
  const texts = values.map((value, at) =>
    filledIn(value?.items ? [...value.items.values()].join(' ') : (value?.text ?? ''), ways[at]),
  );
  const exported = values.some(value => value?.exported);
  const attributes = joinAttributes(
    ways.map(way => way.shell.variables.get(name)?.attributes),
    reader,
  );
  if (allSame(texts))
    return {
      ...(values.find(each => each && overriderOf(each)) ??
        values.find(Boolean) ?? { ...wordOf(''), isUnset: true }),
      exported,
      attributes,
    };
  const places = placesOf(...values.map(value => value?.places ?? []));
  return { text: reader.unknowns.oneOf(`$${name}`, texts), places, exported, attributes };
}

function joinVariables(ways: readonly Way[], reader: Reader): ShellVariables {
  const all = ways.map(way => way.shell.variables);
  const names = ShellVariables.namesThatMayDiffer(all);
  reader.spend((ways.length * names.size) >> 2);
  const joined = all[0].copy();
  for (const name of names) {
    const variable = all[0].get(name);
    if (all.some(each => each.get(name) !== variable))
      joined.set(name, joinVariable(name, ways, reader));
  }
  return joined;
}

function joinArguments(lists: readonly (readonly Word[])[], { unknowns }: Reader): readonly Word[] {
  if (allSame(lists)) return lists[0];
  const texts = lists.map(list => list.map(word => word.text).join(' '));
  if (allSame(texts)) return lists[0];
  return (
    lists.find(list => unknowns.at(list[0]?.text)?.argumentsFrom) ?? [
      wordOf(unknowns.oneOf('$@', texts)),
    ]
  );
}

function assumedOnAll(ways: readonly Way[]): Way['assumed'] {
  const { assumed } = ways[0];
  if (ways.every(way => way.assumed === assumed)) return assumed;
  return new Map(
    [...assumed].filter(([mark, value]) => ways.every(way => way.assumed.get(mark) === value)),
  );
}

function excludedOnAll(ways: readonly Way[]): Way['excluded'] {
  const { excluded } = ways[0];
  if (ways.every(way => way.excluded === excluded)) return excluded;
  return new Set([...excluded].filter(each => ways.every(way => way.excluded.has(each))));
}

/** One way that stands for all of these: what differs between them becomes unknown. */
export function join(ways: readonly Way[], reader: Reader): Way {
  const [first] = ways;
  if (ways.length === 1) return first;
  const shells = ways.map(way => way.shell);
  const statuses = ways.map(way => way.status);
  const succeeds = statuses.every(status => status === true || status === 'likely');
  const variables = joinVariables(ways, reader);
  return {
    shell: {
      ...first.shell,
      folder: reader.unknowns.oneOf(
        'one of several folders',
        shells.map(shell => shell.folder),
      ),
      variables,
      functions: joinMaps(
        shells.map(shell => shell.functions),
        each => each.find(Boolean)!,
      ),
      args: joinArguments(
        shells.map(shell => shell.args),
        reader,
      ),
      traps: shells.some(shell => shell.traps !== first.shell.traps)
        ? [...new Set(shells.flatMap(shell => shell.traps))]
        : first.shell.traps,
      stopsOnError: shells.every(shell => shell.stopsOnError),
      failsInPipes: shells.some(shell => shell.failsInPipes),
      isOpen: shells.some(shell => shell.isOpen),
      loadedAt: shells.find(shell => shell.loadedAt)?.loadedAt,
    },
    machine: joinMachines(
      ways.map(way => way.machine),
      reader,
    ),
    status: allSame(statuses) ? first.status : (succeeds && 'likely') || 'unknown',
    leaving: first.leaving,
    moreLoops: first.moreLoops,
    output: joinLines(
      ways.map(way => way.output),
      reader,
    ),
    assumed: assumedOnAll(ways),
    excluded: excludedOnAll(ways),
    implied: undefined,
  };
}

function joinGroups(
  ways: readonly Way[],
  belongTogether: (one: Way, other: Way) => boolean,
  reader: Reader,
): Way[] {
  const groups: Way[][] = [];
  for (const way of ways) {
    const group = groups.find(each => belongTogether(each[0], way));
    if (group) group.push(way);
    else groups.push([way]);
  }
  return groups.map(group => join(group, reader));
}

function hasFailed(way: Way): boolean {
  return way.leaving === 'exit' && way.status === false;
}

function goOnAlike(one: Way, other: Way): boolean {
  return (
    one.leaving === other.leaving &&
    (one.moreLoops ?? 0) === (other.moreLoops ?? 0) &&
    hasFailed(one) === hasFailed(other)
  );
}

function assumesAllOf(general: Way, { assumed }: Way): boolean {
  if (general.assumed === assumed) return true;
  for (const [mark, value] of general.assumed) if (assumed.get(mark) !== value) return false;
  return true;
}

/** Joins the ways that go on at the same place. */
export function joinAll(ways: readonly Way[], reader: Reader): Way[] {
  return joinGroups(ways, goOnAlike, reader);
}

/** After a condition that we cannot decide. Ways that stand for different values of a gap stay apart. */
export function joinAlike(ways: readonly Way[], reader: Reader): Way[] {
  const areAlike = (one: Way, other: Way) =>
    goOnAlike(one, other) && one.assumed.size === other.assumed.size && assumesAllOf(one, other);
  return joinGroups(ways, areAlike, reader);
}

/** Whether `general` says all that `special` does, for more values of the gaps. */
function covers(general: Way, special: Way): boolean {
  const one = general.shell;
  const other = special.shell;
  const isSame = (text: string, again: string) =>
    text === again || filledIn(text, special) === again;
  const mayCover =
    general.leaving === special.leaving &&
    general.status === special.status &&
    general.machine === special.machine &&
    one.traps === other.traps &&
    (other.stopsOnError || !one.stopsOnError) &&
    assumesAllOf(general, special) &&
    // What is printed is mostly a log, but a line that starts with `##` instructs the runner.
    (general.output === special.output || !/^##\w/m.test(general.output + special.output)) &&
    isSame(one.folder, other.folder) &&
    one.args.length === other.args.length;
  if (!mayCover) return false;
  for (const name of ShellVariables.namesThatMayDiffer([one.variables, other.variables])) {
    const variable = one.variables.get(name);
    const again = other.variables.get(name);
    if (variable === again) continue;
    if (!variable || !again || variable.items !== again.items || !isSame(variable.text, again.text))
      return false;
  }
  return true;
}

/** Drops the ways that add nothing, and keeps their number bounded. */
export function settle(ways: Way[], reader: Reader): Way[] {
  if (ways.length <= 1) return ways;
  reader.spend((ways.length * ways.length) >> 2);
  const kept: Way[] = [];
  for (const way of [...ways].sort((a, b) => a.assumed.size - b.assumed.size)) {
    const at = kept.findIndex(each => covers(each, way));
    if (at < 0) kept.push(way);
    else kept[at] = { ...join([kept[at], way], reader), shell: kept[at].shell };
  }
  return kept.length > maxWays ? joinAll(kept, reader) : kept;
}

/** A way on which a script stops with an error, as after its usage text, is no run. */
export function survivorsOf(ways: readonly Way[]): Way[] {
  const survivors = ways.filter(way => !hasFailed(way));
  return survivors.length > 0 ? survivors : ways.slice(0, 1);
}
