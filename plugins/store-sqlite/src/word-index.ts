import { createHash } from 'node:crypto';
import { byQualifiedName, SLOTS_PER_FILE, splitWords, type Graph, type GraphNode, type NodeTexts } from '@crg/core';
import { defineTable, type Given, sqlWriter, statement } from '@crg/sql';
import { sql } from 'kysely';
import { Connection } from './connection.js';

const MAX_QUERY_WORDS = 32;
/** The searched columns, and how much a match in each counts. */
const WEIGHTS = { name: 6, parent: 3, path: 3, text: 1 };

type Words = Record<keyof typeof WEIGHTS, string> & { rowid: number };
type File = { id: number; path: string; version: string };

/** In FTS5, the column with the table's name stands for all the others. A row's id is its file's and its node's. */
const db = sqlWriter<{ words: Words & { words?: string }; files: File }>();

const createFiles = statement(() =>
  defineTable(db.schema.createTable('files').ifNotExists(), {
    columns: { id: 'integer', path: 'text', version: 'text' },
    key: ['id'],
  }),
);
/** Kysely has no builder for virtual tables. Without its content, a table could not take a row out of its totals. */
const createWords = statement(() => {
  const columns = sql.join(Object.keys(WEIGHTS).map((column) => sql.id(column)));
  return {
    compile: () => sql`create virtual table if not exists words using fts5(${columns}, tokenize = porter)`.compile(db),
  };
});
const allFiles = statement(() => db.selectFrom('files').select(['id', 'path', 'version']));
const addFile = statement(({ id, path, version }: Given<File>) => db.insertInto('files').values({ id, path, version }));
const dropFile = statement(({ id }: Given<{ id: number }>) => db.deleteFrom('files').where('id', '=', id));
const addWords = statement(({ rowid, name, parent, path, text }: Given<Words>) =>
  db.insertInto('words').values(({ cast }) => ({ rowid: cast<number>(rowid, 'integer'), name, parent, path, text })),
);
const dropWords = statement(({ first, last }: Given<{ first: number; last: number }>) =>
  db
    .deleteFrom('words')
    .where(({ between, cast }) => between('rowid', cast<number>(first, 'integer'), cast<number>(last, 'integer'))),
);
const findWords = statement(({ match }: Given<{ match: string }>) =>
  db
    .selectFrom('words')
    .select(({ fn, neg, lit }) => [
      'rowid',
      neg(fn<number>('bm25', ['words', ...Object.values(WEIGHTS).map((weight) => lit(weight))])).as('score'),
    ])
    .where('words', 'match', match),
);

/** The words of a name, and the name as one word, so that `getuser` finds `getUser`. */
function spelledOut(name: string): string {
  const words = splitWords(name);
  return (words.length > 1 ? [...words, words.join('')] : words).join(' ');
}

/** Words hold only letters and digits, and are quoted, so none is taken for an operator. */
function scoresFor(connection: Connection, query: string): Map<number, number> {
  const words = splitWords(query).slice(0, MAX_QUERY_WORDS);
  const identifiers = [
    ...query
      .split(/[^\p{L}\p{N}_]+/u)
      .slice(0, MAX_QUERY_WORDS)
      .map(splitWords),
    words,
  ]
    .filter(({ length }) => length > 1 && length <= MAX_QUERY_WORDS)
    .map((parts) => `"${parts.join('')}" OR "${parts.join(' ')}"`);
  const found = new Map<number, { sum: number; terms: number }>();
  for (const match of new Set([...words.map((word) => `"${word}"`), ...identifiers])) {
    const whole = findWords(connection, { match });
    // A word that is nowhere whole is taken for the start of one.
    const rows =
      whole.length > 0 || identifiers.includes(match) ? whole : findWords(connection, { match: `${match}*` });
    for (const { rowid, score } of rows) {
      const { sum = 0, terms = 0 } = found.get(rowid) ?? {};
      found.set(rowid, { sum: sum + score, terms: terms + 1 });
    }
  }
  // Holding more of the words counts for more than holding one of them often.
  return new Map([...found].map(([rowid, { sum, terms }]) => [rowid, sum * Math.sqrt(terms)]));
}

function versionOf(graph: Graph, path: string, texts: NodeTexts | undefined): string {
  const nodes = graph.nodesIn(path).map(({ qualified_name, line_start }) => [qualified_name, line_start]);
  return createHash('sha1')
    .update(JSON.stringify([nodes, texts?.versionOf(path)]))
    .digest('base64');
}

/** Keyword search with FTS5, in a database of its own. The first search makes it, and each brings it up to date. */
export class WordIndex {
  private connection: Connection | undefined;

  constructor(private readonly file: string) {}

  close(): void {
    this.connection?.database.close();
  }

  search(graph: Graph, query: string, texts?: NodeTexts): { node: GraphNode; score: number }[] {
    const connection = (this.connection ??= Connection.openPlain(this.file));
    // One transaction, since another process may hold another state of the files.
    const find = connection.database.transaction(() => {
      const paths = this.refresh(connection, graph, texts);
      return [...scoresFor(connection, query)].map(([rowid, score]) => ({
        node: graph.nodesIn(paths.get(Math.floor(rowid / SLOTS_PER_FILE))!)[rowid % SLOTS_PER_FILE],
        score,
      }));
    });
    return find.immediate().sort((a, b) => b.score - a.score || byQualifiedName(a.node, b.node));
  }

  /** Returns the files' paths by their ids. */
  private refresh(connection: Connection, graph: Graph, texts: NodeTexts | undefined): Map<number, string> {
    createFiles(connection);
    createWords(connection);
    const due = new Map(graph.files().map((path) => [path, versionOf(graph, path, texts)]));
    const paths = new Map<number, string>();
    let lastId = 0;
    for (const { id, path, version } of allFiles(connection)) {
      lastId = Math.max(lastId, id);
      if (due.get(path) === version) {
        due.delete(path);
        paths.set(id, path);
      } else {
        dropFile(connection, { id });
        dropWords(connection, { first: id * SLOTS_PER_FILE, last: (id + 1) * SLOTS_PER_FILE - 1 });
      }
    }
    for (const [path, version] of due) {
      const id = ++lastId;
      paths.set(id, path);
      addFile(connection, { id, path, version });
      const [pathWords, own] = [splitWords(path).join(' '), texts?.of(path) ?? []];
      graph
        .nodesIn(path)
        .forEach((node, at) =>
          addWords(connection, {
            rowid: id * SLOTS_PER_FILE + at,
            name: spelledOut(node.name),
            parent: spelledOut(node.parent_name ?? ''),
            path: pathWords,
            text: splitWords(own[at] ?? '').join(' '),
          }),
        );
    }
    return paths;
  }
}
