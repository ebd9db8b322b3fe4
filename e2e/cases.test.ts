// Each file of cases/ is a small repository, a change to it, and what the answers must and must not hold.
import fs from 'node:fs';
import { writeFiles } from '@crg/testkit';
import { openRepository } from '../dist/index.js';
import { commitAll, git, repositoryOf, scratch } from './scratch.js';

const folder = new URL('cases/', import.meta.url);
const plain = (name) => name.replace(/(?<=::.+?)(\(.*\)|#\d+)$/, '');
const names = (nodes) => nodes.map((node) => plain(node.qualified_name));
const brokenSites = (report) =>
  report.breaking_changes.flatMap(({ qualified_name: name, sites }) =>
    sites.map((site) => [plain(name), `${site.file_path}:${site.line}`]),
  );

/** The key of an expectation, the key of its negation, the question, and the values in its answer. */
const EXPECTATIONS = [
  ['nodes', 'no_nodes', 'export', (graph) => names(graph.nodes)],
  [
    'edges',
    'no_edges',
    'export',
    (graph) => graph.edges.map(({ kind, source, target }) => [kind, plain(source), plain(target)]),
  ],
  ['impacted', 'not_impacted', 'impact', (impact) => names(impact.impacted_nodes)],
  ['changed', 'not_changed', 'detectChanges', (report) => names(report.changed_functions)],
  ['test_gaps', 'not_test_gaps', 'detectChanges', (report) => names(report.test_gaps)],
  ['broken', 'not_broken', 'detectChanges', brokenSites],
  ['tests', 'not_tests', 'tests', (selection) => selection.test_files],
] as const;

test.each(fs.readdirSync(folder))('%s', async (file) => {
  const { files, change, commit, expect: expected } = JSON.parse(fs.readFileSync(new URL(file, folder), 'utf8'));
  const root = repositoryOf(files);
  const base = git(root, 'rev-parse', 'HEAD');
  const [refreshed, cold] = [await openRepository(root), await openRepository(root, { dataDir: scratch() })];
  try {
    await refreshed.build();
    writeFiles(root, change);
    if (commit) commitAll(root);
    for (const [key, negation, question, valuesOf] of EXPECTATIONS.filter(
      ([key, negation]) => expected[key] || expected[negation],
    )) {
      const ask = (repository) => repository[question](question === 'export' ? {} : { base });
      const answer = await ask(refreshed);
      const values = valuesOf(answer).map(String);
      expect({ [`${key} lacks`]: (expected[key] ?? []).filter((value) => !values.includes(String(value))) }).toEqual({
        [`${key} lacks`]: [],
      });
      expect({
        [`${key} holds`]: (expected[negation] ?? []).filter((value) => values.includes(String(value))),
      }).toEqual({ [`${key} holds`]: [] });
      if (change) expect(await ask(cold)).toEqual(answer);
    }
  } finally {
    await refreshed.close();
    await cold.close();
  }
});
