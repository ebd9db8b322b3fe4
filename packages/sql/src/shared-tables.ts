import type { SqlBool } from 'kysely';

/** All that an engine may read through `Store.sql`, as docs/index.md describes it. Nodes are addresses. */
export interface SharedTables {
  edges: { target: number; source: number; type: number; file: number; line: number; overrides: SqlBool };
  tests: { node: number };
  undispatched: { node: number };
}
