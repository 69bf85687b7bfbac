import type { Finding, Provider } from '../report';
import type { Run } from '../run';
import { causes } from './causes';
import { answerFromConnection, namesConnection } from './connectionAnswers';
import { likelihoodOf } from './likelihood';
import { agreementWithRun, inLoggedRun, providerInLoggedRun, wordingFor } from './loggedRun';
import { points } from './points';
import type { Suspect } from './suspects';
import { locate, suspectsIn } from './suspects';
import type { Symptom } from './symptom';

/** One thing in a report that can account for an error. @public */
export interface Explanation {
  symptom: Symptom;
  /**
   * `high`: the log's address or name leads to it. `medium`: it causes this error, and the log does
   * not say where. `low`: it is possible, but nothing points to it.
   */
  confidence: 'high' | 'medium' | 'low';
  /** Higher is likelier. Scores from different reports can be compared. */
  score: number;
  /** Plain text; names stand in backticks. */
  message: string;
  advice: string;
  /** Absent where the answer comes from the provider's connection alone. */
  finding?: Finding;
  provider?: Provider;
}

/**
 * Says what in one report explains the symptoms, the likeliest first. Each finding or provider is
 * given once, with the symptom that it fits best. It gives nothing for an error of another tool.
 *
 * @public
 */
export function explain(
  symptoms: readonly Symptom[],
  report: { providers: readonly Provider[]; findings: readonly Finding[]; runs?: readonly Run[] },
): Explanation[] {
  const suspects = suspectsIn(report.providers, report.findings, report.runs ?? []);
  const ranked = symptoms
    .flatMap(symptom => explainOne(symptom, suspects))
    .sort((a, b) => b.score - a.score);

  const best = new Map<Finding | Provider | undefined, Explanation>();
  for (const explanation of ranked) {
    const subject = explanation.finding ?? explanation.provider;
    if (!best.has(subject)) best.set(subject, explanation);
  }
  return [...best.values()];
}

function explainOne(symptom: Symptom, suspects: readonly Suspect[]): Explanation[] {
  const cause = causes[symptom.kind];
  const rules: readonly string[] = [
    ...cause.rules,
    ...(cause.ifListed ?? []),
    ...(cause.seldom ?? []),
  ];
  const fromFindings: Explanation[] = [];
  const fromConnections: Explanation[] = [];
  // What the log alone says for each root that has an answer, whatever that answer is worth.
  const evidenceFor = new Map<string, number>();
  const note = ({ root }: Suspect, worth: number) =>
    evidenceFor.set(root, Math.max(worth, evidenceFor.get(root) ?? -Infinity));

  for (const [suspect, located] of inLoggedRun(symptom, locate(symptom, suspects))) {
    const { finding, provider } = suspect;
    if (cause.incidental && located < points.addressWithoutModules) continue;
    const named = provider && namesConnection(symptom, provider.connection);
    if (named === false && located < points.address) continue;
    const evidence =
      located +
      agreementWithRun(symptom, suspect) +
      (named === false ? points.otherName : 0) +
      ((finding ?? provider)?.example ? points.example : 0);

    if (finding) {
      const rank = rules.indexOf(finding.rule);
      const most = rank < 0 ? undefined : likelihoodOf(symptom, finding, suspect);
      if (!most) continue;
      // Terraform does not configure a provider that nothing uses.
      const isIdle = provider && !isInUse(provider) && located <= 0;
      const trust = isIdle ? 'low' : most;
      const quoted = symptom.name !== undefined && finding.errorNames?.includes(symptom.name);
      const score =
        evidence +
        points.finding -
        rank +
        (named || quoted ? points.name : 0) +
        (trust === 'low' ? points.seldom : 0);
      note(suspect, evidence + (named || quoted ? points.name : 0));
      fromFindings.push({
        symptom,
        ...rated(score, trust),
        ...wordingFor(symptom, finding, suspect),
        finding,
        provider,
      });
    } else if (provider && (isInUse(provider) || located > 0)) {
      const message = answerFromConnection(
        symptom,
        providerInLoggedRun(symptom, provider, suspect),
      );
      if (!message) continue;
      const prone = cause.verdicts?.includes(provider.verdict);
      const score = evidence + (prone ? points.verdict : 0) + (named ? 2 * points.name : 0);
      const most = symptom.run?.fromCommand ? 'low' : 'high';
      note(suspect, evidence + (named ? points.name : 0));
      fromConnections.push({
        symptom,
        ...rated(score, most),
        message,
        advice: cause.advice,
        provider,
      });
    }
  }

  const explained = new Set(fromFindings.map(({ provider }) => provider));
  const toBeat = fromFindings.reduce((top, { score }) => Math.max(top, score), -Infinity);
  return withOneCause(evidenceFor, [
    ...fromFindings,
    ...fromConnections.filter(({ provider, score }) => !explained.has(provider) && score > toBeat),
  ]);
}

function isInUse({ users, mayBeUsedBy }: Provider): boolean {
  return users > 0 || mayBeUsedBy !== undefined;
}

/** An error has one cause, so an answer is certain only if the log puts its root ahead of every other. */
function withOneCause(
  evidenceFor: ReadonlyMap<string, number>,
  answers: Explanation[],
): Explanation[] {
  const [first] = answers.sort((a, b) => b.score - a.score);
  const own = (first?.finding ?? first?.provider)?.root ?? '';
  const isTied = [...evidenceFor].some(
    ([root, worth]) => root !== own && worth >= evidenceFor.get(own)!,
  );
  return answers.map(answer =>
    answer.confidence === 'high' && (isTied || answer.score < first.score)
      ? { ...answer, confidence: 'medium' }
      : answer,
  );
}

function rated(
  score: number,
  most: Explanation['confidence'],
): Pick<Explanation, 'score' | 'confidence'> {
  if (most === 'low' || score < points.verdict) return { score, confidence: 'low' };
  return { score, confidence: score >= points.finding + points.sameRoot ? most : 'medium' };
}
