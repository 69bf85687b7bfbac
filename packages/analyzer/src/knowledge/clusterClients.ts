// How kubectl and helm are told their cluster, from each one's reference.

export interface ClusterClient {
  /** Flags and variables that name a cluster. */
  readonly flags: readonly string[];
  readonly contextFlag: string;
  readonly variables: readonly string[];
  /** Subcommands that call the cluster. */
  readonly online: RegExp;
  /** Subcommands that do not, and that may take one of the former as an argument. */
  readonly offline: RegExp;
  readonly deleting: RegExp;
}

export const clusterClients: ReadonlyMap<string, ClusterClient> = new Map([
  [
    'kubectl',
    {
      flags: ['--kubeconfig', '--context', '--server', '-s', '--cluster'],
      contextFlag: '--context',
      variables: ['KUBECONFIG'],
      online:
        /^(annotate|apply|attach|auth|autoscale|certificate|cluster-info|cordon|cp|create|delete|describe|diff|drain|edit|exec|expose|get|label|logs|patch|port-forward|proxy|replace|rollout|run|scale|set|taint|top|uncordon|wait)$/,
      offline: /^(config|kustomize|completion|version|plugin|krew|help)$/,
      deleting: /^(delete|drain)$/,
    },
  ],
  [
    'helm',
    {
      flags: ['--kubeconfig', '--kube-context', '--kube-apiserver', '--host'],
      contextFlag: '--kube-context',
      variables: ['KUBECONFIG', 'HELM_KUBECONTEXT', 'HELM_KUBEAPISERVER', 'HELM_HOST'],
      online:
        /^(install|upgrade|uninstall|un|delete|del|rollback|list|ls|status|get|history|test|init|reset)$/,
      offline:
        /^(repo|plugin|dependency|dep|registry|template|lint|package|pull|push|fetch|search|show|inspect|create|version|env|help)$/,
      deleting: /^(uninstall|un|delete|del|reset)$/,
    },
  ],
]);

export function verbIn(args: readonly string[], client: ClusterClient): string | undefined {
  return args.find(arg => client.online.test(arg) || client.offline.test(arg));
}

export function switchesContext(program: string, args: readonly string[]): boolean {
  return (
    program === 'kubectx' ||
    (program === 'kubectl' && args.some(arg => /^use(-context)?$/.test(arg)))
  );
}

export function editsKubeconfig(program: string, args: readonly string[]): boolean {
  return (
    program === 'kubectl' && args.includes('config') && args.some(arg => arg.startsWith('set'))
  );
}
