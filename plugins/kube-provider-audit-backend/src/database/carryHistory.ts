import type { Knex } from 'knex';
import { foldersUpFrom } from '@kube-provider-audit/analyzer';
import { urgencies } from '../urgency';
import { claimantsOf } from './claimants';
import { Ownership } from './Ownership';
import { requested } from './RepositoryStore';
import { deleteHistories, movedPath, movedTo, readHistories, writeHistories } from './RootHistory';
import type { RootHistory } from './RootHistory';
import { among, batches, insertAll } from './sql';
import { moduleUses, readOutline, repositories, roots } from './tables';
import type { EntityRecord, ModuleUseRecord, Outline, RepositoryRecord } from './tables';

/** What some entities had in one repository: its last good report, its history and its plans. */
export interface TakenHistory {
  repository: RepositoryRecord;
  outline: Outline;
  modules: ModuleUseRecord[];
  roots: RootHistory[];
  /** By entity: the folders that it named, and the paths of its roots. */
  holders: Record<string, { folders: string[]; paths: string[] }>;
}

/** One for each repository of the entities. Call it before that is shared out again. */
export async function takeHistory(trx: Knex, leaving: EntityRecord[]): Promise<TakenHistory[]> {
  if (leaving.length === 0) return [];
  const held = await roots(trx)
    .join('holders', 'holders.root_id', 'roots.id')
    .where(
      among(
        trx,
        'holders.entity_ref',
        leaving.map(({ ref }) => ref),
      ),
    )
    .select('roots.*', { holder: 'holders.entity_ref' });
  const folders = new Map(leaving.map(entity => [entity.ref, JSON.parse(entity.folders)]));
  const all: TakenHistory[] = [];
  for (const [id, rows] of Map.groupBy(held, row => row.repository_id)) {
    const repository = await repositories(trx).where({ id }).first();
    const outline = await readOutline(trx, id);
    if (!repository || !outline) continue;
    const own = new Map(rows.map(({ holder: _, ...root }) => [root.path, root]));
    const holders = [...Map.groupBy(rows, row => row.holder)].map(([ref, its]) => [
      ref,
      { folders: folders.get(ref), paths: its.map(({ path }) => path) },
    ]);
    all.push({
      repository,
      outline: withRoots(undefined, outline, new Map([...own.keys()].map(path => [path, path]))),
      modules: await moduleUses(trx).where({ repository_id: id }),
      roots: await readHistories(trx, [...own.values()]),
      holders: Object.fromEntries(holders),
    });
  }
  return all;
}

/** Takes the entities' own roots to where they now point. Call it before that row is shared out again. */
export async function restoreHistory(
  trx: Knex,
  taken: TakenHistory,
  arriving: EntityRecord[],
): Promise<void> {
  const owners = arriving.filter(({ ref }) => Object.hasOwn(taken.holders, ref));
  for (const [id, alike] of Map.groupBy(owners, entity => entity.repository_id ?? '')) {
    const home = await repositories(trx).where({ id }).first();
    if (home) await restoreIn(trx, taken, home, alike);
  }
}

async function restoreIn(
  trx: Knex,
  taken: TakenHistory,
  home: RepositoryRecord,
  arriving: EntityRecord[],
): Promise<void> {
  const stored = await roots(trx).where({ repository_id: home.id });
  const there = new Map(stored.map(root => [root.path, root]));
  const ownership = new Ownership(home.id, await claimantsOf(trx, home));
  const isSameRow = taken.repository.id === home.id;
  const histories = new Map(taken.roots.map(history => [history.root.path, history]));
  const carried = new Map<string, RootHistory>();
  const left: RootHistory[] = [];
  for (const entity of arriving) {
    const { folders, paths } = taken.holders[entity.ref];
    for (const path of paths.filter(each => !carried.has(each))) {
      const isHeld = ownership.isHeldBy(path, entity.ref);
      const stays = isHeld && (isSameRow || home.scanned_at === null || there.has(path));
      // A root that never left this row has lived on. If it is still in the code, a scan follows it.
      const twin = isSameRow ? there.get(path) : undefined;
      if (twin && (stays || !twin.removed)) continue;
      const target = stays ? path : inNewFolder(path, folders, entity);
      const found = ownership.isHeldBy(target, entity.ref) ? target : isHeld && path;
      if (!found) continue;
      const [history] = twin ? await readHistories(trx, [twin]) : [histories.get(path)!];
      if (twin) left.push(history);
      const moved = movedTo(history, found);
      const plans = moved.plans.map(plan => ({ ...plan, spelling_id: entity.spelling_id }));
      carried.set(path, { ...moved, plans });
    }
  }
  if (carried.size === 0) return;

  await deleteHistories(trx, left);
  const distinct = new Map([...carried.values()].map(history => [history.root.path, history]));
  await writeHistories(trx, [...distinct.values()], home.id);
  const added = [...carried].flatMap(([path, { root }]): [string, string][] =>
    there.has(root.path) ? [] : [[path, root.path]],
  );
  const outline = withRoots(await readOutline(trx, home.id), taken.outline, new Map(added));
  const outlineRow = { repository_id: home.id, body: JSON.stringify(outline) };
  await insertAll(trx, 'outlines', [outlineRow], 'repository_id');
  for (const uses of batches(taken.modules)) {
    await moduleUses(trx)
      .insert(uses.map(use => ({ ...use, repository_id: home.id })))
      .onConflict(['repository_id', 'url'])
      .ignore();
  }
  await rescan(trx, home, taken.repository);
}

function inNewFolder(path: string, folders: string[], entity: EntityRecord): string {
  const now: string[] = JSON.parse(entity.folders);
  const old = foldersUpFrom(path).find(folder => folders.includes(folder)) ?? '.';
  if (now.includes(old)) return path;
  const index = folders.filter(folder => !now.includes(folder)).indexOf(old);
  const renamed = now.filter(folder => !folders.includes(folder))[index];
  return renamed === undefined ? path : movedPath(path, old, renamed);
}

async function rescan(trx: Knex, home: RepositoryRecord, old: RepositoryRecord): Promise<void> {
  const { scanned_at: scannedAt, commit, source_url: sourceUrl, line_url: lineUrl } = old;
  const lastScan = { scanned_at: scannedAt, commit, source_url: sourceUrl, line_url: lineUrl };
  await repositories(trx)
    .where({ id: home.id })
    .update({
      ...(home.scanned_at === null && lastScan),
      ...requested(trx, urgencies.firstScan),
      // A scan that is under way knows nothing of these rows, and so may not store its result.
      attempt: home.attempt + 1,
      started_at: null,
      etag: null,
      settings_hash: null,
      has_terraform: true,
      unchecked_text: Boolean(old.unchecked_text || home.unchecked_text),
    });
}

/** `paths` has the roots to take from the other outline, each with its new path. */
function withRoots(own: Outline | undefined, other: Outline, paths: Map<string, string>): Outline {
  const both = <Item>(
    list: (outline: Outline) => Item[] | undefined,
    rootOf: (item: Item) => string | undefined,
    at: (path: string, item: Item) => Item,
  ) => [
    ...((own && list(own)) ?? []),
    ...(list(other) ?? []).flatMap(item => {
      const path = paths.get(rootOf(item) ?? '');
      return path === undefined ? [] : [at(path, item)];
    }),
  ];
  const folders = (list: (outline: Outline) => string[] | undefined) => both(list, String, String);
  const ofRoots = <Item extends { root?: string }>(
    list: (outline: Outline) => Item[] | undefined,
  ) =>
    both(
      list,
      item => item.root,
      (root, item) => ({ ...item, root }),
    );
  return {
    roots: both(
      each => each.roots,
      root => root.path,
      (path, root) => ({ ...root, path }),
    ),
    rootPaths: folders(each => each.rootPaths),
    incompleteRoots: folders(each => each.incompleteRoots),
    terraformFolders: folders(each => each.terraformFolders),
    diagnostics: ofRoots(each => each.diagnostics),
    unread: ofRoots(each => each.unread),
    rootOwners: ofRoots(each => each.rootOwners),
    modules: own?.modules ?? other.modules,
    moduleLineUrls: { ...other.moduleLineUrls, ...own?.moduleLineUrls },
  };
}
