import type { Finding } from '../report';
import type { RuleId } from '../ruleIds';
import { causes } from './causes';
import { dialsOwnCluster } from './loggedRun';
import { signsOf } from './providerSigns';
import type { Suspect } from './suspects';
import type { Phase, Symptom } from './symptom';

/** The phases in which a fault bites, where that is not all of them. An apply knows every value, and a plan reads a fresh token. */
const phasesOf: Partial<Record<RuleId, readonly Phase[]>> = {
  'unknown-connection': ['plan', 'destroy'],
  'deferred-data-source': ['plan', 'destroy'],
  'cluster-input-deferred': ['plan', 'destroy'],
  'manifest-before-cluster': ['plan'],
  'expiring-token': ['apply', 'destroy'],
  'access-not-awaited': ['apply', 'destroy'],
  'missing-dependency': ['apply', 'destroy'],
};
/** EKS's tokens, the shortest, last 15 minutes, and progress lines lag behind. */
const minutesToExpire = 14;

/** The most that a finding of a rule which can cause this error may be trusted; undefined if this one cannot. */
export function likelihoodOf(
  symptom: Symptom,
  finding: Finding,
  suspect: Suspect,
): 'high' | 'medium' | 'low' | undefined {
  const { kind, run: { phase, fromCommand, minutes = 0 } = {} } = symptom;
  const { rule, symptoms } = finding;
  // An error that hides its reason can be any of a finding's own.
  if (symptoms && !symptoms.includes(kind) && kind !== 'no-reason-given') return undefined;
  if (!symptoms && causes[kind].ifListed?.includes(rule as RuleId)) return undefined;
  if (kind === 'provider-crashed' && !signsOf(suspect.provider?.type).crashes) return undefined;
  // A deferred Kubernetes data source names the provider that it uses, and costs it nothing.
  const isAboutRead = kind === 'read-during-apply' || kind === 'unknown-count';
  const feedsProvider = finding.affects.includes(finding.provider ?? '');
  if (rule === 'deferred-data-source' && !isAboutRead && !feedsProvider) return undefined;
  if (fromCommand && rule !== 'provisioner-default-kubeconfig') return 'low';
  // The apply fails for what the plan did.
  const bites = !phase || kind === 'already-exists' || phasesOf[rule as RuleId]?.includes(phase);
  if (bites === false) return 'low';
  if (isAboutAnother(symptom, finding)) return 'low';
  if (kind === 'no-reason-given') return 'medium';
  if (rule === 'expiring-token' && kind === 'unauthorized')
    return minutes >= minutesToExpire ? 'high' : 'medium';
  // An unpinned context leads to some cluster. Localhost means that the file gave none, and kubernetes 2 warns of a missing one.
  if (rule === 'default-kubeconfig' && kind === 'localhost-refused' && warnsOfMissingFile(suspect))
    return 'low';
  if (rule === 'missing-dependency' && kind === 'already-exists' && !symptoms) return undefined;
  if (symptoms || causes[kind].rules.includes(rule as RuleId)) return 'high';
  return finding.wrongCluster && dialsOwnCluster(symptom, suspect) === false ? 'high' : 'low';
}

/** The error names an object that is missing, and the finding surely is about others. */
function isAboutAnother({ kind, name }: Symptom, finding: Finding): boolean {
  const { rule, errorNames = [], wordedFor } = finding;
  const isMissing = kind === 'namespace-not-found' || kind === 'object-not-found';
  if (rule !== 'missing-dependency' || !isMissing || !name || wordedFor) return false;
  return (
    errorNames.length > 0 && errorNames.every(each => /^[\w.:-]+$/.test(each) && each !== name)
  );
}

function warnsOfMissingFile({ provider }: Suspect): boolean {
  const { warnsOfMissingFileFrom: major = Infinity } = signsOf(provider?.type);
  return provider !== undefined && parseInt(provider.version.value, 10) >= major;
}
