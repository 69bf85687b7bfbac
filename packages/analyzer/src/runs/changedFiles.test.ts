import { scan } from '../__testUtils__/scan';
import { workflow } from './__testUtils__/pipelines';

const root = `variable "cluster" {
  default = "committed"
}
variable "tag" { default = "1" }
provider "kubernetes" {
  host = "https://example.com"
  exec {
    api_version = "client.authentication.k8s.io/v1"
    command     = "aws"
    args        = ["eks", "get-token", "--cluster-name", var.cluster]
  }
}
resource "kubernetes_namespace" "shop" {
  metadata { name = "shop" }
}
`;
const dev = 'tag = "1"\r\nlabels = {\r\n  team = "a"\r\n}\r\ncluster = "dev"\r\n';

function reportOf(files) {
  return scan({ 'infra/main.tf': root, ...files });
}

function namesOf(files) {
  return reportOf(files).runs.map(({ uses }) => uses[0].cluster?.name ?? '?');
}

function job(script) {
  const env = ['A', 'STAGE', 'TAG', 'VALUES'].map(name => `${name}: "%{{ vars.${name} }}"`);
  return workflow(
    `- run: ${JSON.stringify(script)}\n  working-directory: infra\n  env: { ${env.join(', ')} }`,
  );
}

describe('a job that changes what Terraform reads', () => {
  it.each([
    ['sed -i "s/dev/$STAGE/" terraform.tfvars', '?'],
    ['sed -i.bak -e \'s/^cluster *=.*/cluster = "x"/\' *.tfvars', '?'],
    ['sed -i \'s/tag = .*/tag = "2"/\' terraform.tfvars', 'dev'],
    ["sed 's/dev/prod/' terraform.tfvars", 'dev'],
    ['find . -name "*.tfvars" -exec sed -i "s|dev|$A|g" {} +', '?'],
    ['find . -type f | xargs sed -i "s/1.0.0/$A/"', 'dev'],
    ['rm terraform.tfvars', '?'],
    ['mv terraform.tfvars off', '?'],
    ['truncate -s 0 terraform.tfvars', '?'],
    ['echo "$VALUES" > terraform.tfvars', '?'],
    ['echo "$VALUES" > ci.auto.tfvars', '?'],
    ['echo "$VALUES" > secrets.auto.tfvars', 'dev'],
    ['echo \'owner = "a"\' >> terraform.tfvars', 'dev'],
    ['echo \'owner = "a"\' > terraform.tfvars', '?'],
    ['echo "tag = \\"$TAG\\"" > ci.auto.tfvars', 'dev'],
    ['cat > ci.auto.tfvars <<EOF\nzones = [\n  "a",\n]\ncluster = "prod"\nEOF', 'prod'],
    ['aws s3 cp s3://values/terraform.tfvars .', '?'],
    ['aws s3 sync s3://values/dev .', '?'],
    ['aws s3 cp --recursive --region eu-west-1 s3://values/dev .', '?'],
    ['gsutil -m cp "gs://values/dev/*" .', '?'],
    ['az storage blob download-batch -s values -d .', '?'],
    ['aws s3 sync s3://site ./site && aws s3 sync . s3://backup', 'dev'],
    ['tar -xzf tfvars.tar.gz', '?'],
    ['unzip terraform_1.9.0_linux_amd64.zip && tar -czf config.tgz .', 'dev'],
    ['curl -fsSLo terraform.tfvars https://example.com/values', '?'],
    ['curl -sSLO https://example.com/ci.auto.tfvars', '?'],
    ['wget https://example.com/ci.auto.tfvars', '?'],
    ['curl -sS https://example.com/ci.auto.tfvars', 'dev'],
    ['aws s3api get-object --bucket values --key dev ci.auto.tfvars', '?'],
    ['gpg --batch ci.auto.tfvars.gpg', '?'],
    ['tflint --var-file terraform.tfvars', 'dev'],
    ['git checkout origin/prod -- terraform.tfvars', '?'],
    ['git restore --source=origin/prod terraform.tfvars', '?'],
    ['git checkout origin/prod terraform.tfvars', '?'],
    ['git checkout HEAD -- terraform.tfvars', 'dev'],
    ['git checkout -- .terraform.lock.hcl terraform.tfvars', 'dev'],
    ['find . -name "*.auto.tfvars"', 'dev'],
    ['zip -r code.zip . -x ci.auto.tfvars', 'dev'],
    ['git ls-files | grep -c ci.auto.tfvars', 'dev'],
    ['export TF_CLI_ARGS="-parallelism $A -var \'tag=by $TAG today\'"', 'dev'],
    ['mv ../.secure_files/* .', '?'],
    ['cp /values/*.tfvars .', '?'],
    ['cp /keys/*.pem .', 'dev'],
    ['export TF_CLI_ARGS_apply="-var cluster=prod"', 'prod'],
    ['export TF_CLI_ARGS_plan=-var=cluster=a TF_CLI_ARGS_apply=-var=cluster=prod', 'prod'],
    ['sops --output ci.auto.tfvars -d values.enc', '?'],
    ['source /etc/deploy.env', 'dev'],
  ])('names the cluster after `%s` as %s', (script, name) => {
    const files = { 'infra/terraform.tfvars': dev, ...job(`${script}\nterraform apply`) };
    expect(namesOf(files)).toEqual([name]);
  });

  it.each([
    ['sed -i "s/committed/$A/" main.tf; terraform apply', '?'],
    ['echo \'cluster = "prod"\' > ci.tfvars; terraform apply -var-file=ci.tfvars', 'prod'],
    ['source /etc/deploy.env; terraform apply', '?'],
    ['eval "$(vault-env)"; terraform apply', '?'],
    ['eval "$(ssh-agent -s)"; source .venv/bin/activate; terraform apply', 'committed'],
    ['doppler run -- terraform apply', '?'],
    ['bws run -- terraform apply', '?'],
    ["sops exec-env values.enc 'terraform apply'", '?'],
    ['tfcmt plan -- terraform plan -var cluster=prod', 'prod'],
    ['docker run -v $PWD:/w -w /w -e TF_VAR_cluster=prod hashicorp/terraform:1.9 apply', 'prod'],
    ['TF_VAR_cluster=prod docker run -v $PWD:/w -w /w hashicorp/terraform apply', '?'],
    ['docker compose run terraform apply -var cluster=prod', '?'],
    ['ssh bastion "terraform apply -var cluster=prod"', '?'],
  ])('names the default after `%s` as %s', (script, name) => {
    expect(namesOf(job(script))).toEqual([name]);
  });

  it.each([
    ['yq -i \'.name = "prod"\' settings.yaml', '?'],
    ['sed -i "s/committed/$A/" settings.yaml', '?'],
    ['cp /tmp/prod.yaml settings.yaml', '?'],
    ['yq .a settings.yaml | sponge settings.yaml', '?'],
    ['sed -i "s/image/$A/" settings.yaml', 'committed'],
    ['sed -i "s/committed/$A/" values.yaml "$(chart)/values.yaml"', 'committed'],
  ])('names a cluster from a YAML file after `%s` as %s', (script, name) => {
    const { runs } = reportOf({
      'infra/main.tf': root.replace('var.cluster', 'yamldecode(file("settings.yaml")).name'),
      'infra/settings.yaml': 'name: committed\n',
      'infra/values.yaml': 'name: committed\n',
      ...job(`${script}\nterraform apply`),
    });
    expect(runs.map(({ uses: [use] }) => [use.verdict, use.cluster?.name ?? '?'])).toEqual([
      ['stable', name],
    ]);
  });

  it.each([
    ['echo "$A" > name.txt', '?'],
    ['echo "$A" > other.txt', 'shop'],
  ])("names a cluster from a unit's text file after `%s` as %s", (script, name) => {
    const names = namesOf({
      'infra/terragrunt.hcl': 'inputs = { cluster = trimspace(file("name.txt")) }',
      'infra/name.txt': 'shop\n',
      'infra/other.txt': 'shop\n',
      ...job(`${script}\nterragrunt apply`),
    });
    expect(names).toEqual([name]);
  });

  it.each([
    ['true', 'old'],
    ['sed -i "s/TOKEN/$A/" kubeconfig', 'old'],
    ['echo "$A" > kubeconfig', '?'],
    ['aws eks update-kubeconfig --name fresh --kubeconfig kubeconfig', 'fresh'],
  ])('names the cluster of a committed kubeconfig after `%s` as %s', (script, name) => {
    const names = namesOf({
      'infra/main.tf': root.replace(/host = [^]*?\n {2}}/, 'config_path = "./kubeconfig"'),
      'infra/kubeconfig': `current-context: a
clusters: [{ name: old }]
contexts: [{ name: a, context: { cluster: old } }]
users: [{ name: a, user: { token: TOKEN } }]`,
      ...job(`${script}\nterraform apply`),
    });
    expect(names).toEqual([name]);
  });

  it.each([
    ['"%{{ secrets.VALUES }}"', '?'],
    ['"%{{ secrets.VALUES }}\\ncluster = \\"prod\\""', 'prod'],
    ['"tag = <<EOF\\n%{{ secrets.TAG }}\\ncluster = \\"prod\\"\\nEOF"', 'committed'],
    ['"tag = [\\n%{{ secrets.TAG }}\\n]"', 'committed'],
    ['"cluster = <<EOF\\nprod\\nEOF"', '?'],
    ['"tag = \\"%{{ secrets.TAG }}\\""', 'committed'],
  ])("names the cluster for an action's variables %s as %s", (variables, name) => {
    const step = `- { uses: dflook/terraform-apply@v2, with: { path: infra, variables: ${variables} } }`;
    expect(namesOf(workflow(step))).toEqual([name]);
  });

  it("takes a context that is selected in the runner's own KUBECONFIG", () => {
    const main = root.replace(/host = [^]*?\n {2}}/, '');
    const script = 'kubectl config use-context shop\nKUBE_CONFIG_PATH=$KUBECONFIG terraform apply';
    const pipeline = JSON.stringify({ apply: { script: ['cd infra', script] } });
    expect(namesOf({ 'infra/main.tf': main, '.gitlab-ci.yml': pipeline })).toEqual(['shop']);
  });

  it('forgets the cluster of a kubeconfig that is overwritten', () => {
    const main = root.replace(/host = [^]*?\n {2}}/, 'config_path = "~/.kube/config"');
    const after = script =>
      namesOf({
        'infra/main.tf': main,
        ...job(`aws eks update-kubeconfig --name shop\n${script}\nterraform apply`),
      });
    expect(after('echo "$A" > $HOME/.kube/config')).toEqual(['?']);
    expect(after('echo "$A" > $HOME/.kube/other')).toEqual(['shop']);
    expect(after('vcluster connect team')).toEqual(['?']);
    expect(after('vcluster connect team --print')).toEqual(['shop']);
    expect(after('civo kubernetes config team --save')).toEqual(['?']);
    expect(after('tsh kube login team')).toEqual(['team']);
    expect(after('kubectl config set current-context team')).toEqual(['team']);
    expect(after('kubectl ctx team')).toEqual(['team']);
    expect(after('oc config use-context team')).toEqual(['team']);
  });
});

it.each([
  ['Jenkinsfile', "sh 'terraform apply -var cluster=live'", '?'],
  ['.circleci/config.yml', 'environment: { TF_VAR_cluster: live }', '?'],
  ['scripts/deploy.py', 'run(["terraform", "apply", "-var", f"cluster={name}"])', '?'],
  ['infra/terraform.tfvars', 'cluster = "aks-__stage__"', '?'],
  ['infra/buildspec.yml', 'commands: [terraform apply -var "tag=2"]', 'committed'],
])('takes from %s which variables may not be the committed ones', (path, content, name) => {
  expect(namesOf({ [path]: content })).toEqual([name]);
});

it.each([
  ['plan', 'a'],
  ['apply', 'b'],
])('takes the TF_CLI_ARGS of `%s` where a script passes its arguments on', (action, name) => {
  const script = `export TF_CLI_ARGS_plan=-var=cluster=a TF_CLI_ARGS_apply=-var=cluster=b
terraform ${action} "$@"`;
  expect(namesOf({ 'infra/run.sh': script })).toEqual([name]);
});

it.each([
  ['is past a limit', `parallel: { matrix: [{ A: [${[...Array(300).keys()]}] }] }`],
  ['extends itself', 'extends: apply'],
])('keeps the name of another root where a job that sets its variable %s', (_, line) => {
  const { runs } = reportOf({
    'other/main.tf': root,
    '.gitlab-ci.yml': `apply:\n  script: terraform -chdir=infra apply -var cluster=prod\n  ${line}`,
  });
  expect(runs.map(({ uses: [use] }) => [use.verdict, use.cluster?.name])).toEqual([
    ['unverified', undefined],
    ['stable', 'committed'],
  ]);
});

it('takes no name from a default that the template of the variable file replaces', () => {
  const template = (name: string) => ({ 'infra/terraform.tfvars.example': `cluster = "${name}"` });
  expect(namesOf(template('mine'))).toEqual(['?']);
  expect(namesOf(template('committed'))).toEqual(['committed']);
  expect(namesOf({ ...template('mine'), 'infra/terraform.tfvars': '' })).toEqual(['committed']);
  expect(namesOf({ ...template('mine'), ...job('terraform apply') })).toEqual(['committed']);
});

it("does not take a cluster's name among the secrets for a secret on a command line", () => {
  const files = workflow(`
    - run: terraform -chdir=infra apply
      env: { TF_VAR_cluster: "%{{ secrets.CLUSTER }}" }
  `);
  expect(reportOf(files).findings).toEqual([]);
});

it.each([
  ['["aws", "eks", "update-kubeconfig", "--name", local.name]', '"plan", "apply"', 'shop'],
  ['["bash", "-c", "kubectl config use-context ${local.name}"]', '"apply"', 'shop'],
  ['["aws", "eks", "update-kubeconfig", "--name", get_env("A", "a")]', '"apply"', '?'],
  ['["aws", "eks", "update-kubeconfig", "--name", local.name]', '"output"', 'other'],
  ['["tflint"]', '"apply"', 'other'],
])('follows the hook %s for %s to %s', (execute, commands, name) => {
  const files = {
    'infra/main.tf': root.replace(/host = [^]*?\n {2}}/, 'config_path = "~/.kube/config"'),
    'infra/terragrunt.hcl': `locals { name = "shop" }
      terraform {
        before_hook "kubeconfig" {
          commands = [${commands}]
          execute  = ${execute}
        }
      }`,
    ...job('aws eks update-kubeconfig --name other\nterragrunt apply'),
  };
  expect(namesOf(files)).toEqual([name]);
});

it('gives no name from a committed file that an action overwrites', () => {
  const files = workflow(`
    - uses: acme/write-file@v1
      with: { path: infra/terraform.tfvars, contents: "%{{ secrets.VALUES }}" }
    - run: terraform -chdir=infra apply
  `);
  expect(namesOf({ 'infra/terraform.tfvars': dev, ...files })).toEqual(['?']);
});

it.each([
  ['tags = ["shop"]', '?'],
  ['name = "shop"', 'committed'],
])('takes a default for the workspaces with %s as %s', (workspaces, name) => {
  const cloud = `terraform {\ncloud {\nworkspaces {\n${workspaces}\n}\n}\n}\n`;
  expect(namesOf({ 'infra/cloud.tf': cloud })).toEqual([name]);
});

describe('a job that changes Terraform code', () => {
  const files = {
    'infra/main.tf': root.replace('var.cluster', 'local.cluster'),
    'infra/locals.tf':
      'locals {\n  cluster = module.names.cluster\n  image   = "shop:IMAGE"\n}\nmodule "names" {\n  source = "../names"\n}\n',
    'names/main.tf': 'output "cluster" {\n  value = "shop-dev"\n}\n',
    'infra/prod.in': 'locals {\n  cluster = "shop-prod"\n}\n',
  };

  it.each([
    ['sed -i "s/shop-dev/$A/" ../names/main.tf', '? unverified'],
    ['sed -i "/^locals/,/^}/ s/module.names.cluster/var.tag/" *.tf', '? unverified'],
    ["sed -i '/^provider/a insecure = true' main.tf", '? unverified'],
    ['sed -i 2d locals.tf', '? unverified'],
    ['cp prod.in locals.tf', '? unverified'],
    ['envsubst < main.tf > a; mv a main.tf', '? unverified'],
    ['rm main.tf', '? unverified'],
    ['echo \'provider "kubernetes" { host = "a" }\' > ci_override.tf', '? unverified'],
    ['echo \'provider "kustomization" {}\' > ci.tf', '? unverified'],
    ['find .. -type f | xargs sed -i "s/shop-dev/$A/"', '? stable'],
    ['sed -i "s/IMAGE/$TAG/" *.tf', 'shop-dev stable'],
    ['sed -i "s/1.0.0/$TAG/" main.tf', 'shop-dev stable'],
    ['sed -i "s/shop-dev/$A/" k8s/$STAGE.yaml', 'shop-dev stable'],
    ['echo "$VALUES" > backend.tf', 'shop-dev stable'],
    ['echo \'output "a" { value = 1 }\' >> main.tf', 'shop-dev stable'],
  ])('gives after `%s`: %s', (script, expected) => {
    const [{ uses }] = reportOf({ ...files, ...job(`${script}\nterraform apply`) }).runs;
    expect(`${uses[0].cluster?.name ?? '?'} ${uses[0].verdict}`).toBe(expected);
  });

  it.each([
    ['s/shop-dev/$A/', '?'],
    ['s/ref=.*/ref=$TAG/', 'shop-dev'],
  ])('names the cluster of a unit after %s as %s', (command, name) => {
    const unit = 'terraform {\n  source = "./?ref=1"\n}\ninputs = { cluster = "shop-dev" }\n';
    const pipeline = job(`sed -i "${command}" terragrunt.hcl\nterragrunt apply`);
    expect(namesOf({ 'infra/terragrunt.hcl': unit, ...pipeline })).toEqual([name]);
  });
});
