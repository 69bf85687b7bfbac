import { groupsOf } from '../groupBy';
import { anyOf, choiceOf, combinationsOf, soleOf, soundOptionsOf } from './alternatives';
import { spend } from './budget';
import { boolOf, deepFrom, stringOf } from './inspect';
import { applyOperator, branchOn } from './operators';
import { joining, startingAt } from './provenance';
import type { List, Value } from './value';
import { chosen, fieldsOf, itemsOf, known, listOf } from './value';

interface Item {
  readonly key: Value;
  readonly value: () => Value;
}

/** Conditions of one `for` that are each followed both ways. */
const maxOpenConditions = 16;

const assumedKey = startingAt({
  kind: 'input',
  label: 'an entry of a map whose keys are not committed',
  isAssumed: true,
});

/** A later key that is not known takes a written one's place if it turns out to be the same. */
function mayReplace(fields: Map<string, () => Value>, { key, value }: Item): void {
  spend(fields.size);
  const pieces = (key.kind === 'text' ? key.parts : []).filter(part => typeof part === 'string');
  for (const [name, earlier] of fields)
    if (pieces.every(part => name.includes(part)))
      fields.set(name, () =>
        branchOn(
          applyOperator('==', key, () => known(name)),
          isSame => (isSame ? value() : earlier()),
        ),
      );
}

/**
 * Values under keys that are not known become its rest. While one key is unknown, all of it is.
 * A `for` fails on a key that comes twice, so its keys `areDistinct`.
 */
export function objectOf(items: readonly Item[], areDistinct = false): Value {
  const fields = new Map<string, () => Value>();
  const unnamed: (() => Value)[] = [];
  for (const { key, value } of items) {
    const name = stringOf(soleOf(key));
    if (name === undefined) unnamed.push(value);
    else fields.set(name, value);
    if (name === undefined && !areDistinct) mayReplace(fields, { key, value });
  }
  const rest = (key: string | undefined) => {
    const any = anyOf(unnamed.map(value => value()));
    return key === undefined ? any : chosen(assumedKey, any);
  };
  const keys = items.map(({ key }) => deepFrom(key)).filter(from => !from.inert);
  return chosen(joining(keys), fieldsOf(fields, undefined, unnamed.length > 0 ? rest : undefined));
}

/** Terraform sorts a set and drops its repeats, which leaves its positions open unless its texts are known. */
export function setOf(list: List): List {
  if (list.length <= 1) return { ...list, isSet: true };
  spend(list.length);
  const items = itemsOf(list);
  if (list.open || items.some(item => item.kind !== 'known' || typeof item.value !== 'string'))
    return { ...list, isSet: true, open: true, keepsFirst: false };
  const byText = new Map(items.map(item => [stringOf(item)!, item]));
  const sorted = [...byText.keys()].sort().map(text => byText.get(text)!);
  return { ...listOf(sorted, list.from), isSet: true };
}

/** What `...` does in a `for`: the values under one key become a list. */
export function grouped(items: readonly Item[]): Item[] {
  const groups = groupsOf(items, ({ key }) => stringOf(soleOf(key)) ?? key);
  return groups.map(group => ({
    key: group[0].key,
    value: () => listOf(group.map(item => item.value())),
  }));
}

/**
 * Builds a collection of the items whose condition holds. Open conditions give alternatives if they
 * share one flag or pick one item of several; else their items are kept, in an `open` collection.
 */
export function select<T>(
  candidates: readonly { readonly item: T; readonly condition: Value }[],
  isOpen: boolean,
  build: (kept: T[], open: boolean) => Value,
): Value {
  const control = joining(candidates.map(({ condition }) => deepFrom(condition)));
  const may = (condition: Value, answer: boolean) =>
    soundOptionsOf(condition).some(({ value }) => boolOf(value) !== !answer);
  const possible = candidates.filter(({ condition }) => may(condition, true));
  const undecided = possible.filter(({ condition }) => may(condition, false));
  const rows =
    isOpen || undecided.length === 0 || undecided.length > maxOpenConditions
      ? undefined
      : combinationsOf(
          undecided.map(({ condition }) => branchOn(condition, holds => known(holds))),
          undecided.length + 1,
        );
  if (!rows) {
    const items = possible.map(({ item }) => item);
    return chosen(control, build(items, isOpen || undecided.length > 0));
  }
  // A search by a name that the source does not give is taken to find something.
  const isSearch = undecided.length > 1 && rows.length > 2;
  const finding = isSearch ? rows.filter(row => row.value.some(boolOf)) : rows;
  const options = finding.map(({ value: answers, given }) => {
    const dropped = new Set(undecided.filter((_, index) => !boolOf(answers[index])));
    const kept = possible.filter(candidate => !dropped.has(candidate)).map(({ item }) => item);
    return { value: build(kept, false), given };
  });
  return chosen(control, choiceOf(options));
}
