import { createHash } from 'node:crypto';
import { type Graph, isSymbol, type NodeTexts } from '@crg/core';
import type { Snapshot } from '@crg/indexer';

const COMMENT = /^\s*(\/\/|\/\*|\*|#|--)/;
/** The most of one node that is read. More is data, and no description. */
const TEXT_LENGTH = 20_000;

const versions = new WeakMap<Graph, Map<string, string>>();

/** Each line belongs to the innermost symbol around it, and a comment to the symbol below it. */
export function nodeTexts(snapshot: Snapshot): NodeTexts {
  const { graph, world } = snapshot;
  const sourceOf = (path: string): string => (world.sources.has(path) && snapshot.textOf(path)) || '';
  const known = versions.get(graph) ?? versions.set(graph, new Map()).get(graph)!;
  return {
    versionOf(path) {
      if (!known.has(path)) known.set(path, createHash('sha1').update(sourceOf(path)).digest('base64'));
      return known.get(path)!;
    },
    of(path) {
      const [lines, nodes] = [sourceOf(path).split('\n'), graph.nodesIn(path)];
      const owners = new Int32Array(lines.length);
      nodes.forEach((node, at) => {
        if (!isSymbol(node)) return;
        let first = node.line_start - 1;
        while (first > 0 && COMMENT.test(lines[first - 1] ?? '')) first--;
        owners.fill(at, first, node.line_end);
      });
      const own = nodes.map((): string[] => []);
      lines.forEach((line, at) => own[owners[at]].push(line));
      return own.map((kept) => kept.join('\n').slice(0, TEXT_LENGTH));
    },
  };
}
