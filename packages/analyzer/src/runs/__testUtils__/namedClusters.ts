import { scan } from '../../__testUtils__/scan';
import type { Files } from './pipelines';
import { workflow } from './pipelines';

const root = `variable "cluster" { default = "committed" }
data "aws_eks_cluster" "a" { name = var.cluster }
provider "kubernetes" { host = data.aws_eks_cluster.a.endpoint }
resource "kubernetes_namespace" "a" {}
`;

export const apply = 'terraform -chdir=infra apply';
export const applyTo = (cluster: string) => `${apply} -var cluster=${cluster}`;
export const job = (script: string) => workflow(`- run: ${JSON.stringify(script)}`);
export const taskfile = (text: string) => ({ 'Taskfile.yml': `version: '3'\n${text}\n` });

/** For the roots `infra` and `other`, each run's cluster: its name, `?` for none, or a verdict that is not `stable`. */
export function clustersIn(files: Files) {
  const { runs, diagnostics } = scan({ 'infra/main.tf': root, 'other/main.tf': root, ...files });
  const of = (folder: string) => {
    const uses = runs.filter(run => run.root === folder).flatMap(run => run.uses);
    const names = uses.map(use => (use.verdict === 'stable' ? use.cluster?.name : use.verdict));
    return [...new Set(names.map(name => name ?? '?'))].join(' ');
  };
  const causes = diagnostics.map(({ message }) => message).join('\n');
  return { infra: of('infra'), other: of('other'), causes };
}
