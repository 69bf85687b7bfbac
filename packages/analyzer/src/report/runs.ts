import type { Run as ReportedRun } from '@kube-provider-audit/report';
import type { KeptState } from '../naming/stateNames';
import type { Run } from '../runs/Run';
import { digest } from './findings';
import type { RunFacts } from './runFacts';
import { isInRepository, locate } from './locations';

const maxEvidence = 20;

export function reportedRun(run: Run, facts: RunFacts, { state, partial }: KeptState): ReportedRun {
  const { root, name, workspaceName, source, jobs, evidence } = run;
  return {
    root: root.folder,
    ...(name !== undefined && { environment: name }),
    ...(workspaceName !== undefined && { workspace: workspaceName }),
    ...(source !== undefined && { source }),
    ...(jobs.length > 0 && { jobs: jobs.slice(0, maxEvidence) }),
    evidence: evidence.filter(isInRepository).slice(0, maxEvidence).map(locate),
    ...(state !== undefined && { state }),
    ...(partial !== undefined && { partialState: digest(partial) }),
    ...facts,
  };
}
