import { providerTypes } from '../report';
import type { SymptomKind } from './symptom';

/** How an error reads. Every repetition is bounded, so matching is linear in the text. */
export interface Signature {
  kind: SymptomKind;
  /** Its one group, if any, is the symptom's name. */
  pattern: RegExp;
  /** Other providers say the same, so it is ignored where the log blames one of their resources. */
  generic?: boolean;
}

/** Terraform takes a provider whose source a module leaves out for one of HashiCorp's. */
export const providerNotInRegistry =
  /\b(?:provider named|provider|installing) "?(?:registry\.[a-z.]{1,20}\/)?hashicorp\/(kubectl|flux|kustomization|argocd)\b/g;

const anyProvider = `(?:${providerTypes.join('|')})`;
const clusterType = String.raw`\w{1,40}_(?:kubernetes|eks|container)_cluster`;

/** The errors of Terraform, client-go, kubectl, helm and the cloud providers' cluster lookups. */
export const signatures: readonly Signature[] = [
  {
    kind: 'localhost-refused',
    pattern:
      /(?<!proxyconnect tcp: )dial tcp (?:127\.0\.0\.1|\[::1\]|localhost):80\b|"?https?:\/\/localhost\/(?:apis?|version)\b/g,
    generic: true,
  },
  // What people type into a search box, rather than paste.
  { kind: 'localhost-refused', pattern: /^(?:connect: )?connection refused$/gi },
  { kind: 'unreachable', pattern: /^(?:(?:connect: )?connection refused|i\/o timeout)$/gi },
  { kind: 'no-reason-given', pattern: /^(?:Error: )?(?:Kubernetes )?cluster unreachable:?$/gi },
  { kind: 'unauthorized', pattern: /^(?:401 )?unauthori[sz]ed$/gi },
  { kind: 'forbidden', pattern: /^(?:403 )?forbidden$/gi },
  { kind: 'executable-not-found', pattern: /^executable (?:file )?not found$/gi },
  {
    kind: 'no-server',
    pattern: /default cluster has no server defined|no server found for cluster/g,
  },
  {
    kind: 'no-configuration',
    pattern:
      /no configuration has been provided|provider not configured: you must configure a path/g,
  },
  // helm 1 gives no reason.
  { kind: 'no-reason-given', pattern: /Kubernetes cluster unreachable(?: on \S{1,300} line |$)/g },
  // flux, with no connection or with one that did not load.
  {
    kind: 'no-configuration',
    pattern:
      /Expected configured provider clients|Git and Kubernetes configuration not found|kubernetes client cannot be created without any Kubernetes provider configuration/gi,
  },
  {
    kind: 'no-client-config',
    pattern: /no client config\b|Failed to construct REST client|Failed to get RESTMapper client/g,
  },
  {
    kind: 'kubeconfig-missing',
    pattern: /'config_paths?(?:\[\d{1,3}\])?' refers to an invalid path(?:: "([^"]{1,300})")?/g,
  },
  {
    kind: 'kubeconfig-missing',
    pattern:
      /(?:cluster unreachable|(?:load|initialize|configure)[\w ]{0,30}config[\w ()]{0,20}|\berror): (?:stat|open|CreateFile) ([^"]{1,300}?): (?:no such file|The system cannot find)/g,
    generic: true,
  },
  {
    kind: 'kubeconfig-missing',
    pattern:
      /\b(?:stat|CreateFile) (\S{0,250}(?:\.kube[/\\]config|kube[-_]?config)[\w.-]{0,50}): (?:no such file|The system cannot find)/g,
    generic: true,
  },
  {
    kind: 'kubeconfig-missing',
    pattern: /error loading config file "([^"]{1,300})": read [^"]{1,300}?: is a directory/g,
  },
  { kind: 'context-missing', pattern: /context "([^"]{1,300})" does not exist/g },
  {
    kind: 'context-missing',
    pattern: /context was not found for specified context: ([\w.:/@-]{1,300})/g,
  },
  {
    kind: 'invalid-host',
    pattern:
      /host must be a URL or a host:port pair|'host' is not a valid URL|Client sent an HTTP request to an HTTPS server|"https:\/\/https?[:/]|https:\/\/(?::443)?\/(?:apis?|version)\b/g,
  },
  {
    kind: 'unreachable',
    pattern:
      /(?:https:\/\/(?!localhost\/)|http:\/\/(?!localhost|127\.0\.0\.1|\[::1\]))[^\s/"]{1,260}\/(?:apis?|version|openapi)\b[^\s"]{0,500}"?: (?:dial tcp|read tcp|EOF|proxyconnect tcp|net\/http: (?:TLS handshake timeout|request canceled)|context deadline exceeded)|(?:cluster unreachable|Unable to connect to the server): dial tcp (?!127\.0\.0\.1:80)/g,
    generic: true,
  },
  {
    kind: 'kubectl-no-cluster',
    pattern:
      /connection to the server localhost:8080 was refused|http:\/\/localhost:8080\/(?:apis?|version|openapi)\b/g,
  },
  {
    kind: 'unauthorized',
    pattern:
      /(?:^|(?<!\b401|[cC]ode|[sS]tatus): |\()Unauthorized\b|server has asked for the client to provide credentials|You must be logged in to the server/g,
    generic: true,
  },
  { kind: 'forbidden-service-account', pattern: /User "(system:serviceaccount:[\w.:-]{0,250})/g },
  { kind: 'forbidden-anonymous', pattern: /User "system:anonymous"/g },
  // Only an anonymous user is refused the list of APIs, and the client then has no message to show.
  {
    kind: 'forbidden-anonymous',
    pattern:
      /(?:could not get apiVersions from Kubernetes|rest client for \w{1,9} of resource|could not get server version from Kubernetes): unknown\b/g,
  },
  // Every cluster has these kinds, so kubectl was refused the list of them.
  {
    kind: 'forbidden-anonymous',
    pattern:
      /resource \[(?:v1|apps\/v1|batch\/v1|rbac\.authorization\.k8s\.io\/v1)\/\w{1,63}\] isn't valid for cluster/g,
  },
  {
    kind: 'wrong-type',
    pattern:
      /Inappropriate value for attribute "(?:config_path|token|kubernetes)":.{0,60}string required/g,
    generic: true,
  },
  { kind: 'forbidden', pattern: /forbidden: User "(?!system:(?:serviceaccount:|anonymous"))/g },
  // Only the first word: the rest of a command line can be a secret.
  {
    kind: 'executable-not-found',
    pattern: /\bexecutable (?!file not found)([^\s"]{1,300})(?: [^:]{1,300}?)? not found/g,
    generic: true,
  },
  {
    kind: 'executable-not-found',
    pattern: /exec: "([^\s"]{1,300})[^"]{0,300}": executable file not found/g,
    generic: true,
  },
  {
    kind: 'executable-not-found',
    pattern: /exec: fork\/exec ([^\s:]{1,300})[^:]{0,300}: no such file/g,
    generic: true,
  },
  { kind: 'exec-failed', pattern: /\bexecutable ([^\s"]{1,300}) failed with exit code/g },
  {
    kind: 'exec-failed',
    pattern:
      /getting credentials: exec: exit status|error executing access token command|no Auth Provider found for name|The (?:gcp|azure) auth plugin has been removed/g,
  },
  { kind: 'exec-api-version', pattern: /exec plugin: invalid apiVersion(?: "([\w./]{1,60})")?/g },
  {
    kind: 'exec-api-version',
    pattern:
      /exec plugin is configured to use API version(?!.{1,120}__internal)|no kind "ExecCredential" is registered/g,
  },
  {
    kind: 'exec-bad-answer',
    pattern:
      /getting credentials: decoding stdout: (?!no kind "ExecCredential")|exec plugin didn't return a|plugin returned version \S{0,40}__internal/g,
  },
  { kind: 'provider-does-not-start', pattern: /Invalid Provider Server Combination/g },
  {
    kind: 'provider-crashed',
    pattern:
      /^Error: Plugin did not respond .{0,400}\b(?:kubernetes|helm|kubectl|flux)_\w|terraform-provider-(?:kubernetes|helm|kubectl|flux)\S{0,40} plugin crashed/g,
    generic: true,
  },
  { kind: 'exec-unusable', pattern: /interactiveMode must be specified/g },
  {
    kind: 'document-as-value',
    pattern:
      /: file name too long|invalid header field value.{0,40}Authorization|invalid path: "apiVersion|(?:stat|open) apiVersion: v1/g,
    generic: true,
  },
  {
    kind: 'key-mismatch',
    pattern:
      /private key (?:type )?does not match public key|found a certificate rather than a key|PEM inputs may have been switched|failed to find "CERTIFICATE" PEM block|client-key-data or client-key must be specified/g,
    generic: true,
  },
  {
    kind: 'client-certificate-refused',
    pattern:
      /remote error: tls: (?:bad certificate|unknown certificate authority|certificate required|expired certificate)/g,
    generic: true,
  },
  {
    kind: 'conflicting-arguments',
    pattern:
      /more than one authentication method found|"(?:[\w.]{0,20}\.)?config_paths?": conflicts with|Attribute "[\w.[\]]{0,20}config_paths?" cannot be specified when|username\/password or bearer token may be set, but not both/g,
  },
  {
    kind: 'unknown-at-import',
    pattern: new RegExp(
      String.raw`configuration for \S{0,200}provider\S{0,100}${anyProvider}\S{0,100} depends on values that cannot be determined until apply`,
      'g',
    ),
  },
  {
    kind: 'interactive-login',
    pattern:
      /To sign in, use a web browser to open the page|(?:DeviceCode|InteractiveBrowser)Credential\b/g,
  },
  {
    kind: 'certificate-not-pem',
    pattern:
      /unable to parse bytes as PEM block|failed to find any PEM data|is not a valid PEM encoded/g,
    generic: true,
  },
  { kind: 'certificate-not-base64', pattern: /failed to decode base64 data/g, generic: true },
  {
    kind: 'unknown-authority',
    pattern:
      /x509: (?:certificate signed by unknown authority|certificate is valid for|.{1,80} certificate is not (?:trusted|standards))/g,
    generic: true,
  },
  { kind: 'insecure-with-ca', pattern: /root certificates file with the insecure flag/g },
  // The API server puts the plural of the object's kind first.
  {
    kind: 'already-exists',
    pattern: /\b[a-z]{2,60}s(?:\.[a-z\d.-]{1,200})? "([a-z\d][\w.:-]{0,252})" already exists/g,
    generic: true,
  },
  {
    kind: 'already-exists',
    pattern:
      /cannot re-?use a name that is still in use|Cannot create resource that already exists|exists and cannot be imported into the current release|^(?:Error: )?already exists$/g,
    generic: true,
  },
  { kind: 'kind-not-found', pattern: /no matches for kind "(\w{1,63})"/g },
  {
    kind: 'kind-not-found',
    pattern:
      /API did not recognize GroupVersionKind|Failed to determine GroupVersionResource|(?<!\[(?:v1|apps\/v1|batch\/v1|rbac\.authorization\.k8s\.io\/v1)\/\w{1,63}\] )isn't valid for cluster, check the APIVersion/g,
  },
  { kind: 'namespace-not-found', pattern: /\bnamespaces? "([a-z\d-]{1,63})" not found/g },
  {
    kind: 'object-not-found',
    pattern:
      /\b(?:serviceaccount|secret|service|configmap|(?:cluster)?role)s?(?:\.rbac\.authorization\.k8s\.io)? "([\w.:-]{1,253})" not found/gi,
    generic: true,
  },
  // A lookup that finds nothing fails only where its result is used.
  {
    kind: 'object-not-found',
    pattern: /\bdata\.kubernetes_\w{1,60}\.\S{1,200} is (?:null|empty list)/g,
  },
  {
    kind: 'patched-object-missing',
    pattern: /\bThe (?:config ?map|secret|resource) "([\w.:-]{1,253})" does not exist/gi,
    generic: true,
  },
  {
    kind: 'provider-not-in-registry',
    pattern: providerNotInRegistry,
  },
  {
    kind: 'cluster-not-found',
    pattern:
      /No cluster found for name|reading EKS Cluster \([^)]{1,100}\): couldn't find resource|(?:Managed|Kubernetes) Cluster [^.]{1,400} was not found|Not found: projects\/[^\s/]{1,100}\/(?:locations|zones)\/[^\s/]{1,100}\/clusters\//g,
  },
  {
    kind: 'cluster-name-missing',
    pattern:
      /data[. "]{1,2}aws_eks_cluster.{1,600}(?:argument "name" is required|"name" (?:length )?(?:must|cannot))|"name" length must be between 1-100 characters: ""|argument --cluster-name: expected one argument/g,
  },
  {
    kind: 'cluster-replaced',
    pattern: new RegExp(
      String.raw`\b${clusterType}\.\S{1,400} (?:is tainted, so )?(?:must|will) be replaced|\b${clusterType}\.\S{1,400}: Plan to replace`,
      'g',
    ),
  },
  {
    kind: 'empty-credentials',
    pattern: /\.(kube_(?:admin_)?config) (?:is empty list|has a sensitive value)/g,
  },
  {
    kind: 'empty-credentials',
    pattern: /^Error: Invalid index .{1,600}\.(kube_(?:admin_)?config)[.[]0/g,
  },
  { kind: 'read-during-apply', pattern: /will be read during apply/g },
  {
    kind: 'unknown-count',
    pattern: /Invalid (?:count|for_each) argument\b.{0,1500}?cannot be determined until apply/g,
  },
  {
    kind: 'unsupported-argument',
    pattern: /An argument named "(\w{1,63})" is not expected here/g,
    generic: true,
  },
  {
    kind: 'unsupported-argument',
    pattern: /Blocks of type "(\w{1,63})" are not expected here/g,
    generic: true,
  },
  { kind: 'unsupported-argument', pattern: /invalid or unknown key: (\w{1,63})/g, generic: true },
  {
    kind: 'provider-cycle',
    pattern: new RegExp(
      String.raw`^Error: Cycle: .{0,20000}?\bprovider(?:\["[^"]{1,200}\/|\.)${anyProvider}\b`,
      'g',
    ),
  },
  {
    kind: 'provider-in-module',
    pattern:
      /Provider configuration not present|Cannot override provider configuration|Module is incompatible with count, for_each, and depends_on|Module module\.\S{1,200} contains provider configuration|Redundant empty provider block/g,
  },
];
