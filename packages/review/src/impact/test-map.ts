import { compareText, TEST_REACH, type GraphNode } from '@crg/core';
import type { Inquiry } from '../repository/inquiry.js';
import { loadersIn } from './loaders.js';
import { groupByFile, testsRunIn } from './test-selection.js';

/** The test files that an edit to each symbol would select, by its qualified name. */
export async function testMap(
  inquiry: Inquiry,
  symbols: readonly GraphNode[],
  isSafe = false,
): Promise<Record<string, string[]>> {
  const { graph } = inquiry;
  const reaching = (await inquiry.analysis(TEST_REACH)).testFiles({ isSafe });
  const loadersOf = loadersIn(inquiry);
  const testsIn = await testsRunIn(inquiry);
  const known = new Map<string, string[]>();
  const runBy = (file: string): string[] =>
    known.get(file) ??
    known
      .set(
        file,
        groupByFile(graph, testsIn(file)).map((one) => one.file),
      )
      .get(file)!;
  const loading = new Map(
    [...new Set(symbols.map(({ file_path }) => file_path))].map((file) => [
      file,
      isSafe
        ? [
            ...new Set([
              ...[...loadersOf([file])].flatMap(runBy),
              ...graph.nodesIn(file).flatMap((node) => reaching.get(node) ?? []),
            ]),
          ]
        : [],
    ]),
  );
  return Object.fromEntries(
    symbols.map((node) => [
      node.qualified_name,
      [...new Set([...(reaching.get(node) ?? []), ...loading.get(node.file_path)!])].sort(compareText),
    ]),
  );
}
