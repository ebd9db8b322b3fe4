import { Kysely, SqliteDialect, sql, type Compilable, type RawBuilder, type SqliteDatabase } from 'kysely';
import { FOUND_ELSEWHERE, type Tables } from './schema.js';

/** Kysely only writes the statements: a graph loads on demand, so they must run synchronously. */
const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database: undefined as unknown as SqliteDatabase }) });

/** A parameter, bound when the statement runs. */
const P: RawBuilder<never> = sql.raw('?');

/** How many rows a statement may insert. Running one costs as much as inserting several rows. */
export const BATCH_SIZES = [64, 8, 1];
const EDGE_ROW = { target: P, source: P, type: P, file: P, line: P, overrides: P };
const EDGE_LIST = sql<string>`group_concat(concat_ws(',', type, source, target, file, line))`.as('list');

/** Compiles on first use, since a question needs few of them. */
function query(build: () => Compilable): () => string {
  let text: string | undefined;
  return () => (text ??= build().compile().sql);
}

export interface Insert {
  columns: number;
  /** For each of `BATCH_SIZES`. */
  statements: (() => string)[];
}

const insert = (
  table: 'edges' | 'tests' | 'undispatched' | 'providers',
  row: Record<string, RawBuilder<never>>,
): Insert => ({
  columns: Object.keys(row).length,
  statements: BATCH_SIZES.map((size) => query(() => db.insertInto(table).orIgnore().values(Array(size).fill(row)))),
});

const perFile = (table: 'file_nodes' | 'file_edges' | 'file_links' | 'file_lookups') => ({
  get: query(() => db.selectFrom(table).select('data').where('file', '=', P)),
  /** Many rows as one, since each blob that reaches JavaScript costs an allocation. */
  page: query(() =>
    db
      .selectFrom(
        db.selectFrom(table).selectAll().where('file', '>', P).orderBy('file').limit(sql.lit(2048)).as('page'),
      )
      .select([
        sql`group_concat(file || ',' || length(data))`.as('sizes'),
        sql`CAST(group_concat(data, '') AS BLOB)`.as('bytes'),
      ]),
  ),
  put: query(() => db.replaceInto(table).values({ file: P, data: P })),
  delete: query(() => db.deleteFrom(table).where('file', '=', P)),
});

const nodeSet = (table: 'tests' | 'undispatched') => ({
  add: insert(table, { node: P }),
  deleteRange: query(() => db.deleteFrom(table).where('node', '>=', P).where('node', '<', P)),
});

const oldSpares = () => db.selectFrom('spares').select('key').orderBy('age', 'desc').limit(sql.lit(-1)).offset(P);

export const queries = {
  value: query(() => db.selectFrom('meta').select('value').where('key', '=', P)),
  setValue: query(() => db.replaceInto('meta').values({ key: P, value: P })),
  fileRecords: query(() => db.selectFrom('files').select(sql<string>`group_concat(record)`.as('list'))),
  putFile: query(() => db.replaceInto('files').values({ id: P, record: P })),
  deleteFile: query(() => db.deleteFrom('files').where('id', '=', P)),
  contentData: query(() => db.selectFrom('contents').select('data').where('key', '=', P)),
  contentNote: query(() => db.selectFrom('contents').select('note').where('key', '=', P)),
  putContent: query(() => db.insertInto('contents').orIgnore().values({ key: P, note: P, data: P })),
  addSpare: query(() => db.replaceInto('spares').values({ key: P })),
  removeSpare: query(() => db.deleteFrom('spares').where('key', '=', P)),
  trimContents: query(() => db.deleteFrom('contents').where('key', 'in', oldSpares())),
  trimSpares: query(() => db.deleteFrom('spares').where('key', 'in', oldSpares())),
  providers: query(() => db.selectFrom('providers').select('file').where('key', '=', P)),
  addProviders: insert('providers', { key: P, file: P }),
  deleteProviders: query(() => db.deleteFrom('providers').where('file', '=', P)),
  edgeTypes: query(() => db.selectFrom('edge_types').select('type').orderBy('id')),
  addEdgeType: query(() => db.insertInto('edge_types').values({ id: P, type: P })),
  addEdges: insert('edges', EDGE_ROW),
  deleteEdge: query(() =>
    db
      .deleteFrom('edges')
      .where('target', '=', P)
      .where('source', '=', P)
      .where('type', '=', P)
      .where('file', '=', P)
      .where('line', '=', P),
  ),
  edgesAt: {
    target: query(() => db.selectFrom('edges').select(EDGE_LIST).where('target', '>=', P).where('target', '<', P)),
    source: query(() =>
      db
        .selectFrom('edges')
        .select(EDGE_LIST)
        .where('source', '>=', P)
        .where('source', '<', P)
        .where(sql.raw<boolean>(FOUND_ELSEWHERE)),
    ),
  },
  nodes: perFile('file_nodes'),
  edges: perFile('file_edges'),
  links: perFile('file_links'),
  lookups: perFile('file_lookups'),
  tests: nodeSet('tests'),
  undispatched: nodeSet('undispatched'),
};
