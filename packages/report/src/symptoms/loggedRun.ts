import type { Finding, Provider } from '../report';
import type { Cluster } from '../run';
import { points } from './points';
import type { Suspect } from './suspects';
import type { Symptom } from './symptom';

/** What the name of an API server says of its cluster. The group, if any, is the region. */
const hosts: readonly [kind: string, pattern: RegExp][] = [
  ['eks', /\.([a-z]{2}-[a-z-]+-\d)\.(?:eks\.amazonaws\.com|api\.aws)(?:\.cn)?$/],
  ['aks', /\.([a-z\d]+)\.azmk8s\.io$/],
  ['gke', /\.gke\.goog$/],
  [
    'local',
    /^(?:localhost|127\.0\.0\.1|\[::1\]|0\.0\.0\.0|kubernetes\.docker\.internal|192\.168\.49\.2)$/,
  ],
];
const cloudKinds = new Set(['eks', 'aks', 'gke']);

function isAt(host: string, { kind, scope }: Cluster): boolean | undefined {
  const [dialled, pattern] = hosts.find(([, each]) => each.test(host)) ?? [];
  if (!pattern || !cloudKinds.has(kind)) return undefined;
  const region = pattern.exec(host)?.[1];
  const own = scope.region?.toLowerCase().replaceAll(' ', '');
  return dialled === kind && (!region || !own || region === own);
}

/** Whether the host that was dialled can be a cluster that the suspect means; undefined if nothing tells. */
export function dialsOwnCluster({ run }: Symptom, { uses, runs }: Suspect): boolean | undefined {
  const reached = uses.flatMap(use => use.cluster ?? []).filter(({ kind }) => kind !== 'unknown');
  const meant = reached.length > 0 ? reached : runs.flatMap(each => each.makes);
  const answers = meant.map(cluster => isAt(run?.host ?? '', cluster));
  if (answers.includes(true)) return true;
  return answers.length > 0 && !answers.includes(undefined) ? false : undefined;
}

/** What the host and the identity in the log are worth for a suspect. */
export function agreementWithRun(symptom: Symptom, suspect: Suspect): number {
  const identity = symptom.run?.identity;
  const isPrincipal = suspect.uses.some(
    ({ identity: { principal } }) => identity && principal?.split(/[/ ]/).includes(identity),
  );
  return points.run * (Number(isPrincipal) + Number(dialsOwnCluster(symptom, suspect) === true));
}

/** How many characters of the logged path and the root's folder agree at their ends; 0 if they differ. */
function overlap(folder: string, root: string): number {
  if (`/${folder}`.endsWith(`/${root}`)) return root.length + 1;
  return root.endsWith(`/${folder}`) ? folder.length : 0;
}

/** Narrows the suspects to the folder and environment that the log names, where the report knows them. */
export function inLoggedRun({ run }: Symptom, located: [Suspect, number][]): [Suspect, number][] {
  const { folder = '', environment } = run ?? {};
  const best = located.reduce((most, [{ root }]) => Math.max(most, overlap(folder, root)), 0);
  return located
    .filter(([{ root }]) => overlap(folder, root) === best)
    .filter(([{ finding, provider, runs }]) => {
      const own = (finding ?? provider)?.environment;
      const logged = runs.filter(each => [each.environment, each.workspace].includes(environment));
      return (
        !own || !environment || logged.length === 0 || logged.some(each => each.environment === own)
      );
    })
    .map(([suspect, worth]) => [suspect, worth + (best > 0 ? points.folder : 0)]);
}

/** The name of the run that the log is of. A workspace that several runs share names none. */
function loggedEnvironment({ run }: Symptom, { runs }: Suspect): string | undefined {
  if (!run?.environment) return undefined;
  if (runs.some(each => each.environment === run.environment)) return run.environment;
  const [sole, ...others] = runs.filter(each => each.workspace === run.environment);
  return others.length === 0 ? sole?.environment : undefined;
}

/** A finding of several environments quotes the values of one, which a reader must not take for the logged one's. */
export function wordingFor(
  symptom: Symptom,
  { message, fix, wordedFor, wordings }: Finding,
  suspect: Suspect,
): { message: string; advice: string } {
  const logged = loggedEnvironment(symptom, suspect);
  if (!wordedFor || !logged || logged === wordedFor) return { message, advice: fix.advice };
  const own = wordings?.find(({ environments }) => environments.includes(logged));
  return {
    message:
      own?.message ??
      `\`${logged}\`, which the log names, has this fault with values of its own. In \`${wordedFor}\`: ${message}`,
    advice: own?.advice ?? fix.advice,
  };
}

/** A provider of several environments lists the cluster and the identity of each. */
export function providerInLoggedRun(
  symptom: Symptom,
  provider: Provider,
  suspect: Suspect,
): Provider {
  const logged = loggedEnvironment(symptom, suspect);
  const { connection } = provider;
  const own = connection.wordings?.find(({ environments }) => environments.includes(logged ?? ''));
  if (!own) return provider;
  const inRun = (field: 'cluster' | 'identity') =>
    own[field] === connection[field] ? own[field] : `${own[field]} in \`${logged}\``;
  return {
    ...provider,
    connection: { ...connection, cluster: inRun('cluster'), identity: inRun('identity') },
  };
}
