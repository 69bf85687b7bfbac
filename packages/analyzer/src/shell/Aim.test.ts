import { sessionIn } from '../runs/wrappers';
import { snapshotOf } from '../snapshot';
import { Package } from '../workspace/Package';
import { lineOf, placeOf } from './__testUtils__/read';
import type { Aim } from './Aim';
import { runningTerraform, writingFiles } from './aims';
import { textOf } from './text';

const plan = 'terraform plan -var a=$A';
const files = {
  'app/main.tf': '',
  'lib.sh': `deploy() { ${plan}; }\nA=lib`,
  'run.sh': plan,
  'set.sh': 'terraform workspace select w\necho "a = 2" > a.auto.tfvars',
  Makefile: `plan:\n\tterraform plan`,
};
const endless = 'while true; do :; done';

function read(script: string, aim?: Aim) {
  const written: string[] = [];
  const session = sessionIn(new Package(snapshotOf(files)), {
    isByHand: aim !== writingFiles,
    listener: { command() {}, written: path => written.push(path.replace(/.*\//, '')) },
  });
  session.run(textOf(script), placeOf(script), { aim });
  return { runs: session.invocations.map(lineOf), written, doubts: session.doubts };
}

describe('a reading that is only for runs of Terraform', () => {
  it.each([
    ['a function', `f() { g; }; g() { ${plan}; }; A=1; f; echo done`],
    ['a function that calls itself', `f() { if [ $1 = x ]; then f y; ${plan}; fi; A=$1; }; f x`],
    ['a function of a sourced file', '. ./lib.sh; deploy; echo done'],
    ['a file that a branch sources', 'if true; then . ./lib.sh; A=1; fi; deploy'],
    ['a function that a function brings in', 'f() { . ./lib.sh; A=1; }; f; deploy'],
    ['a function that is replaced', 'deploy() { :; }; { . ./lib.sh; A=1; }; deploy'],
    ['a function named as a program', `cat() { ${plan}; }; A=1; cat x`],
    [
      'a function on one of several ways',
      `case $E in a) f() { :; };; b) f() { ${plan}; }; A=b;; esac; f`,
    ],
    ['the next round of a loop', `A=1; for each in x y; do ${plan}; A=2; done`],
    ['the body after a condition', `f() { terraform plan; A=1; }; if f; then ${plan}; fi`],
    ['the command after `&&`', `{ terraform plan; A=1; } && ${plan}`],
    ['an arm that is fallen into', `case x in x) A=1;& y) ${plan};; esac`],
    ['the next line of `xargs`', "printf 'a\\nb\\n' | xargs -I {} ./run.sh {}; A=1 ./run.sh"],
    ['a script that prepares it', `./set.sh; ${plan}`],
    ['a substitution', `A=1; echo "$(${plan})"`],
    ['backticks in a default', `A=1; B=\${B:-\`${plan}\`}`],
    ['a test', `A=1; [[ -n $(${plan}) ]]`],
    ['a here-document', `A=1; cat <<END\n$(${plan})\nEND`],
    ['a process substitution', `A=1; while read line; do :; done < <(${plan})`],
    ['a program in a variable', 'T=terraform; $T plan'],
    ['a quoted program with a version', '"terraform_1.5" plan'],
    ['a subcommand in a variable', 'S=plan; terraform -chdir=app $S'],
    ['a flag whose value looks like a subcommand', 'terragrunt --working-dir app plan'],
    ['all units', 'terragrunt run --all plan'],
    ['eval', 'C="terraform plan"; eval $C'],
    ['a shell that reads its input', 'echo terraform plan | bash'],
    ['a launcher', 'C="terraform plan"; sudo $C'],
    ['a program that we do not know', 'C="terraform plan"; with-secrets $C'],
    ['a cloud command', 'gcloud compute ssh host -- terraform plan'],
    ['make', 'make plan'],
    ['redirected output', `{ A=1; ${plan}; } > log`],
  ])('finds the run behind %s', (_, script) => {
    const { runs } = read(script);
    expect(runs).not.toEqual([]);
    expect(read(script, runningTerraform).runs).toEqual(runs);
  });

  it('looks ahead in steps that grow with the script, and no faster', () => {
    const calls = Array.from({ length: 600 }, (_, at) => `f${at}() { :; }; f${at}\n`).join('');
    expect(read(`${calls}${plan}\n${calls}`, runningTerraform)).toMatchObject({
      runs: ['. a=<$A>'],
      doubts: [],
    });
  });

  it.each([
    ['the rest of a script', `${plan}; terraform output; rm $A; ${endless}`],
    ['the rest of a function', `main() { ${plan}; ${endless}; }; main "$@"; echo done`],
    ['an arm without a run', `case $E in wait) ${endless};; *) ${plan};; esac`],
    ['a branch without a run', `if curl a; then ${endless}; else ${plan}; fi`],
  ])('leaves out %s', (_, script) => {
    expect(read(script).doubts).not.toEqual([]);
    expect(read(script, runningTerraform)).toMatchObject({ runs: ['. a=<$A>'], doubts: [] });
  });
});

describe('a reading that is only for written files', () => {
  it.each([
    'F=out; echo a > $F',
    'F=out; { jq .; } >> $F',
    'f() { cp /a out; }; f; echo done',
    'jq . | tee out',
    'aws eks update-kubeconfig --kubeconfig out',
    'mc cp s3:bucket/a out',
    'A=$(curl -o out a)',
  ])('finds that of %s', script => expect(read(script, writingFiles).written).toEqual(['out']));

  it('leaves out what follows the last', () => {
    expect(read(`jq . > out; jq . >&2 2>/dev/null; ${endless}`, writingFiles)).toMatchObject({
      written: ['out'],
      doubts: [],
    });
  });
});
