import { byQualifiedName, splitWords, type Graph, type GraphNode, type SqlAccess } from '@crg/core';

const MAX_QUERY_WORDS = 32;

/** The words of a name, and the name as one word, so that `getuser` finds `getUser`. */
function spelledOut(name: string): string {
  const words = splitWords(name);
  return (words.length > 1 ? [...words, words.join('')] : words).join(' ');
}

/** Keyword search in a temporary FTS5 table, which is filled when a graph is first searched. */
export class WordIndex {
  private indexed: { graph: Graph; nodes: GraphNode[] } | undefined;

  constructor(private readonly sql: SqlAccess) {}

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
    return this.sql
      .run('SELECT rowid, -bm25(words, 10, 3, 1) FROM temp.words WHERE words MATCH ?', [match])
      .map(([row, score]) => ({ node: nodes[row as number], score: score as number }))
      .sort((a, b) => b.score - a.score || byQualifiedName(a.node, b.node));
  }

  private fill(graph: Graph): GraphNode[] {
    this.sql.run('DROP TABLE IF EXISTS temp.words');
    this.sql.run("CREATE VIRTUAL TABLE temp.words USING fts5(name, parent, path, content = '')");
    const nodes: GraphNode[] = [];
    for (const path of graph.files()) {
      const pathWords = splitWords(path).join(' ');
      for (const node of graph.nodesIn(path)) {
        const columns = [nodes.push(node) - 1, spelledOut(node.name), spelledOut(node.parent_name ?? ''), pathWords];
        this.sql.run(
          'INSERT INTO temp.words (rowid, name, parent, path) VALUES (CAST(? AS INTEGER), ?, ?, ?)',
          columns,
        );
      }
    }
    return nodes;
  }
}
