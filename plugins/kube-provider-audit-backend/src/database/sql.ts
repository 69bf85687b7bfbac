import { toError } from '@backstage/errors';
import type { Knex } from 'knex';

/** SQLite takes at most 500 rows in one insert. */
const rowsPerStatement = 200;

export function isPostgres(db: Knex): boolean {
  return db.client.dialect === 'postgresql';
}

/** `column in (values)`, as one binding, however many values there are. */
export function among(db: Knex, column: string, values: readonly string[]): Knex.Raw {
  return isPostgres(db)
    ? db.raw('?? in (select unnest(?::text[]))', [column, [...values]])
    : db.raw('?? in (select value from json_each(?))', [column, JSON.stringify(values)]);
}

/** Selects these rows by their ids. */
export function amongRows(db: Knex, rows: readonly { id: string }[]): Knex.Raw {
  return among(
    db,
    'id',
    rows.map(({ id }) => id),
  );
}

/** Whether a column, which must be in lower case, holds the text. */
export function contains(db: Knex, column: string | Knex.Raw, text: string): Knex.Raw {
  const pattern = `%${text.toLowerCase().replace(/[!%_]/g, '!$&')}%`;
  return db.raw("?? like ? escape '!'", [column, pattern]);
}

export function* batches<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let start = 0; start < items.length; start += rowsPerStatement) {
    yield items.slice(start, start + rowsPerStatement);
  }
}

/** With `key`, a row that exists is overwritten. */
export async function insertAll(
  db: Knex,
  table: string,
  rows: readonly object[],
  key?: string,
): Promise<void> {
  for (const batch of batches(rows)) {
    const insert = db(table).insert(batch);
    await (key ? insert.onConflict(key).merge() : insert);
  }
}

export async function countOf(query: Knex.QueryBuilder): Promise<number> {
  const [{ total }] = await query.count({ total: '*' });
  return Number(total);
}

/** Runs a transaction while no other of that name does. SQLite has one connection, so needs no lock. */
export function exclusively<Result>(
  db: Knex,
  name: string,
  work: (trx: Knex) => Promise<Result>,
): Promise<Result> {
  return db.transaction(async trx => {
    if (isPostgres(db)) {
      await trx.raw('select pg_advisory_xact_lock(hashtext(?))', [`kube-provider-audit ${name}`]);
    }
    return work(trx);
  });
}

/** Runs several reads on one state of the database. */
export function consistently<Result>(
  db: Knex,
  work: (trx: Knex) => Promise<Result>,
): Promise<Result> {
  return db.transaction(work, isPostgres(db) ? { isolationLevel: 'repeatable read' } : undefined);
}

/** PostgreSQL refuses a NUL in text. */
export function storable(text: string): string {
  return text.replaceAll('\0', '');
}

/** Knex puts the statement, with its values, before the cause. */
export function causeOf(error: unknown): string {
  const { message } = toError(error);
  const isStatement = /^\s*(select|insert|update|delete|with)\b/i.test(message);
  return isStatement ? message.slice(message.lastIndexOf(' - ') + 1).replace(/^- /, '') : message;
}
