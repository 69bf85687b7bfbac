import type { Attribute, Expression, ExpressionOf, ForClause, Step } from '../hcl/ast';
import type { SourceFile } from '../hcl/SourceFile';
import type { Entry } from './access';
import { attributeOf, elementOf, entriesOf } from './access';
import { mapValue, mapValues, soundOptionsOf } from './alternatives';
import { spend, spendOnKeeping } from './budget';
import { grouped, objectOf, select } from './collect';
import { callFunction } from './functions';
import { lazy, lazyBy } from './lazy';
import { applyOperator, branchOn, not } from './operators';
import type { Place } from './provenance';
import { nowhere, startingAt, syntaxDoubt } from './provenance';
import type { Scope } from './scope';
import { withNames } from './scope';
import { concatenate } from './text';
import type { List, Single, Value } from './value';
import { chosen, cyclic, failure, isNull, known, listOf, unverified } from './value';

interface Context {
  readonly source: SourceFile;
  readonly scope: Scope;
  /** The expression lies in `try` or `can`. */
  readonly isCaught?: boolean;
}

export function evaluateAttribute(attribute: Attribute, scope: Scope): Value {
  const value = evaluate(attribute.expression, { source: attribute.source, scope });
  const change = scope.changeTo?.(attribute);
  return change ? chosen(startingAt(change), value) : value;
}

export function evaluate(expression: Expression, context: Context): Value {
  spend();
  const valueOf = (inner: Expression) => evaluate(inner, context);
  switch (expression.kind) {
    case 'literal':
      return known(
        expression.value,
        startingAt({ kind: 'literal', place: placeOf(expression, context) }),
      );
    case 'template':
      if (expression.parts.length === 1) return valueOf(expression.parts[0]);
      return mapValues(
        expression.parts.map(part => interpolate(part, context)),
        concatenate,
      );
    case 'template-for':
      return repeatTemplate(expression, context);
    case 'name':
      return context.scope.lookup(expression.name);
    case 'traversal':
      return follow(valueOf(expression.base), expression.steps, context);
    case 'call':
      return callFunction(expression, {
        ...context,
        place: placeOf(expression, context),
        evaluate,
      });
    case 'tuple': {
      const at = lazyBy(
        (index: number) => valueOf(expression.items[index]),
        () => cyclic(placeOf(expression, context)),
      );
      return { kind: 'list', length: expression.items.length, at, from: nowhere };
    }
    case 'object':
      return objectOf(
        expression.items.map(item => ({
          key: valueOf(item.key),
          value: later(item.value, context),
        })),
      );
    case 'for':
      return mapValue(valueOf(expression.collection), all => comprehend(expression, all, context));
    case 'conditional':
      return branchOn(valueOf(expression.condition), holds =>
        valueOf(holds ? expression.whenTrue : expression.whenFalse),
      );
    case 'binary':
      return applyOperator(expression.operator, valueOf(expression.left), () =>
        valueOf(expression.right),
      );
    case 'unary':
      if (expression.operator === '!') return not(valueOf(expression.operand));
      return applyOperator('-', known(0), () => valueOf(expression.operand));
    default:
      return unverified(syntaxDoubt(context.source, expression.problem));
  }
}

function placeOf({ start, end }: Expression, { source }: Context): Place {
  return { source, start, end };
}

function interpolate(part: Expression, context: Context): Value {
  const value = evaluate(part, context);
  const standIn = context.isCaught ? undefined : context.scope.failedInterpolation;
  return standIn && soundOptionsOf(value).length === 0 ? standIn(placeOf(part, context)) : value;
}

function later(expression: Expression, context: Context): () => Value {
  return lazy(
    () => evaluate(expression, context),
    () => cyclic(placeOf(expression, context)),
  );
}

function follow(base: Value, steps: readonly Step[], context: Context): Value {
  return steps.reduce((value, step) => {
    if (step.kind === 'attribute') return attributeOf(value, step.name);
    if (step.kind === 'index')
      return elementOf(value, evaluate(step.key, context), context.isCaught);
    return mapValue(value, single => {
      const list = splatted(single);
      return { ...list, isSet: false, at: index => follow(list.at(index), step.each, context) };
    });
  }, base);
}

function splatted(value: Single): List {
  if (value.kind === 'list') return value;
  if (value.kind === 'opaque')
    return listOf([entriesOf(value)!.entries[0].value], value.from, true);
  return listOf(isNull(value) ? [] : [value], value.from);
}

function bind(clause: ForClause, entry: Entry, context: Context): Context {
  const names = { [clause.valueName]: entry.value };
  if (clause.keyName) names[clause.keyName] = entry.key;
  return { source: context.source, scope: withNames(context.scope, names) };
}

function comprehend(clause: ExpressionOf<'for'>, collection: Single, context: Context): Value {
  const all = entriesOf(collection);
  if (!all) return failure(collection.from);
  spendOnKeeping(all.entries.length);
  const { key, condition } = clause;
  const candidates = all.entries.map(entry => {
    const inner = bind(clause, entry, context);
    const item = { inner, value: later(clause.value, inner) };
    return { item, condition: condition ? evaluate(condition, inner) : known(true) };
  });
  const result = select(candidates, all.open, (kept, open) => {
    if (!key) {
      return { kind: 'list', length: kept.length, at: i => kept[i].value(), open, from: nowhere };
    }
    const items = kept.map(({ inner, value }) => ({ key: evaluate(key, inner), value }));
    return objectOf(clause.group ? grouped(items) : items, true);
  });
  return chosen(collection.from, result);
}

function repeatTemplate(clause: ExpressionOf<'template-for'>, context: Context): Value {
  return mapValue(evaluate(clause.collection, context), collection => {
    const all = entriesOf(collection);
    if (!all) return failure(collection.from);
    const pieces = all.entries.map(entry => evaluate(clause.body, bind(clause, entry, context)));
    return chosen(collection.from, mapValues(pieces, concatenate));
  });
}
