import { SLOTS_PER_FILE } from '@crg/core';

export interface Tables {
  meta: { key: string; value: string };
  files: { id: number; record: string };
  contents: { key: string; note: string; data: Uint8Array };
  spares: { age: number | undefined; key: string };
  providers: { key: string; file: number };
  edge_types: { id: number; type: string };
  file_nodes: { file: number; data: string };
  file_edges: { file: number; data: Uint8Array };
  file_links: { file: number; data: Uint8Array };
  file_lookups: { file: number; data: Uint8Array };
  edges: { target: number; source: number; type: number; file: number; line: number; overrides: number };
  tests: { node: number };
  undispatched: { node: number };
}

/** True of an edge that was found outside its source's file. */
export const FOUND_ELSEWHERE = `source / ${SLOTS_PER_FILE} <> file`;

/** A store's file name changes with the code, so there are no migrations. */
export const SCHEMA = `
  CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE files (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
  CREATE TABLE contents (key TEXT PRIMARY KEY, note TEXT NOT NULL, data BLOB NOT NULL);
  CREATE TABLE spares (age INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE);
  CREATE TABLE providers (key TEXT, file INTEGER, PRIMARY KEY (key, file)) WITHOUT ROWID;
  CREATE INDEX providers_by_file ON providers (file);
  CREATE TABLE edge_types (id INTEGER PRIMARY KEY, type TEXT NOT NULL);
  CREATE TABLE file_nodes (file INTEGER PRIMARY KEY, data TEXT NOT NULL);
  CREATE TABLE file_edges (file INTEGER PRIMARY KEY, data BLOB NOT NULL);
  CREATE TABLE file_links (file INTEGER PRIMARY KEY, data BLOB NOT NULL);
  CREATE TABLE file_lookups (file INTEGER PRIMARY KEY, data BLOB NOT NULL);
  CREATE TABLE edges (
    target INTEGER, source INTEGER, type INTEGER, file INTEGER, line INTEGER, overrides INTEGER NOT NULL,
    PRIMARY KEY (target, source, type, file, line)
  ) WITHOUT ROWID;
  CREATE INDEX edges_overriding ON edges (source, overrides) WHERE overrides;
  CREATE INDEX edges_found_elsewhere ON edges (source) WHERE ${FOUND_ELSEWHERE};
  CREATE TABLE tests (node INTEGER PRIMARY KEY);
  CREATE TABLE undispatched (node INTEGER PRIMARY KEY);
`;
