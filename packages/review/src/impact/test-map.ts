import { compareText, TEST_REACH, type GraphNode } from '@crg/core';
import type { Inquiry } from '../repository/inquiry.js';
import { loadersIn } from './loaders.js';
import { groupByFile } from './test-selection.js';

/** The test files that an edit to each symbol would select, by its qualified name. */
export async function testMap(
  inquiry: Inquiry,
  symbols: readonly GraphNode[],
  isSafe = false,
): Promise<Record<string, string[]>> {
  const { graph } = inquiry;
  const reaching = (await inquiry.analysis(TEST_REACH)).testFiles();
  const loadersOf = loadersIn(inquiry);
  const runBy = new Map(
    (isSafe ? graph.filesWithTests() : []).map((file) => {
      const tests = graph.nodesIn(file).filter(({ kind }) => kind === 'Test');
      return [
        file,
        groupByFile(
          graph,
          tests.map((test) => ({ test, distance: null })),
        ).map((one) => one.file),
      ];
    }),
  );
  const loading = new Map(
    [...new Set(symbols.map(({ file_path }) => file_path))].map((file) => [
      file,
      isSafe ? [...loadersOf([file])].flatMap((loader) => runBy.get(loader) ?? []) : [],
    ]),
  );
  return Object.fromEntries(
    symbols.map((node) => [
      node.qualified_name,
      [...new Set([...(reaching.get(node) ?? []), ...loading.get(node.file_path)!])].sort(compareText),
    ]),
  );
}
