import type { Model } from '../model';
import type { PlanFacts } from '../plans/facts';
import { accessNotAwaited } from './accessNotAwaited';
import { aksEmptyCredentials } from './aksEmptyCredentials';
import { ambientConnection } from './ambientConnection';
import { brokenRelease } from './brokenRelease';
import { certificateEncoding } from './certificateEncoding';
import { clusterChanged } from './clusterChanged';
import { clusterInputDeferred } from './clusterInputDeferred';
import { clusterReplacement } from './clusterReplacement';
import { conflictingAuth } from './conflictingAuth';
import { contestedObject } from './contestedObject';
import { crdBeforePlan } from './crdBeforePlan';
import { defaultKubeconfig } from './defaultKubeconfig';
import { deferredDataSource } from './deferredDataSource';
import { emptyHost } from './emptyHost';
import { execApiVersion } from './execApiVersion';
import { execCommandMissing } from './execCommandMissing';
import { execIdentityMismatch } from './execIdentityMismatch';
import { execInteractiveLogin } from './execInteractiveLogin';
import { execNoCredential } from './execNoCredential';
import { execShellSyntax } from './execShellSyntax';
import { expiringToken } from './expiringToken';
import { generatedKubeconfig } from './generatedKubeconfig';
import { hardcodedCredential } from './hardcodedCredential';
import { insecureTls } from './insecureTls';
import { manifestBeforeCluster } from './manifestBeforeCluster';
import { missingDependency } from './missingDependency';
import { mixedConnection } from './mixedConnection';
import { noClusterAccess } from './noClusterAccess';
import { phantomRecreate } from './phantomRecreate';
import { prematureLookup } from './prematureLookup';
import { privateEndpoint } from './privateEndpoint';
import { protectedCluster } from './protectedCluster';
import { providerInModule } from './providerInModule';
import { provisionerDefaultKubeconfig } from './provisionerDefaultKubeconfig';
import type { Draft, Rule, RulePatch } from './rule';
import { secretOnCommandLine } from './secretOnCommandLine';
import { stateInOwnCluster } from './stateInOwnCluster';
import { unknownConnection } from './unknownConnection';
import { unsupportedArgument } from './unsupportedArgument';
import { unusableCredential } from './unusableCredential';
import { wrongCredentialSource } from './wrongCredentialSource';
import type { RuleId, Severity, When } from '@kube-provider-audit/report';

/** Every rule that reads the model. `stale-waiver` comes from the waivers, once all findings are known. */
export const rules: readonly Rule[] = [
  defaultKubeconfig,
  ambientConnection,
  emptyHost,
  mixedConnection,
  unknownConnection,
  generatedKubeconfig,
  provisionerDefaultKubeconfig,
  deferredDataSource,
  prematureLookup,
  manifestBeforeCluster,
  crdBeforePlan,
  clusterReplacement,
  clusterInputDeferred,
  phantomRecreate,
  aksEmptyCredentials,
  wrongCredentialSource,
  unusableCredential,
  execNoCredential,
  noClusterAccess,
  accessNotAwaited,
  privateEndpoint,
  execShellSyntax,
  execApiVersion,
  execCommandMissing,
  execInteractiveLogin,
  execIdentityMismatch,
  secretOnCommandLine,
  expiringToken,
  hardcodedCredential,
  insecureTls,
  certificateEncoding,
  conflictingAuth,
  unsupportedArgument,
  brokenRelease,
  providerInModule,
  missingDependency,
  clusterChanged,
  protectedCluster,
  contestedObject,
  stateInOwnCluster,
];

/** These read `model.comparison`, and so find nothing until all roots are judged. */
export const comparingRules: readonly string[] = [clusterChanged.id, contestedObject.id];

/** A draft with its rule, and the rule's defaults. */
export interface RuleDraft extends Draft {
  readonly rule: RuleId;
  readonly severity: Severity;
  readonly when: When;
}

const patches = new Map(rules.map(({ id, patch }) => [id, patch]));

export function patchOf(id: RuleId): RulePatch | undefined {
  return patches.get(id);
}

/** A Terraform stack plans each component alone, and puts off what it cannot plan yet. */
const avoidedByStacks = [
  deferredDataSource,
  prematureLookup,
  manifestBeforeCluster,
  crdBeforePlan,
  clusterInputDeferred,
];

const rulesForStacks = rules.filter(rule => !avoidedByStacks.includes(rule));

export function checkAll(model: Model, plan?: PlanFacts): RuleDraft[] {
  const drafts: RuleDraft[] = [];
  for (const { id, severity, when, check } of model.graph.root.isStack ? rulesForStacks : rules) {
    for (const draft of check(model, plan)) {
      drafts.push({
        ...draft,
        rule: id,
        severity: draft.severity ?? severity,
        when: draft.when ?? when,
      });
    }
  }
  return drafts;
}
