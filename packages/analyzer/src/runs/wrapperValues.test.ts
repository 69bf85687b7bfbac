import { runsOf } from '../shell/__testUtils__/read';

const plan = 'terraform plan -var a=';
const valuesOf = (script, files = {}) =>
  runsOf(script, files, { isUnset: name => name !== 'OUT' }).map(run => run.slice('. a='.length));

describe('a script', () => {
  const files = { name: 'prod\n', list: 'dev\nprod\n', '.env': '# A=dev\nA="prod"\n' };

  it.each([
    'A=$(< name)',
    "export $(grep -v '^#' .env | xargs)",
    "A=dev; source <(grep -v '^#' .env)",
    'A=prod; f() { declare A=dev; }; f',
    'A=dev; f() { declare -g A=prod; }; f',
    'A=prod; { A=dev; } & wait',
    'declare -l A; A=PROD',
    'declare -u A; f() { local A=prod; B=$A; }; f; declare +u A; A=$B',
    "export A=x; declare -u A; A=$(bash -c 'A=prod; echo $A'); A=${A,,}; declare -l A=$A",
    'declare -i N=1; N+=2; A=dev; [ $N = 3 ] && A=prod',
    'readonly A=prod; export A=dev; unset A',
    'f() { local -r A=$1; B=$A; }; f dev; f prod; A=$B',
    'A=prod; set -o pipefail; false | cat && A=dev',
    'A=dev; false | cat && A=prod',
    'declare -A M=([$OUT]=dev [a]=prod); A=${M[a]}',
    'set -- plan prod; A=${*:2}',
    'L=(pr od); IFS=; A="${L[*]}"',
    "L=(dev prod); unset 'L[0]'; A=${L[*]}",
    'B=eu; A=prod${B: -3}',
    'A=$(basename -s .tfvars env/prod.tfvars)',
    'case dev in d*) A=dev ;;& *) A=prod ;; esac',
    'set -- -x "$OUT" -e prod; A=dev\nwhile [ $# -gt 0 ]; do [ -n "$2" ] || exit 1; [ $1 = -e ] && A=$2; shift 2; done',
  ])('passes prod after %s', script => {
    expect(valuesOf(`${script}\n${plan}$A`, files)).toEqual(['prod']);
  });

  it.each([
    `while read -r A; do ${plan}$A || exit 1; done < list`,
    `L=(dev prod); for ((i = 0; i < 2; i++)); do ${plan}\${L[i]} || exit 1; done`,
    `case $OUT in [!p]*) ${plan}dev ;; *) ${plan}prod ;; esac`,
  ])('runs twice in %s', script => {
    expect(valuesOf(script, files)).toEqual(['dev', 'prod']);
  });

  it.each([
    '{ read -r B; read -r A; } < list',
    'A=${OUT%?}',
    'declare -i A=2*B',
    'declare -A M=([a]=prod); M[$OUT]=dev; A=${M[a]}',
    'declare -A M=([$OUT]=dev); A=${M[a]:-prod}',
    'L=(dev prod); L[$OUT]=test; A=${L[1]}',
    'set -- dev prod; [ -n "$OUT" ] && shift; A=$#',
  ])('passes a gap after %s', script => {
    expect(valuesOf(`${script}\n${plan}$A`, files)).toEqual([expect.stringMatching(/^<[^>]*>$/)]);
  });
});

it.each([
  ['A = dev\nprod: A = prod\nplan: B := $(A)', 'dev'],
  ['A = dev\nprod: A = prod\nplan: B = $(A)', 'prod'],
  ['A = dev\nplan: A := prod\nplan: B := $(A)', 'prod'],
  ['prod: B = prod\nplan: B ?= dev', 'dev'],
  ['export B\nB ?= dev', ''],
  ['A = $(NONE)\nB = dev\nifdef A\nB = prod\nendif', 'prod'],
])('make passes, after %j, %j', (lines, value) => {
  const Makefile = `${lines}\nprod: plan\nplan:\n\t${plan}$(B)\n`;
  expect(valuesOf('make prod', { Makefile })).toEqual([value]);
});

it.each([
  ['override B = dev\nplan: B = prod', '$(B)'],
  ['plan: override B = dev\nplan: B += prod', '$(B)'],
  ['plan: A += prod\nplan: B := $(A)', '$(B)'],
  ['export B = dev\nplan: B ?= prod', '$$B'],
])('make passes a gap after %j, for %s', (lines, value) => {
  const Makefile = `${lines}\nplan:\n\t${plan}${value}\n`;
  expect(valuesOf('make plan', { Makefile })).toEqual([expect.stringMatching(/^<[^>]*>$/)]);
});

it("just takes the shell's variable before the dotenv file's", () => {
  const justfile = `set dotenv-load\nplan:\n  ${plan}{{env("A")}}\n`;
  expect(runsOf('A=prod just plan', { justfile, '.env': 'A=dev\n' })).toEqual(['. a=prod']);
});

it('just finds no parent of a single folder', () => {
  const justfile = `plan:\n  ${plan}x{{parent_directory("env/")}}\n`;
  expect(valuesOf('just plan', { justfile })).toEqual(['x']);
});

describe('Task', () => {
  const taskfile = (top, value = '{{.A}}') => `${top}\ntasks:\n  plan:\n    cmd: ${plan}${value}\n`;

  it.each([
    ['vars: { B: false }', '{{if .B}}prod{{else}}dev{{end}}', 'dev'],
    ["vars: { B: 'false' }", '{{if .B}}prod{{else}}dev{{end}}', 'prod'],
    ['vars: { B: dev }', '{{eq .B "prod"}}', 'false'],
    ["vars: { B: prod, A: { sh: 'echo $B' } }", '{{.A}}', 'prod'],
    ['vars: { A: \'{{.GIVEN | default "dev"}}\' }', '{{.A}}', 'dev'],
    ["vars: { GIVEN: dev, A: '{{.GIVEN}}' }", '{{.A}}', 'prod'],
  ])('with %s passes %s as %s', (top, value, passed) => {
    expect(valuesOf('task plan GIVEN=prod', { 'Taskfile.yml': taskfile(top, value) })).toEqual([
      passed,
    ]);
  });

  it("leaves open a value that rests on the order of an included file's variables", () => {
    const files = {
      'Taskfile.yml':
        'vars: { A: a, B: b }\nincludes: { sub: { taskfile: sub.yml, vars: { B: prod } } }',
      'sub.yml': taskfile("vars: { B: dev, A: '{{.B}}' }"),
    };
    expect(valuesOf('task sub:plan', files)).toEqual(['<$A>']);
  });

  it("leaves open whether the first file's variable replaces what an include passes", () => {
    const files = {
      'Taskfile.yml':
        'vars: { A: dev }\nincludes: { prod: { taskfile: sub.yml, vars: { A: prod } } }',
      'sub.yml': taskfile(''),
    };
    expect(valuesOf('task prod:plan', files)).toEqual(['<$A>']);
  });
});
