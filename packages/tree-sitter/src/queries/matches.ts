import { readFile } from 'node:fs/promises';
import type { QuerySource } from '@crg/core';
import { Language, Parser, Query, type Node } from 'web-tree-sitter';
import { loadRuntime } from '../runtime.js';

export interface Capture {
  start: number;
  end: number;
  text: string;
}

/** What one pattern found. `role` is the capture that says what it is, and `node` is that capture. */
export interface Match {
  role: string;
  node: Capture;
  captures: Partial<Record<string, Capture>>;
}

const ROLE =
  /^(definition\.(function|class|type|variable|test)|import|call|reference|base|parameter|exports|scope|comment|string)$/;
const DETAIL = /^(_.*|name|owner|receiver|module|member|signature|private)$/;

function errorsIn(node: Node): number[] {
  if (node.isError || node.isMissing) return [node.startIndex];
  return node.children.flatMap((child) => (child?.hasError ? errorsIn(child) : []));
}

/** Gives a text's matches, outermost first, and its syntax errors. */
export async function loadMatcher({
  grammar,
  queries,
}: QuerySource): Promise<(text: string) => { matches: Match[]; errors: number[] }> {
  await loadRuntime();
  const language = await Language.load(await readFile(grammar));
  const parser = new Parser().setLanguage(language);
  const query = new Query(
    language,
    (await Promise.all(queries.map(async (file) => new TextDecoder().decode(await readFile(file))))).join('\n'),
  );
  const unknown = query.captureNames.find((name) => !ROLE.test(name) && !DETAIL.test(name));
  if (unknown) throw new Error(`The queries use @${unknown}, which means nothing to crg.`);
  return (text) => {
    const tree = parser.parse(text)!;
    try {
      const named = new Set<number>();
      const matches = query
        .matches(tree.rootNode)
        .sort((a, b) => a.patternIndex - b.patternIndex)
        .flatMap((match): Match[] => {
          const captures: Match['captures'] = {};
          for (const {
            name,
            node: { startIndex: start, endIndex: end },
          } of match.captures)
            captures[name] = { start, end, text: text.slice(start, end) };
          const role = Object.keys(captures).find((name) => ROLE.test(name));
          if (!role || (captures.name && named.has(captures.name.start))) return [];
          if (captures.name) named.add(captures.name.start);
          return [{ role, node: captures[role]!, captures }];
        });
      const rank = ({ role }: Match): number => (role.startsWith('definition') ? 0 : 1);
      matches.sort((a, b) => a.node.start - b.node.start || b.node.end - a.node.end || rank(a) - rank(b));
      return { matches, errors: errorsIn(tree.rootNode) };
    } finally {
      tree.delete();
    }
  };
}
