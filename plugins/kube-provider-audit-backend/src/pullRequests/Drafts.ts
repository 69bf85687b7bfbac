import type { Entity } from '@backstage/catalog-model';
import type { ScmIntegrationRegistry } from '@backstage/integration';
import type { Knex } from 'knex';
import { foldersUpFrom } from '@kube-provider-audit/analyzer';
import type { Change, ChangePreview } from '@kube-provider-audit/plugin-common';
import type { Finding } from '@kube-provider-audit/report';
import type { PreparedChange } from '../analysis/changeJob';
import type { CatalogSync } from '../catalog/CatalogSync';
import type { AuditConfig } from '../config';
import type { PullRequestStore } from '../database/PullRequestStore';
import { repositories } from '../database/tables';
import type { RepositoryRecord } from '../database/tables';
import { digest } from '../digest';
import type { FileChange } from '../gitHosts/GitHost';
import type { HiddenCode } from '../reports/HiddenCode';
import { readAudit } from '../reports/readAudit';
import type { ChangePreparer } from '../scan/ChangePreparer';
import { ChangeRefused, refuse } from './ChangeRefused';
import { findingsFor, jobFor } from './jobs';
import type { StateChecker } from './StateChecker';
import { whyUnavailable } from './unavailable';
import { bodyOf, branchOf, nameOf, titleOf } from './wording';

interface Dependencies {
  db: Knex;
  config: AuditConfig;
  integrations: ScmIntegrationRegistry;
  sync: CatalogSync;
  preparer: ChangePreparer;
  store: PullRequestStore;
  checker: StateChecker;
}

/** An entity that the caller may change, and what is hidden from that caller. */
export interface Subject {
  entity: Entity;
  hidden: HiddenCode;
}

/** All of a pull request. Only `preview` may be shown, since the files are not masked. */
export interface Draft {
  preview: ChangePreview;
  repository: RepositoryRecord;
  body: string;
  files: FileChange[];
  read?: FileChange[];
}

/** Turns what a user asks for into a pull request that has yet to be opened. */
export class Drafts {
  readonly #deps: Dependencies;

  constructor(deps: Dependencies) {
    this.#deps = deps;
  }

  async draft({ entity, hidden }: Subject, change: Change): Promise<Draft> {
    const { config, preparer } = this.#deps;
    const { ref, folders, repository, commit, findings: all } = await this.#scanOf(entity, hidden);
    const asked = findingsFor(change, all);
    const branch = branchOf(change, asked, ref, repository.ref);
    const underWay = await this.#underWay(asked, ref, branch);
    // Two pull requests with one patch would conflict, as where entities share a root.
    const findings = asked.filter(each => change.fingerprint || !underWay.has(each.fingerprint));
    if (findings.length === 0)
      throw new ChangeRefused('Each of these findings has an open pull request already.');
    const job = jobFor(change, findings, config.settings.lockedRules ?? []);
    const claimed = await hidden.folders(repository.slug);
    const prepared = await preparer
      .prepare(repository, commit, { ...job, claimed: [...claimed] })
      .catch(refuse);

    for (const slug of job.kind === 'split' ? prepared.moduleSlugs : []) {
      if ([...(await hidden.folders(slug)).values()].includes(true))
        throw new ChangeRefused(
          'This root calls a repository with an entity that you may not see.',
        );
    }
    if ('refusal' in prepared) throw new ChangeRefused(prepared.refusal);
    const notes = leftOut(prepared, findings, [...claimed.values()].includes(true));
    const mended =
      job.kind === 'split'
        ? findings
        : findings.filter(each => prepared.fingerprints.includes(each.fingerprint));
    if (prepared.files.length === 0 || mended.length === 0)
      throw new ChangeRefused(notes[0] ?? 'The scanned commit needs no such change. Scan again.');
    if (findings.length < asked.length)
      notes.push('The findings that have another open pull request are left out.');
    if (change.fingerprint && underWay.has(change.fingerprint))
      notes.push(`Pull request #${underWay.get(change.fingerprint)} is open for this finding too.`);
    if (
      job.kind === 'split' &&
      !folders.includes(foldersUpFrom(job.to).find(each => claimed.has(each)) ?? '')
    )
      notes.push(
        `\`${job.to}\` lies outside this entity's folders, so its findings will not show here.`,
      );

    const { files, read, steps } = prepared;
    const shown = {
      repository: repository.name,
      commit,
      branch,
      title: titleOf(change, mended, entity.metadata.name),
      files: files.map(({ path, diff }) => ({ path, diff })),
      fingerprints: mended.map(({ fingerprint }) => fingerprint),
      notes,
      steps,
    };
    // The id is not of the files, or it could confirm a guess at a masked value.
    const preview = { id: digest(shown), ...shown };
    return { preview, repository, files, read, body: bodyOf(change, mended, steps, commit) };
  }

  async #scanOf(entity: Entity, hidden: HiddenCode) {
    const { db, sync, integrations } = this.#deps;
    const stored = await sync.syncOne(entity);
    const id = stored?.repository_id;
    const repository = id && (await repositories(db).where({ id }).first());
    const unavailable = repository && whyUnavailable(integrations, repository);
    if (unavailable) throw new ChangeRefused(unavailable);
    const { report, commit } = stored ? (await readAudit(db, stored.ref, hidden)).audit : {};
    if (!stored || !repository || !report || !commit)
      throw new ChangeRefused('This entity has no scanned Terraform to change.');
    const folders: string[] = JSON.parse(stored.folders);
    return { ref: stored.ref, folders, repository, commit, findings: report.findings };
  }

  /** The open pull requests from other branches, by fingerprint. One that may have been closed does not count. */
  async #underWay(
    findings: readonly Finding[],
    entityRef: string,
    branch: string,
  ): Promise<Map<string, number>> {
    const { store, checker } = this.#deps;
    const asked = new Set(findings.map(({ fingerprint }) => fingerprint));
    const others = (await store.ofEntity(entityRef)).filter(
      each => asked.has(each.fingerprint) && each.branch !== branch,
    );
    const { records } = await checker.check(others, 0);
    const open = records.filter(({ state, unconfirmed }) => state === 'open' && !unconfirmed);
    return new Map(open.map(({ fingerprint, number }) => [fingerprint, number]));
  }
}

/** A reason can name another root, so it is withheld from a caller who may not see them all. */
function leftOut(
  { left }: PreparedChange,
  findings: readonly Finding[],
  hidesRoots: boolean,
): string[] {
  const byFingerprint = new Map(findings.map(each => [each.fingerprint, each]));
  return left.map(({ fingerprint, objector, reason = 'no patch is safe for it' }) => {
    const shown =
      hidesRoots && objector !== undefined
        ? 'its patch does not suit every root that shares the code'
        : reason;
    return `${nameOf(byFingerprint.get(fingerprint)!)} is not mended: ${shown}.`;
  });
}
