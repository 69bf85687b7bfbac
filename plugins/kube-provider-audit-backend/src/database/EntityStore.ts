import type { Knex } from 'knex';
import type { Repository } from '../sources/Repository';
import { urgencies } from '../urgency';
import { timestamp } from '../units';
import { attribute } from './attribute';
import { takeHistory, restoreHistory } from './carryHistory';
import { slugsClaimedFrom } from './claimants';
import { placeSpellings } from './placeSpellings';
import { recount } from './PlanStore';
import { requested } from './RepositoryStore';
import type { Claim } from './RepositoryStore';
import { shelve, unshelve } from './shelves';
import { among, batches, countOf, exclusively, insertAll } from './sql';
import { stampMap } from './storeRuns';
import { aliases, entities, plans, readOutline, repositories } from './tables';
import type { AliasRecord, EntityRecord } from './tables';

/** What the catalog says of one entity, and where its code lies. */
export interface Target {
  entity: Omit<EntityRecord, 'repository_id' | 'coverage' | 'diagnostics' | 'has_history'>;
  /** Absent unless it is to be scanned. */
  repository?: Repository;
}

const unscanned = { coverage: 'pending', diagnostics: 0 } as const;

/** Our copy of the catalog. A change of owner or folder moves the stored findings, with no rescan. */
export class EntityStore {
  readonly #db: Knex;

  constructor(db: Knex) {
    this.#db = db;
  }

  async count(): Promise<number> {
    return countOf(entities(this.#db));
  }

  async signatures(): Promise<Map<string, string>> {
    const rows = await entities(this.#db).select('ref', 'signature');
    return new Map(rows.map(({ ref, signature }) => [ref, signature]));
  }

  async get(ref: string): Promise<EntityRecord | undefined> {
    return entities(this.#db).where({ ref }).first();
  }

  /**
   * An entity may have come in one commit with its Terraform, so its repository is checked, unless
   * that was asked for after `listedAt`, when the catalog was read.
   */
  async save(targets: Target[], listedAt = timestamp()): Promise<void> {
    for (const batch of batches(targets)) {
      const refs = batch.map(({ entity }) => entity.ref);
      const joining = batch.flatMap(({ entity }) => entity.slug ?? []);
      await this.#change(refs, joining, async trx => {
        const spellings = batch.flatMap(({ repository }) => repository ?? []);
        const homes = await placeSpellings(trx, spellings, urgencies.firstScan);
        const audited = await entities(trx).whereIn('ref', refs).whereNull('reason');
        const before = new Map(audited.map(row => [row.ref, row]));
        const rows = batch.map(({ entity }) => rowOf(entity, homes, before.get(entity.ref)));
        await repositories(trx)
          .where(among(trx, 'id', newlyClaimed(rows, before)))
          .where('due_at', '<', listedAt)
          .update(requested(trx, urgencies.firstScan));
        await insertAll(trx, 'entities', rows, 'ref');

        await carryHistory(trx, rows, before);
      });
    }
  }

  async remove(refs: string[]): Promise<void> {
    for (const batch of batches(refs)) {
      await this.#change(batch, [], async trx => {
        const leaving = () => entities(trx).whereIn('ref', batch);
        await shelve(trx, (await leaving()).filter(wasScanned));
        await leaving().delete();
      });
    }
  }

  /** Records what a scan found of its row's aliases. A refuted one leaves, with its entities and plans. */
  async settle(claim: Claim, confirmed: AliasRecord[], refuted: AliasRecord[]): Promise<void> {
    const urgency = claim.urgency < urgencies.firstScan ? claim.urgency : urgencies.firstScan;
    await this.#change([], [claim.slug], async trx => {
      const stored = ({ id }: AliasRecord) => aliases(trx).where({ id, repository_id: claim.id });
      for (const alias of confirmed)
        await stored(alias).update({ confirmed: true, ruled_out: '[]' });
      for (const alias of refuted) {
        if ((await stored(alias).delete()) === 0) continue;
        const ruledOut = [...JSON.parse(alias.ruled_out), claim.id];
        const home =
          (await placeSpellings(trx, [alias], urgency, ruledOut)).get(alias.id) ?? alias.id;
        const own = { repository_id: claim.id, spelling_id: alias.id };
        const leaving = await entities(trx).where(own);
        await entities(trx)
          .where(own)
          .update({ repository_id: home, ...unscanned });
        await plans(trx).where(own).update({ repository_id: home });
        const owners = leaving.filter(row => alias.confirmed || row.has_history);
        const arriving = owners.map(row => ({ ...row, repository_id: home }));
        for (const taken of await takeHistory(trx, owners))
          await restoreHistory(trx, taken, arriving);
      }
      await recount(trx, claim.id);
    });
  }

  /** Changes entities, and with them every branch of the repositories that they leave and join. */
  async #change(
    refs: string[],
    joining: string[],
    write: (trx: Knex) => Promise<unknown>,
  ): Promise<void> {
    await exclusively(this.#db, 'repositories', async trx => {
      const before = await entities(trx).whereIn('ref', refs).select('slug');
      const slugs = [...joining, ...before.flatMap(row => row.slug ?? [])];
      const ofSlugs = among(trx, 'slug', slugs.flatMap(slugsClaimedFrom));
      const affected = () => repositories(trx).where(ofSlugs);
      // The lock keeps a scan from storing its result between the two steps.
      await affected().forUpdate().select('id');
      await write(trx);

      const audited = (repositoryId: string) =>
        entities(trx).where('repository_id', trx.ref(repositoryId)).whereNull('reason');
      await affected().whereNotExists(audited('repositories.id')).delete();
      await aliases(trx)
        .where(ofSlugs)
        .whereNotExists(
          plans(trx)
            .where('repository_id', trx.ref('aliases.repository_id'))
            .where('spelling_id', trx.ref('aliases.id')),
        )
        .whereNotExists(
          audited('aliases.repository_id').where('spelling_id', trx.ref('aliases.id')),
        )
        .delete();
      for (const row of await affected().whereNotNull('scanned_at').select('id', 'slug')) {
        const outline = await readOutline(trx, row.id);
        const { incomplete } = await attribute(trx, row, outline, { rescanned: false });
        if (outline) await stampMap(trx, row.id);
        if (incomplete) {
          await repositories(trx)
            .where({ id: row.id })
            .update({ ...requested(trx, urgencies.firstScan), etag: null });
        }
      }
    });
  }
}

/** The roots that a pending entity holds may be of another branch than its own. */
function wasScanned({ has_history: hasHistory, coverage }: EntityRecord): boolean {
  return Boolean(hasHistory) || coverage !== 'pending';
}

/** History follows an entity to its new place, and waits for one that is no longer audited. */
async function carryHistory(
  trx: Knex,
  rows: EntityRecord[],
  audited: Map<string, EntityRecord>,
): Promise<void> {
  const formerly = (some: EntityRecord[]) =>
    some.flatMap(({ ref }) => audited.get(ref) ?? []).filter(wasScanned);
  const placeOf = (row?: EntityRecord) => `${row?.repository_id} ${row?.folders}`;
  const arriving = rows.filter(
    row => !row.reason && placeOf(row) !== placeOf(audited.get(row.ref)),
  );
  await shelve(trx, formerly(rows.filter(({ reason }) => reason)));
  for (const taken of await takeHistory(trx, formerly(arriving)))
    await restoreHistory(trx, taken, arriving);
  await unshelve(
    trx,
    arriving.filter(({ ref }) => !audited.has(ref)),
  );
}

function rowOf(
  entity: Target['entity'],
  homes: Map<string, string>,
  before?: EntityRecord,
): EntityRecord {
  const hasHistory = Boolean(before?.has_history) || before?.coverage === 'terraform';
  if (before && hasHistory && entity.reason === 'no-source') {
    // An address that leads nowhere may be a slip, which must not cost the entity its history.
    const { signature, owner, system, note } = entity;
    return { ...before, signature, owner, system, note, has_history: true };
  }
  return {
    ...entity,
    ...unscanned,
    has_history: hasHistory && !entity.reason,
    repository_id: (!entity.reason && homes.get(entity.spelling_id ?? '')) || entity.spelling_id,
  };
}

/** The repositories in which these entities are audited for folders that they were not before. */
function newlyClaimed(changed: EntityRecord[], audited: Map<string, EntityRecord>): string[] {
  return changed.flatMap(({ ref, reason, folders, repository_id: id }) => {
    const before = audited.get(ref);
    const same = before?.repository_id === id && before.folders === folders;
    return id && !reason && !same ? id : [];
  });
}
