import { AddressedEdge, type SqlAccess } from '@crg/core';
import { type Given, parameter, statement } from '@crg/sql';
import { type Insertable, type InsertObject, sql } from 'kysely';
import { db, FOUND_ELSEWHERE, type Tables } from './schema.js';

type Row<Table extends keyof Tables> = Given<Insertable<Tables[Table]>>;
type ByKey = Given<{ key: string }>;
type ByFile = Given<{ file: number }>;

/** The addresses from `start` up to, but without, `end`. */
export interface Range {
  start: number;
  end: number;
}

/** How many rows a statement may insert. Running one costs as much as inserting several rows. */
const BATCH_SIZES = [64, 8, 1];
const FILES_PER_PAGE = 2048;

/** Inserts any number of rows, and skips those that are there. */
function inserter<Table extends keyof Tables>(table: Table, columns: (keyof Tables[Table])[]) {
  type Batch = { rows: readonly Tables[Table][]; start: number };
  const rowAt = (_: unknown, offset: number) =>
    Object.fromEntries(
      columns.map((column) => [column, parameter(({ rows, start }: Batch) => rows[start + offset][column])]),
    ) as InsertObject<Tables, Table>;
  const batches = BATCH_SIZES.map((length) => ({
    length,
    insert: statement<Batch>(() => db.insertInto(table).orIgnore().values(Array.from({ length }, rowAt))),
  }));
  return (store: SqlAccess, rows: Batch['rows']): void => {
    let start = 0;
    for (const { length, insert } of batches)
      for (; start + length <= rows.length; start += length) insert(store, { rows, start });
  };
}

const numbersPerFile = (table: 'file_edges' | 'file_links' | 'file_lookups') => ({
  get: statement(({ file }: ByFile) => db.selectFrom(table).select('data').where('file', '=', file)),
  /** Many rows as one, since each blob that reaches JavaScript costs an allocation. The lists are JSON. */
  page: statement(({ after }: Given<{ after: number }>) =>
    db
      .selectFrom(
        db
          .selectFrom(table)
          .selectAll()
          .where('file', '>', after)
          .orderBy('file')
          .limit(sql.lit(FILES_PER_PAGE))
          .as('page'),
      )
      .select(({ fn, cast }) => [
        fn<string>('json_group_array', ['file']).as('files'),
        fn<string>('json_group_array', [fn('length', ['data'])]).as('sizes'),
        cast<Uint8Array | null>(fn('group_concat', ['data', sql.lit('')]), 'blob').as('bytes'),
      ]),
  ),
  put: statement(({ file, data }: Row<typeof table>) => db.replaceInto(table).values({ file, data })),
});

const deleteByFile = (table: `file_${'nodes' | 'edges' | 'links' | 'lookups'}` | 'providers') =>
  statement(({ file }: ByFile) => db.deleteFrom(table).where('file', '=', file));

const nodeSet = (table: 'tests' | 'undispatched') => ({
  add: inserter(table, ['node']),
  deleteRange: statement(({ start, end }: Given<Range>) =>
    db.deleteFrom(table).where('node', '>=', start).where('node', '<', end),
  ),
});

const oldSpares = ({ keep }: Given<{ keep: number }>) =>
  db.selectFrom('spares').select('key').orderBy('age', 'desc').limit(sql.lit(-1)).offset(keep);

/** The edges with this end in the range, as one list of numbers in the layout of `AddressedEdge`. */
function edgeList(side: 'source' | 'target', { start, end }: Given<Range>) {
  const columns: (keyof Tables['edges'])[] = [];
  columns[AddressedEdge.type] = 'type';
  columns[AddressedEdge.source] = 'source';
  columns[AddressedEdge.target] = 'target';
  columns[AddressedEdge.foundIn] = 'file';
  columns[AddressedEdge.line] = 'line';
  return db
    .selectFrom('edges')
    .select(({ fn }) => fn<string | null>('group_concat', [fn('concat_ws', [sql.lit(','), ...columns])]).as('list'))
    .where(side, '>=', start)
    .where(side, '<', end);
}

export const queries = {
  value: statement(({ key }: ByKey) => db.selectFrom('meta').select('value').where('key', '=', key)),
  setValue: statement(({ key, value }: Row<'meta'>) => db.replaceInto('meta').values({ key, value })),

  fileRecords: statement(() =>
    db.selectFrom('files').select(({ fn }) => fn<string | null>('group_concat', ['record']).as('list')),
  ),
  putFile: statement(({ id, record }: Row<'files'>) => db.replaceInto('files').values({ id, record })),
  deleteFile: statement(({ file }: ByFile) => db.deleteFrom('files').where('id', '=', file)),

  contentData: statement(({ key }: ByKey) => db.selectFrom('contents').select('data').where('key', '=', key)),
  contentNote: statement(({ key }: ByKey) => db.selectFrom('contents').select('note').where('key', '=', key)),
  putContent: statement(({ key, note, data }: Row<'contents'>) =>
    db.insertInto('contents').orIgnore().values({ key, note, data }),
  ),
  addSpare: statement(({ key }: ByKey) => db.replaceInto('spares').values({ key })),
  removeSpare: statement(({ key }: ByKey) => db.deleteFrom('spares').where('key', '=', key)),
  trimContents: statement((given: Given<{ keep: number }>) =>
    db.deleteFrom('contents').where('key', 'in', oldSpares(given)),
  ),
  trimSpares: statement((given: Given<{ keep: number }>) =>
    db.deleteFrom('spares').where('key', 'in', oldSpares(given)),
  ),

  providers: statement(({ key }: ByKey) => db.selectFrom('providers').select('file').where('key', '=', key)),
  addProviders: inserter('providers', ['key', 'file']),
  deleteProviders: deleteByFile('providers'),

  edgeTypes: statement(() => db.selectFrom('edge_types').select('type').orderBy('id')),
  addEdgeType: statement(({ id, type }: Row<'edge_types'>) => db.insertInto('edge_types').values({ id, type })),
  addEdges: inserter('edges', ['target', 'source', 'type', 'file', 'line', 'overrides']),
  deleteEdge: statement(({ target, source, type, file, line }: Row<'edges'>) =>
    db.deleteFrom('edges').where((eb) => eb.and({ target, source, type, file, line })),
  ),
  edgesAt: {
    target: statement((range: Given<Range>) => edgeList('target', range)),
    source: statement((range: Given<Range>) => edgeList('source', range).where(FOUND_ELSEWHERE)),
  },

  nodes: {
    get: statement(({ file }: ByFile) => db.selectFrom('file_nodes').select('data').where('file', '=', file)),
    put: statement(({ file, data }: Row<'file_nodes'>) => db.replaceInto('file_nodes').values({ file, data })),
  },
  edges: numbersPerFile('file_edges'),
  links: numbersPerFile('file_links'),
  lookups: numbersPerFile('file_lookups'),
  deleteParts: (['file_nodes', 'file_edges', 'file_links', 'file_lookups'] as const).map(deleteByFile),
  tests: nodeSet('tests'),
  undispatched: nodeSet('undispatched'),
};
