import { applyTo, clustersIn, job, taskfile } from './__testUtils__/namedClusters';
import type { Files } from './__testUtils__/pipelines';
import { workflow } from './__testUtils__/pipelines';

const apply = applyTo('dev');
const target = `apply:\n\t${apply}\n`;
const recipe = `apply:\n  ${apply}\n`;
const guarded = (own: string, other: string) =>
  `ifndef ${own}\n${own} = 1\ninclude ${other}\nendif\n`;
const [circle, itself, rounds, twice] = ['in a circle', 'on itself', '500 rounds', 'key twice'];

it.each<[string, string, Files]>([
  [
    'Makefiles that include one another',
    circle,
    { Makefile: `include a.mk\n${target}`, 'a.mk': 'include Makefile' },
  ],
  ['a recursive variable', itself, { Makefile: `A = $(B)\nB = $(A)\n${target}\techo $(A)\n` }],
  [
    'a make that starts itself',
    circle,
    { Makefile: `${target}\t$(MAKE) b\nb:\n\t$(MAKE) apply\n` },
  ],
  ['scripts that call one another', circle, { 'a.sh': `./b.sh\n${apply}`, 'b.sh': './a.sh' }],
  ['scripts that source one another', circle, { 'a.sh': `. ./b.sh\n${apply}`, 'b.sh': '. ./a.sh' }],
  [
    'justfiles that import one another',
    circle,
    { justfile: `import 'a.just'\n${recipe}`, 'a.just': "import 'justfile'" },
  ],
  ["a circle of just's variables", itself, { justfile: `a := b\nb := a\n${recipe}` }],
  ['a circle of recipes', itself, { justfile: `b: apply\napply: b\n  ${apply}\n` }],
  [
    'a Taskfile that includes itself',
    circle,
    taskfile(`includes: { a: Taskfile.yml }\ntasks: { a: ${apply} }`),
  ],
  ['a key twice in a task', twice, taskfile(`tasks: { a: { cmd: ${apply}, cmd: echo } }`)],
  ['an open template in a task', 'not closed', taskfile(`tasks: { a: '${apply} {{.A' }`)],
  [
    'an .envrc that loads itself',
    circle,
    { 'infra/.envrc': 'export TF_VAR_cluster=dev\nsource_env .' },
  ],
  [
    'an .envrc that does not parse',
    'not valid shell',
    { 'infra/.envrc': 'export TF_VAR_cluster=dev\nif then' },
  ],
  ['an open expression', 'not closed', job(`${apply} \${{ github.sha }`)],
  ['a broken expression', 'does not parse', job(`${apply} \${{ 1 + }}`)],
  [
    'a broken expression in Azure Pipelines',
    'does not parse',
    { 'azure-pipelines.yml': `steps:\n- script: ${apply} \${{ a b }}` },
  ],
  ['a key twice in a workflow', twice, workflow(`- run: ${apply}\n  run: echo`)],
  [
    'a key twice in Azure Pipelines',
    twice,
    { 'azure-pipelines.yml': `steps:\n- script: ${apply}\n  script: echo` },
  ],
  [
    'a key twice in atlantis.yaml',
    twice,
    { 'atlantis.yaml': 'projects:\n- { dir: infra, workspace: a, workspace: b }' },
  ],
  ['a huge range', rounds, job(`for i in {1..99999999999}; do ${apply}; done`)],
  ['a huge count', rounds, job(`for i in $(seq 99999999); do ${apply}; done`)],
  ['a loop without end', rounds, job(`while true; do ${apply}; done`)],
  [
    'a loop without end in a script',
    rounds,
    { 'a.sh': `cd infra; until false; do terraform apply -var cluster=a; done` },
  ],
])('%s gives its cause, and a doubt on its own root alone', (_, cause, files) => {
  expect(clustersIn(files)).toEqual({
    infra: 'unverified',
    other: 'committed',
    causes: expect.stringContaining(cause),
  });
});

it.each<[string, Files]>([
  [
    'includes with guards',
    {
      Makefile: `include a.mk\n${target}`,
      'a.mk': guarded('A', 'b.mk'),
      'b.mk': guarded('B', 'a.mk'),
    },
  ],
  ['a recursive variable that is not used', { Makefile: `A = $(A)\n${target}` }],
  ['a default of its own name', { Makefile: `A ?= $(A)\n${target}\techo $(A)\n` }],
  ['a circle of prerequisites, which make drops', { Makefile: `a: apply\napply: a\n\t${apply}\n` }],
  ['a make that tries again', { Makefile: `apply:\n\t${apply} || $(MAKE) apply\n` }],
  [
    'a script that goes back to its menu',
    { 'a.sh': `${apply}\n./b.sh`, 'b.sh': 'read x; case $x in a) ./a.sh;; esac' },
  ],
  [
    'a script that starts itself once more',
    {
      ...job('./a.sh'),
      'a.sh': `which a || exit 1\n[ -n "$IN" ] || IN=1 exec flock a "$0"\n${apply}`,
    },
  ],
  ['a variable named as a function', { justfile: `env := env("A", "a")\n${recipe}` }],
  ['a task that is written twice', taskfile(`tasks: { a: ${applyTo('old')}, a: ${apply} }`)],
  ['a key twice in GitLab CI', { '.gitlab-ci.yml': `a: { script: echo, script: ${apply} }` }],
  ['a long wait', job(`for i in {1..600}; do curl a && break; done; ${apply}`)],
  ['a retry', job(`while true; do ${apply} && break; sleep 5; done`)],
])('raises nothing for %s', (_, files) => {
  expect(clustersIn(files)).toEqual({ infra: 'dev', other: 'committed', causes: '' });
});
