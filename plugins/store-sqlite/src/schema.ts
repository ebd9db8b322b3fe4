import { SLOTS_PER_FILE, type SqlAccess } from '@crg/core';
import { defineTable, type Schema, type SharedTables, sqlWriter } from '@crg/sql';
import { type Generated, sql, type SqlBool } from 'kysely';

export interface Tables extends SharedTables {
  meta: { key: string; value: string };
  files: { id: number; record: string };
  contents: { key: string; note: string; data: Uint8Array };
  spares: { age: Generated<number>; key: string };
  providers: { key: string; file: number };
  edge_types: { id: number; type: string };
  file_nodes: { file: number; data: string };
  file_edges: { file: number; data: Uint8Array };
  file_links: { file: number; data: Uint8Array };
  file_lookups: { file: number; data: Uint8Array };
}

export const db = sqlWriter<Tables>();

const SCHEMA: Schema<Tables> = {
  meta: { columns: { key: 'text', value: 'text' }, key: ['key'] },
  files: { columns: { id: 'integer', record: 'text' }, key: ['id'] },
  contents: { columns: { key: 'text', note: 'text', data: 'blob' }, key: ['key'] },
  spares: { columns: { age: 'integer', key: 'text' }, key: ['age'], unique: 'key' },
  providers: { columns: { key: 'text', file: 'integer' }, key: ['key', 'file'] },
  edge_types: { columns: { id: 'integer', type: 'text' }, key: ['id'] },
  file_nodes: { columns: { file: 'integer', data: 'text' }, key: ['file'] },
  file_edges: { columns: { file: 'integer', data: 'blob' }, key: ['file'] },
  file_links: { columns: { file: 'integer', data: 'blob' }, key: ['file'] },
  file_lookups: { columns: { file: 'integer', data: 'blob' }, key: ['file'] },
  edges: {
    columns: {
      target: 'integer',
      source: 'integer',
      type: 'integer',
      file: 'integer',
      line: 'integer',
      overrides: 'integer',
    },
    key: ['target', 'source', 'type', 'file', 'line'],
  },
  tests: { columns: { node: 'integer' }, key: ['node'] },
  undispatched: { columns: { node: 'integer' }, key: ['node'] },
};

const edge = (column: keyof Tables['edges']) => sql.ref<SqlBool>(column);

/**
 * True of an edge that was found outside its source's file. SQLite uses the partial index only for this very
 * expression.
 */
export const FOUND_ELSEWHERE = sql<SqlBool>`${edge('source')} / ${sql.lit(SLOTS_PER_FILE)} <> ${edge('file')}`;

const index = <Name extends keyof Tables>(name: string, table: Name, columns: (keyof Tables[Name] & string)[]) =>
  db.schema.createIndex(name).on(table).columns<string>(columns);

/** A store's file name changes with the code, so there are no migrations. */
export function createSchema(store: SqlAccess): void {
  const definitions = [
    ...Object.entries(SCHEMA).map(([name, table]) => defineTable(db.schema.createTable(name), table)),
    index('providers_by_file', 'providers', ['file']),
    index('edges_overriding', 'edges', ['source', 'overrides']).where(edge('overrides')),
    index('edges_found_elsewhere', 'edges', ['source']).where(FOUND_ELSEWHERE),
  ];
  for (const definition of definitions) store.run(definition.compile().sql);
}
