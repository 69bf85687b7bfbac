import { sessionIn } from '../runs/wrappers';
import { snapshotOf } from '../snapshot';
import { Package } from '../workspace/Package';
import { filesOf } from './ShellFiles';
import { lineOf, placeOf, read, runsOf, shown } from './__testUtils__/read';
import { gapOf, textOf } from './text';

const files = {
  'env/dev.tfvars': '',
  'env/prod.tfvars': '',
  'roots/a/main.tf': '',
  'roots/b/main.tf': '',
  'vars.sh': 'export TF_VAR_a=sourced',
  'bin/tf.sh': 'cd "$(dirname "$0")/../roots/$1"\nshift\nterraform "$@"',
  'bin/here.sh': 'D="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"\nterraform -chdir="$D/.." plan',
  'stages/dev.env': 'NAME=d',
  'stages/prod.env': 'NAME=p',
};
const plan = 'terraform plan';

describe('a run of Terraform', () => {
  it.each([
    ['cd a && terraform apply -var x=1 -var-file=f -var=y=2', ['a x=1 f y=2']],
    ['tofu -chdir=a/b destroy', ['a/b']],
    ['terraform validate; terraform fmt; terraform plan -help', []],
    [
      `terraform init -backend-config=b.hcl -backend-config key=k; ${plan}`,
      ['. backend:b.hcl backend:key=k'],
    ],
    [`terraform workspace select a || terraform workspace new a; ${plan}`, ['. workspace:a']],
    [`terraform workspace select -or-create a; cd b; ${plan}`, ['b']],
    [`${plan} -var a=1 -out p; terraform apply p`, ['. a=1 saved']],
    ['terragrunt run --all --working-dir a -- plan', ['a']],
    [`${plan} $(cat flags)`, ['. doubt']],
    [`cp env/dev.tfvars terraform.tfvars; ${plan}`, ['. env/dev.tfvars']],
    [`echo "a = 1" > a.auto.tfvars; ${plan}`, ['. a=1']],
    [
      `${plan} -var-file=env/$E.tfvars -var e=$E`,
      ['. env/dev.tfvars e=dev', '. env/prod.tfvars e=prod'],
    ],
    [`cd roots/$R; ${plan}`, ['roots/a', 'roots/b']],
    [`cd $R; ${plan}`, ['<$R>']],
    [`cd \${R:-roots/a}; ${plan}`, ['roots/a']],
    ['${TF:-terraform} plan', ['.']],
    [`cd \${D:-$PWD/bin/../roots/a}; ${plan}`, ['roots/a']],
    [`cd \${D:-/opt/a}; ${plan}`, ['/opt/a']],
    [
      `if curl a; then terraform workspace select a; fi; ${plan}`,
      ['. workspace:<one of several workspaces>'],
    ],
    [`${plan} -var-file=$F; ${plan} -var-file=bin/$F`, ['. <$F>', '. bin/<$F>']],
    [`export $(grep -v '^#' stages/dev.env | xargs); ${plan} -var n=$NAME`, ['. n=d']],
    [`cp -R roots/a v/m; ${plan}`, ['. v/m<-roots/a']],
    [
      `git clone -b v1 https://u:p@h/o/r.git /tmp/r; cp -r /tmp/r/m v; ${plan}`,
      ['. v<-git::https://h/o/r.git//m?ref=v1'],
    ],
  ])('%s', (script, runs) => expect(runsOf(script, files)).toEqual(runs));
});

describe('the shell', () => {
  it.each([
    [`(cd a); pushd b; popd; ${plan}`, ['.']],
    [
      `TF_VAR_a=1; export TF_VAR_b=2; TF_VAR_c=3 ${plan}; cd a; ${plan}`,
      ['. TF_VAR_b=2 TF_VAR_c=3', 'a TF_VAR_b=2'],
    ],
    [`${plan} -var a=\${X:-d}`, ['. a=<$X>']],
    [`if [ -z "$X" ]; then X=d; fi; ${plan} -var a=$X`, ['. a=<$X>']],
    [
      `X=; P=a/b.c; ${plan} -var a=\${X:-d}\${P##*/}\${P%.c}\${P/b/x}\${P^^}\${P:2:1}`,
      ['. a=db.ca/ba/x.cA/B.Cb'],
    ],
    [`f() { local a=$1; shift; ${plan} -var a=$a "$@"; }; f 1 -var "b=2 3"`, ['. a=1 b=2 3']],
    [`A=(-var a=1); A+=(-var "b=2"); ${plan} "\${A[@]}"`, ['. a=1 b=2']],
    [`declare -A M=([dev]=d [prod]=p); ${plan} -var a=\${M[prod]}`, ['. a=p']],
    [
      `case $E in dev) C=d;; prod|live) C=p;; *) exit 1;; esac; ${plan} -var c=$C-$E`,
      ['. c=d-dev', '. c=p-prod', '. c=p-live'],
    ],
    [`if [ "$B" = main ]; then C=p; else C=d; fi; ${plan} -var c=$C`, ['. c=d', '. c=p']],
    [`[ "$B" = main ] && echo careful; ${plan} -var b=$B`, ['. b=<$B>']],
    [`if curl a; then C=p; else C=d; fi; ${plan} -var c=$C`, ['. c=<$C>']],
    [`A=; if curl a; then A="-var a=1"; fi; ${plan} $A`, ['. a=1', '.']],
    [`if [ -f none.tfvars ]; then ${plan}; fi`, []],
    [`for d in roots/*/; do (cd $d; ${plan}); done`, ['roots/a', 'roots/b']],
    [`for e in {a,b}; do [[ $e == a* ]] && continue; ${plan} -var e=$e; done`, ['. e=b']],
    [`ls roots | while read r; do terraform -chdir=roots/$r plan; done`, ['roots/a', 'roots/b']],
    [`i=0; while [ $i -lt 2 ]; do i=$((i+1)); done; ${plan} -var i=$i`, ['. i=2']],
    [`while true; do ${plan} && break; done`, ['.']],
    [
      `set -- -e dev -v x; while getopts e:v o; do case $o in e) E=$OPTARG;; esac; done; shift $((OPTIND-1)); ${plan} -var e=$E$1`,
      ['. e=devx'],
    ],
    [`. ./vars.sh; ${plan}`, ['. TF_VAR_a=sourced']],
    [`source stages/$S.env; ${plan} -var n=$NAME`, ['. n=d', '. n=p']],
    ['bin/tf.sh a plan -var x=1', ['roots/a x=1']],
    ['cd env; bash -eu ../bin/here.sh', ['.']],
    [`cd a; cd "$(git rev-parse --show-toplevel)/b"; ${plan}`, ['b']],
    [`sudo -E env TF_VAR_a=1 timeout 5 bash -c 'cd a; ${plan}'`, ['a TF_VAR_a=1']],
    [`echo a b | xargs -n 1 -- sh -c 'terraform -chdir=$0 plan'`, ['a', 'b']],
    [`aws-vault exec prod -- ${plan}`, ['.']],
    [`eval "cd a"; ${plan}`, ['a']],
    [`# ${plan}\necho "${plan}"\ncat <<E\n${plan}\nE`, []],
  ])('%s', (script, runs) => expect(runsOf(script, files).sort()).toEqual(runs.sort()));

  it('takes a default where the variable is surely not set', () => {
    expect(runsOf(`${plan} -var a=\${X:-d}`, {}, { isUnset: () => true })).toEqual(['. a=d']);
  });

  it('knows nothing of a variable after a file that it cannot read', () => {
    expect(runsOf(`. .env; ${plan} -var a=\${X:-d}`, {}, { isUnset: () => true })).toEqual([
      '. a=<$X> doubt',
    ]);
  });
});

describe('a selected cluster', () => {
  it.each([
    [
      'aws eks update-kubeconfig --name a --region r --alias x',
      { kind: 'eks', name: 'a', scope: { region: 'r' } },
      'x',
    ],
    ['A=aws; $A eks update-kubeconfig --name $N', { kind: 'eks', scope: {} }, undefined],
    [
      'gcloud container clusters get-credentials --zone z a --project=p',
      { kind: 'gke', name: 'a', scope: { project: 'p', region: 'z' } },
      'gke_p_z_a',
    ],
    [
      'az aks get-credentials -g g -n a --admin',
      { kind: 'aks', name: 'a', scope: { resourceGroup: 'g' } },
      'a-admin',
    ],
    ['kind create cluster', { kind: 'kind', name: 'kind', scope: {} }, 'kind-kind'],
    ['kind create cluster --config c.yaml', { kind: 'kind', scope: {} }, undefined],
    [
      'k3d cluster create a; kind create cluster; kubectx k3d-a',
      { kind: 'k3d', name: 'a', scope: {} },
      'k3d-a',
    ],
    ['kubectl config use-context a', { kind: 'context', name: 'a', scope: {} }, 'a'],
    ['kubectx a; if curl a; then kubectx b; fi', { kind: 'context', scope: {} }, undefined],
  ])('%s', (script, cluster, context) => {
    const last = read(script).selectedClusters.at(-1);
    expect([last?.cluster, last?.context]).toEqual([cluster, context]);
  });

  it.each([
    'eksctl create cluster --write-kubeconfig=false',
    'aws eks update-kubeconfig --dry-run',
    'az aks get-credentials -f -',
  ])('is none after %s', script => expect(read(script).selectedClusters).toEqual([]));
});

describe('a session', () => {
  const step = (session, script, more = {}) => session.run(textOf(script), placeOf(script), more);

  it('carries clusters on, and the shell only when told to', () => {
    const session = read('cd a; export TF_VAR_a=1; kind create cluster');
    step(session, plan, { continues: true });
    step(session, plan);
    expect(
      session.invocations.map(run => [
        shown(run.folder),
        run.environment.size,
        run.selectedClusters.length,
      ]),
    ).toEqual([
      ['a', 1, 1],
      ['.', 0, 1],
    ]);
  });

  it('reads scripts from a mounted repository, and takes runs only in the scanned one', () => {
    const own = new Package(snapshotOf(files));
    const session = sessionIn(own);
    session.mount('/srv/app', filesOf(own));
    session.mount(
      '/srv/tools',
      filesOf(new Package(snapshotOf({ 'a.sh': `${plan} -var-file=env/$E.tfvars` }))),
    );
    step(session, 'cd /srv/app; ../tools/a.sh; cd ../tools; ./a.sh');
    expect(session.invocations.map(lineOf)).toEqual(['. env/dev.tfvars', '. env/prod.tfvars']);
  });

  it('gives what each way appends to a file', () => {
    const session = read(
      'if [ $R = main ]; then echo A=p >> /env; else echo A=d | tee -a /env; fi\n{ echo "B<<E"; echo b; echo E; } >> /env',
    );
    const values = each => [...each.takeAssignments('/env').values()].map(shown).join();
    expect(session.split().map(values).sort()).toEqual(['d,b', 'p,b']);
    expect(shown(session.takeAssignments('/env').get('A'))).toBe('<one of several values>');
  });

  it('keeps what comes of a secret secret, and matches it with no file', () => {
    const session = read('', files);
    const script = [
      textOf('S='),
      gapOf({ label: 'secrets.A', secret: true }),
      textOf(`\n${plan} -var a=$(echo $S | base64) -var-file env/$S.tfvars`),
    ];
    session.run(script, placeOf(''));
    expect(session.invocations).toMatchObject([
      { variables: [{ value: { parts: [{ secret: true }] } }, { kind: 'file' }] },
    ]);
  });

  it('points at the lines of a script that is indented in another file', () => {
    const session = read('');
    session.run(
      textOf(`A=1\n\n${plan} -var a=$A\n`),
      placeOf(`|\n    A=1\n\n    ${plan} -var a=$A\n`),
    );
    const [{ variables }] = session.invocations;
    expect(variables[0].value.places.map(place => place.source.locate(place).line)).toEqual([4, 2]);
  });

  it.each([
    ['while true; do :; done', 'a loop has more than'],
    ['f() { f; }; f', 'nest more than'],
    ['A=x; while :; do A=$A$A; done', 'a value grows beyond'],
    ['for a in {1..400}; do for b in {1..400}; do :; done; done', 'steps'],
    [`if ${plan}; then`, 'did not parse'],
    [`${'$('.repeat(5000)}terraform`, '`ci.yml`'],
  ])('says why it gives up (%#)', (script, cause) => {
    expect(
      read(script)
        .doubts.map(doubt => doubt.reason)
        .join(),
    ).toContain(cause);
  });
});

describe('the steps of a script', () => {
  it.each([
    ['functions', (at: number) => `f${at}() { :; }`],
    ['variables that a child inherits', (at: number) => `export V${at}=1; sh -c :`],
  ])('count the copying of many %s, so that the limit bounds it', (_, lineAt) => {
    const stepsFor = (length: number) =>
      read(Array.from({ length }, (__, at) => lineAt(at)).join('\n')).steps;
    expect(stepsFor(600)).toBeGreaterThan(15 * stepsFor(60));
  });
});
