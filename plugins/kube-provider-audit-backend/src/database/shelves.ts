import { randomUUID } from 'node:crypto';
import type { Knex } from 'knex';
import { timestamp } from '../units';
import { takeHistory, restoreHistory } from './carryHistory';
import { among, insertAll } from './sql';
import type { EntityRecord } from './tables';

/** Puts away the history of entities that are no longer audited. No route reads it there. */
export async function shelve(trx: Knex, leaving: EntityRecord[]): Promise<void> {
  for (const taken of await takeHistory(trx, leaving)) {
    const id = randomUUID();
    await trx('shelves').insert({ id, shelved_at: timestamp(), body: JSON.stringify(taken) });
    const refs = Object.keys(taken.holders).map(ref => ({ ref, shelf_id: id }));
    await insertAll(trx, 'shelved_entities', refs, 'ref');
  }
}

/** Gives entities that are audited again the history that they had. */
export async function unshelve(trx: Knex, arriving: EntityRecord[]): Promise<void> {
  if (arriving.length === 0) return;
  const shelved = () =>
    trx('shelved_entities').where(
      among(
        trx,
        'ref',
        arriving.map(({ ref }) => ref),
      ),
    );
  const rows: { ref: string; shelf_id: string }[] = await shelved();
  if (rows.length === 0) return;
  for (const [id, own] of Map.groupBy(rows, row => row.shelf_id)) {
    const { body } = await trx('shelves').where({ id }).first('body');
    const refs = new Set(own.map(({ ref }) => ref));
    await restoreHistory(
      trx,
      JSON.parse(body),
      arriving.filter(({ ref }) => refs.has(ref)),
    );
  }
  await shelved().delete();
}

export async function expireShelves(db: Knex, before: string): Promise<void> {
  await db('shelves')
    .where('shelved_at', '<', before)
    .orWhereNotExists(db('shelved_entities').where('shelf_id', db.ref('shelves.id')))
    .delete();
}
