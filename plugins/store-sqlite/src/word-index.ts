import { byQualifiedName, splitWords, type Graph, type GraphNode, type SqlAccess } from '@crg/core';
import { type Given, sqlWriter, statement } from '@crg/sql';
import { sql } from 'kysely';

const MAX_QUERY_WORDS = 32;
/** The searched columns, and how much a match in each counts. */
const WEIGHTS = { name: 10, parent: 3, path: 1 };

type Words = Record<keyof typeof WEIGHTS, string> & { rowid: number };

/** In FTS5, the column with the table's name stands for all the others. */
const db = sqlWriter<{ words: Words & { words?: string } }>();

const dropTable = statement(() => db.schema.dropTable('temp.words').ifExists());
/** Kysely has no builder for virtual tables. */
const createTable = statement(() => {
  const columns = sql.join(Object.keys(WEIGHTS).map((column) => sql.id(column)));
  return { compile: () => sql`create virtual table temp.words using fts5(${columns}, content = '')`.compile(db) };
});
const addWords = statement(({ rowid, name, parent, path }: Given<Words>) =>
  db.insertInto('words').values(({ cast }) => ({ rowid: cast<number>(rowid, 'integer'), name, parent, path })),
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

/** Keyword search in a temporary FTS5 table, which is filled when a graph is first searched. */
export class WordIndex {
  private indexed: { graph: Graph; nodes: GraphNode[] } | undefined;

  constructor(private readonly store: SqlAccess) {}

  forget(): void {
    this.indexed = undefined;
  }

  search(graph: Graph, query: string): { node: GraphNode; score: number }[] {
    const words = splitWords(query).slice(0, MAX_QUERY_WORDS);
    if (!words.length) return [];
    if (this.indexed?.graph !== graph) this.indexed = { graph, nodes: this.fill(graph) };
    const { nodes } = this.indexed;
    // Words hold only letters and digits, and are quoted, so none is taken for an operator. A whole word counts twice.
    const match = [...words.flatMap((word) => [`"${word}"`, `"${word}"*`]), `"${words.join('')}"`].join(' OR ');
    return findWords(this.store, { match })
      .map(({ rowid, score }) => ({ node: nodes[rowid], score }))
      .sort((a, b) => b.score - a.score || byQualifiedName(a.node, b.node));
  }

  private fill(graph: Graph): GraphNode[] {
    dropTable(this.store);
    createTable(this.store);
    const nodes: GraphNode[] = [];
    for (const path of graph.files()) {
      const pathWords = splitWords(path).join(' ');
      for (const node of graph.nodesIn(path)) {
        const [name, parent] = [spelledOut(node.name), spelledOut(node.parent_name ?? '')];
        addWords(this.store, { rowid: nodes.push(node) - 1, name, parent, path: pathWords });
      }
    }
    return nodes;
  }
}
