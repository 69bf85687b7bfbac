const knownFormats = new RegExp(
  [
    /-----BEGIN [A-Z ]{0,30}PRIVATE KEY/,
    /\beyJ[\w-]{8,2000}\.[\w-]{4}/, // JSON Web Token
    /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/,
    /\b(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|AIza|do[opr]_v1_|[sr]k_(?:live|test)_)[\w-]{10}/,
    /\b(?:hv[sb]|ya29|k8s-aws-v1|atlasv1)\.[\w-]{10}/,
    /\b(?=[a-z\d.]{0,22}\d)[a-z\d]{6}\.[a-z\d]{16}\b/, // Kubernetes bootstrap token
    /\dQ~[\w~.-]{20}/, // Microsoft Entra client secret
    /:\/\/[^\s/:@]{0,200}:[^\s/@]{1,500}@/,
  ]
    .map(pattern => pattern.source)
    .join('|'),
);
// Random, but public: UUIDs, commit and image digests, and the first label of an EKS endpoint.
const identifiers =
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|(?:ref=|sha256:)[\da-f]{7,64}\b|\/\/[\da-f]{32}\./gi;

/** Whether the text holds a credential of a known format, or a long random word. */
export function looksLikeSecret(text: string): boolean {
  if (knownFormats.test(text)) return true;
  const runs = text.length < 16 ? null : text.replace(identifiers, ' ').match(/[\w+/~-]+/g);
  return runs?.some(run => run.length >= 16 && isRandom(run)) ?? false;
}

function isRandom(run: string): boolean {
  const isMixed = /[a-z]/.test(run) && /[A-Z]/.test(run);
  if (isMixed && run.length >= 20 && changeRate(run) >= 0.27) return true;
  if (!/\d/.test(run)) return false;
  return run
    .split(/[\W_]/)
    .some(
      word => word.length >= (isMixed ? 16 : 20) && /\d/.test(word) && changeRate(word) >= 0.24,
    );
}

/** How often letters, capitals and digits take turns. In names they seldom do. */
function changeRate(word: string): number {
  return (word.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0) / word.length;
}

function wordsOf(name: string): string[] {
  return (
    name
      .replace(/([a-z])([A-Z])/g, '$1-$2')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? []
  );
}

/** Each name that may stand for a secret holds one of these, and few others do. */
export const secretStem =
  /pass|pw|pat|secret|token|key|cred|auth|assertion|sig|sas|connection|literal/i;
const secretWord = /(?:password|passwd|passphrase|secret|token|apikey)$|^(?:pass|pwd|pat)$/;
const secretKeyKinds =
  /^(?:access|account|admin|api|app|auth|encryption|license|master|sas|secret|shared|signing|storage|subscription)$/;
// Switches, and flags whose value is the name of a Kubernetes secret.
const notSecretValue = /^(?:ask|existing|generate|get|no|print|pull|show|skip|tls|use|with)$/;

/** Whether the flag, as in `--client-secret` or `--password=`, takes a secret itself and not its file or name. */
export function isSecretFlag(flag: string): boolean {
  const name = /^--?([A-Za-z][\w.-]*)(?:=|$)/.exec(flag)?.[1];
  if (name === undefined || !secretStem.test(name)) return false;
  const words = wordsOf(name);
  if (/^(?:value|string|data)$/.test(words[words.length - 1])) words.pop();
  const last = words.pop() ?? '';
  if (words.some(word => notSecretValue.test(word))) return false;
  // A bare `--key`, like `--client-key`, names a file or an object.
  return last === 'key' ? secretKeyKinds.test(words.pop() ?? '') : secretWord.test(last);
}

/** Looser than `isSecretFlag`: to mask too much costs little, while a false finding costs trust. */
export function mayNameSecret(name: string): boolean {
  if (!secretStem.test(name)) return false;
  const words = wordsOf(name);
  if (/^(?:file|path|dir|name|id|stdin|url|type|mode|ttl)$/.test(words[words.length - 1]))
    return false;
  return words.some(
    word =>
      secretWord.test(word) ||
      /^(?:\w*key|pw|creds?|credentials?|auth|authorization|assertion|sig|signature|sas|connection|connectionstring|literal)$/.test(
        word,
      ),
  );
}

/** Whether the next word of a command line may be a secret. */
export function mayPrecedeSecret(word: string): boolean {
  return (
    /^-[pPu]$/.test(word) || (/^-|[._]/.test(word) && /^[\w.-]+$/.test(word) && mayNameSecret(word))
  );
}

/** Whether a variable or a local of this name holds a secret itself. */
export function namesSecret(name: string): boolean {
  return (
    isSecretFlag(`--${name}`) ||
    (/(^|_)(password|passwd|passphrase)_/i.test(name) && mayNameSecret(name))
  );
}

const referenceStart =
  /^(var|local|module|data|ephemeral|each|count|self|path|terraform|dependency|include|values|feature|component|provider|[a-z\d]+(_[a-z\d]+)+)$/;

/** What starts otherwise may be a string whose quotes were forgotten. */
export function isReferenceStart(name: string): boolean {
  return referenceStart.test(name);
}

const harmlessArguments = new Set(
  [
    // The language
    'alias source version required_version configuration_aliases provider providers depends_on',
    'count iterator type when on_failure ignore_changes replace_triggered_by backend',
    // Connections
    'host config_path config_paths config_context config_context_cluster config_context_auth_info',
    'insecure load_config_file tls_server_name proxy_url api_version apiVersion command',
    'apply_retry_count install_tiller tiller_image service_account',
    // Clusters
    'name cluster_name location region zone project resource_group_name dns_prefix role_arn profile',
    'kubernetes_version min_master_version network_plugin network_plugin_mode network_policy',
    // Kubernetes objects and charts
    'kind namespace generate_name service_account_name secret_name api_group chart repository',
    // Files and programs
    'filename file_permission directory_permission path working_dir interpreter if_exists',
  ].flatMap(names => names.split(' ')),
);

/**
 * Whether a constant may be shown as the value of this argument of a provider or a resource. A
 * local, variable or module input of the same name is not harmless, since it can end up anywhere.
 */
export function isHarmlessArgument(name: string): boolean {
  return harmlessArguments.has(name);
}

/** Whether a key or a name that nothing declares reads like one, and not like a password. */
export function isPlainName(name: string): boolean {
  const isWord = (piece: string) =>
    piece.length <= 4 || /^([A-Za-z]+|\d+|[a-z]+\d{1,2}|v\d\w{5,6})$/.test(piece);
  return (
    /^[\w.][\w./-]{0,79}$/.test(name) &&
    name.split(/[_./-]/).every(isWord) &&
    !looksLikeSecret(name)
  );
}

const usualName =
  /^([a-z]+(_[a-z]+)+|resource|data|module|variable|output|locals|terraform|provisioner|dynamic|content|lifecycle|kubernetes|exec|args|env|token|username|password|metadata|spec|labels|default|description|sensitive|value|values|tags|include|inputs|generate|contents|dependency)$/;

/** Whether this is surely the name of an argument or a block, and no piece of a value. */
export function isUsualName(name: string): boolean {
  return isHarmlessArgument(name) || usualName.test(name);
}
