import fc from 'fast-check';
import { Scanner } from '../hcl/Scanner';
import { parseFile } from '../hcl/parseFile';
import { SourceFile } from '../hcl/SourceFile';
import { problemsIn } from '../hcl/walk';
import { referencesInAttribute } from './references';

const attributeOf = (value: string) =>
  parseFile(new SourceFile('main.tf', `a = ${value}\n`)).attributes[0];

it.each([
  ['a literal', '"var.a"', []],
  ['a dotted name', 'resource.a.b', ['a.b']],
  ['a template', '"${var.a}-${module.b[0].c}"', ['var.a', 'module.b.c']],
  ['a heredoc', '<<-END\n  ${local.a}\n  END', ['local.a']],
  ['a loop that hides a name', '[for module in module.a : module.b]', ['module.a']],
])('finds the references in %s, each with its own attribute', (_, value, expected) => {
  for (const attribute of [attributeOf(value), attributeOf(value)]) {
    const references = referencesInAttribute(attribute);
    expect(references.map(({ names }) => names.join('.'))).toEqual(expected);
    expect(references.filter(each => each.attribute !== attribute)).toEqual([]);
    expect(problemsIn({ attributes: [attribute], blocks: [] })).toEqual([]);
  }
});

it.each([
  ['a stray operator', '[var.a, *, var.b]'],
  ['an unknown escape', '[var.a, "\\q", var.b]'],
])('keeps the references beside %s, and does not call the value sound', (_, value) => {
  const attribute = attributeOf(value);
  expect(referencesInAttribute(attribute).map(({ names }) => names[1])).toEqual(['a', 'b']);
  expect(problemsIn({ attributes: [attribute], blocks: [] })).toHaveLength(1);
});

describe('a value in the common syntax', () => {
  const blank = fc.constantFrom('', '', ' ', ' ', ' ', '\t', '\n', '\r\n', ' # a.b "\n', '// )\n');
  const spaced = (...parts) =>
    fc
      .tuple(...parts.flatMap(part => [typeof part === 'string' ? fc.constant(part) : part, blank]))
      .map(pieces => pieces.slice(0, -1).join(''));
  const leaf = fc.constantFrom(
    ...['1', '-2.5', 'true', 'for', 'var.a', 'resource.a-b.c', 'module.a[0].b', 'a["k"].b'],
    ...['a.b[*].c[var.i]', 'a[each.key].b', '""', '"a.b # c"', '"\\"${a.b}\\\\${c["d"].e}%"'],
    ...['"$${a.b}"', '"${f(a.b)}"', 'a.0.b', 'a.*.b'],
  );
  const { value } = fc.letrec(tie => ({
    value: fc.oneof(
      { maxDepth: 4 },
      leaf,
      spaced(tie('value'), fc.constantFrom('==', '&&', '-', '<', '%', '/'), tie('value')),
      spaced(tie('value'), '?', tie('value'), ':', tie('value')),
      spaced('!(', tie('value'), fc.constantFrom(')', ').a')),
      spaced('f(', tie('value'), ',', tie('value'), fc.constantFrom(')', ')[var.i].a.b')),
      spaced('[', tie('value'), fc.constantFrom(']', ',]')),
      spaced('{', 'a =', tie('value'), fc.constantFrom(',', '\n'), '"${b.c}":', tie('value'), '}'),
    ),
  }));
  const typo = fc.option(fc.constantFrom('', ...'"{}[]()=,.:?$\\#\né'), { freq: 2 });

  it('is one in which the parser finds the same end, the same references and no fault', () => {
    let common = 0;
    fc.assert(
      fc.property(value, typo, fc.nat(), (written, inserted, place) => {
        const at = place % written.length;
        const attribute = attributeOf(
          inserted === null ? written : written.slice(0, at) + inserted + written.slice(at + 1),
        );
        if (!attribute.isCommon) return;
        common++;
        const { source, valueStart, end, expression } = attribute;
        const parsed = { ...attribute, expression, isCommon: false };
        const namesOf = each =>
          referencesInAttribute(each).flatMap(({ names }) => (names[0] === 'true' ? [] : [names]));
        expect(new Scanner(source.text).skipValue(valueStart, source.text.length, true)).toBe(end);
        expect(problemsIn({ attributes: [parsed], blocks: [] })).toEqual([]);
        expect(namesOf(attribute)).toEqual(namesOf(parsed));
      }),
      { seed: 1, numRuns: 5000 },
    );
    expect(common).toBeGreaterThan(500);
  });

  it.each([
    ['a long chain', Array(300).fill('a').join(' + ')],
    ['deep brackets', `${'['.repeat(300)}${']'.repeat(300)}`],
    ['many conditions', `${'a ? b : '.repeat(300)}c`],
  ])('is never %s, which is past a limit', (_, written) => {
    expect(attributeOf(written).isCommon).toBe(false);
  });
});
