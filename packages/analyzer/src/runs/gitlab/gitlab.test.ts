// What gitlab-ci-local can run is in test/run-oracle.
import { read, serving, text } from '../__testUtils__/pipelines';

const pipeline = (content: string) => ({ '.gitlab-ci.yml': content });

describe('GitLab CI', () => {
  it("takes a variable that no file sets for the project's", () => {
    const { lines } = read(
      pipeline(`
      variables: { TF_VAR_a: shop-$STAGE, TF_VAR_b: $TF_VAR_b }
      plan: { script: 'terraform -chdir=infra plan -var env=%{ENV:-dev}' }
    `),
    );
    expect(lines).toEqual(['infra a=shop-? b=? env=?']);
  });

  // gitlab-ci-local spells these names otherwise than GitLab does.
  it.each([
    ['', ['a=Plan_EU b=plan-eu']],
    ['parallel: 2', ['a=Plan_EU 1/2 b=plan-eu-1-2', 'a=Plan_EU 2/2 b=plan-eu-2-2']],
    [
      'parallel: { matrix: [{ A: [x, y], B: z }] }',
      ['a=Plan_EU: [x, z] b=plan-eu---x--z', 'a=Plan_EU: [y, z] b=plan-eu---y--z'],
    ],
  ])('names the jobs of a definition with %j', (parallel, expected) => {
    const { lines } = read(
      pipeline(`
      Plan_EU:
        ${parallel}
        script: terraform -chdir=infra plan -var "a=$CI_JOB_NAME" -var b=$CI_JOB_NAME_SLUG
    `),
    );
    expect(lines).toEqual(expected.map(values => `infra ${values}`));
  });

  it('lets secrets and a dotenv report beat the variables in the file', () => {
    const { lines } = read(
      pipeline(`
      variables: { TF_VAR_a: file, TF_VAR_b: file }
      choose: { script: echo "TF_VAR_a=$(./choose)" >> out.env, artifacts: { reports: { dotenv: out.env } } }
      plan: { secrets: { TF_VAR_b: { vault: shop/b } }, script: terraform -chdir=infra plan }
      alone: { needs: [], script: terraform -chdir=other plan }
    `),
    );
    expect(lines).toEqual(['infra a=? b=?', 'other a=file b=file']);
  });

  it.each(['[ "$CONFIRM" = yes ]', 'if [ "%{CONFIRM}" != yes ]; then exit 1; fi'])(
    'keeps the run that waits for a variable set by hand, behind %s',
    guard => {
      const { lines } = read(
        pipeline(`
        variables: { CONFIRM: 'no', STAGE: prod }
        open: { script: '${guard}; terraform -chdir=infra apply -var env=$STAGE' }
        shut: { variables: { CONFIRM: 'no' }, script: '${guard}; terraform -chdir=other apply' }
      `),
      );
      expect(lines).toEqual(['infra env=prod']);
    },
  );

  it('makes a run of each option and of each branch', () => {
    const { lines } = read(
      pipeline(`
      variables: { TF_VAR_env: { value: dev, options: [dev, prod], description: Where } }
      plan: { only: [Release/1], script: terraform -chdir=infra plan -var a=$CI_COMMIT_REF_SLUG }
    `),
    );
    expect(lines).toEqual(['infra a=release-1 env=dev', 'infra a=release-1 env=prod']);
  });

  const including = pipeline(`
    include: [{ project: platform/ci, ref: v1, file: /jobs.yml }]
    plan: { extends: .terraform, variables: { DIR: infra } }
  `);

  it("includes another project's file, whose own includes lie in that project", () => {
    const shared = {
      'jobs.yml': 'include: /base.yml\n.terraform: { script: [cd $DIR, terraform plan] }\n',
      'base.yml': 'variables: { TF_VAR_a: shared }\n',
    };
    const options = serving({ 'git::https://gitlab.com/platform/ci.git?ref=v1': shared });
    expect(read(including, options).lines).toEqual(['infra a=shared']);
  });

  it('doubts the root of a job that extends what is out of reach', () => {
    expect(read(including)).toMatchObject({ lines: [], doubted: ['infra'] });
  });

  it('has no doubt about an include that no Terraform job needs', () => {
    const { lines, unread } = read(
      pipeline(`
      include: [{ project: platform/ci, file: /docker.yml }, { template: Jobs/SAST.gitlab-ci.yml }]
      image-build: { extends: .docker }
      plan: { script: terraform -chdir=infra plan }
    `),
    );
    expect({ lines, unread }).toEqual({ lines: ['infra'], unread: [] });
  });

  it('follows a component', () => {
    const component = text(`
      spec: { inputs: { dir: {} } }
      ---
      apply: { script: 'terraform -chdir=$[[ inputs.dir ]] apply' }
    `);
    const options = serving({
      'git::https://gitlab.com/platform/ci.git?ref=2.0': { 'templates/apply.yml': component },
    });
    const files = pipeline(
      'include: [{ component: $CI_SERVER_FQDN/platform/ci/apply@2.0, inputs: { dir: other } }]',
    );
    expect(read(files, options).lines).toEqual(['other']);
  });

  it("knows GitLab's Terraform template", () => {
    const { lines, runs } = read(
      pipeline(`
      include: [{ template: Terraform.gitlab-ci.yml }]
      variables: { TF_ROOT: infra, TF_STATE_NAME: prod, TF_VAR_a: x }
    `),
    );
    expect(lines).toEqual(['infra a=x']);
    expect(runs[0].run.savesPlan).toBe(true);
    expect(runs[0].environment.TF_HTTP_ADDRESS).toBe('?/projects/?/terraform/state/prod');
  });

  it("knows GitLab's OpenTofu component", () => {
    const { lines } = read({
      'other/prod.tfvars': 'a = "file"',
      ...pipeline(`
        include:
          - component: $CI_SERVER_FQDN/components/opentofu/validate-plan-apply@3.0.0
            inputs: { root_dir: other/, var_file: prod.tfvars }
      `),
    });
    expect(lines).toEqual(['other a=file']);
  });

  it.each([
    ['', false],
    ['before_script: [apk add aws-cli],', undefined],
    ['tags: [ours],', undefined],
  ])("knows what HashiCorp's image lacks, with `%s`", (more, has) => {
    const { runs } = read(
      pipeline(
        `plan: { image: 'hashicorp/terraform:1.9', ${more} script: terraform -chdir=infra plan }`,
      ),
    );
    expect(runs[0].run.runner.commands?.has('aws')).toBe(has);
  });
});

describe('a pipeline file below the top', () => {
  const plan = (script: string) => `plan: { script: '${script} -var a=given' }`;

  it.each([
    ['starts in its own folder', { 'infra/.gitlab-ci.yml': plan('terraform plan') }],
    [
      'starts at the top if it names its folder',
      { 'infra/.gitlab-ci.yml': plan('cd infra; terraform plan') },
    ],
    [
      'includes from its own folder',
      { 'infra/.gitlab-ci.yml': 'include: /jobs.yml', 'infra/jobs.yml': plan('terraform plan') },
    ],
  ])('%s', (_, files) => {
    expect(read(files).lines).toEqual(['infra a=given']);
  });

  it('does not count below a pipeline that leaves it out', () => {
    const files = { 'infra/.gitlab-ci.yml': plan('terraform plan') };
    expect(read({ ...files, ...pipeline('lint: { script: eslint }') }).lines).toEqual([]);
  });
});
