export { analyze, rootsTouchedBy } from './analyze';
export { changedRoots, rootsAffectedBy } from './changedRoots';
export type { RepositoryVersion } from './changedRoots';
export type { Analysis, AnalyzeOptions, ContextChoice, PlanInput } from './options';
export { contestsIn } from './report/comparisons';
export type { Contest } from './model';
export { contextNameFault } from './naming/contextNames';
export type {
  ChangeBase,
  CloudIdentity,
  ClusterSettings,
  OrganisationSettings,
  RuleLevel,
  RunnerPreset,
  RunnerSettings,
} from './settings/types';
export { snapshotOf } from './snapshot';
export type { ModuleRequest, RemoteModule, Snapshot } from './snapshot';
export { parseModuleSource } from './workspace/moduleSource';
export type { ModuleSource } from './workspace/moduleSource';
export { readableText } from './workspace/readableText';
export { decodeText } from './hcl/decodeText';
export { canLoadGrammar } from './hcl/hcl2json';
export { maxFileBytes } from './limits';
export { folderOf, foldersUpFrom, isWithin, joinPath } from './paths';
export { isTerraformFile, mayBeRead } from './fileKinds';
export { analyzerBuild, analyzerVersion } from './version';
export { maxPlanBytes } from './plans/maxPlanBytes';
export { PlanError } from './plans/PlanError';
export { enforceOnPlanFindings, planRules } from './plans/enforce';
export { parseOrganisationSettings } from './settings/organisation';
export { compareVersions, isVersion, satisfies } from './workspace/versionConstraints';
export { combinePatches } from './combinePatches';
export type { CombinedPatches } from './fixes/combine/applyInRounds';
export type { PatchedFile } from './fixes/combine/PatchedFiles';
export { applyPatch } from './fixes/applyPatch';
export { maskSource } from './redaction/snippet';
export { isValidSyntax, verify } from './verify';
export type { VerifyOptions } from './verify';
export { splitRoot } from './splitRoot';
export type { Split, SplitFile } from './splitRoot';
export { SplitRefusal } from './split/SplitRefusal';
