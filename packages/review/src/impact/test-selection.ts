import { appendTo, TEST_REACH, type Graph, type GraphNode, type TestSelection } from '@crg/core';
import { shortName } from '@crg/reports';
import type { Change } from '../change/change.js';
import { isWithin, type Inquiry } from '../repository/inquiry.js';
import { strayImports, unknownsOf } from '../risk/unknowns.js';
import type { Seeds } from './blast-radius.js';
import { dependentFiles, loadersIn } from './loaders.js';
import { isInheritance, lineageOf } from './lineage.js';

export interface SelectedTest {
  test: GraphNode;
  /** Steps from the change; null for a test that only imports it. */
  distance: number | null;
  suites?: readonly GraphNode[];
}

/** The Tests that reach a seed or a broken use, nearest first. */
export async function testsReaching(
  inquiry: Inquiry,
  change: Change,
  seeds: Required<Seeds>,
  isSafe = false,
): Promise<SelectedTest[]> {
  const { present, deleted, rewired, fieldUsers } = seeds;
  const broken = change.brokenUses.flatMap(({ source }) => inquiry.graph.node(source) ?? []);
  // The view that has the deleted symbols back has everything else too.
  const reach = await inquiry.contextFor(deleted[0]?.graph ?? inquiry.graph).analysis(TEST_REACH);
  const found = reach.testsOf(
    [...present, ...broken, ...[...deleted, ...rewired, ...fieldUsers].map(({ node }) => node)],
    { isSafe },
  );
  return found.filter(({ test }) => inquiry.graph.node(test.qualified_name) === test);
}

/**
 * The Tests of every file that imports a changed file, however indirectly. A use that needs no import counts as one.
 */
export async function testsImporting(
  inquiry: Inquiry,
  change: Change,
  alsoEdited: readonly GraphNode[],
): Promise<SelectedTest[]> {
  const { graph, snapshot } = inquiry;
  const files = new Set(
    change.files.flatMap(({ path, status }) =>
      status === 'deleted' ? dependentFiles(change.comparison.graph(), path) : [path],
    ),
  );
  for (const { file_path } of alsoEdited) files.add(file_path);
  // A test that reaches anything in a file has loaded it, even if by a name that no import shows.
  const reach = await inquiry.analysis(TEST_REACH);
  const nodes = [...files].flatMap((file) => graph.nodesIn(file));
  const reaching = reach.testsOf(nodes, { isSafe: true }).map((found) => ({ ...found, distance: null }));
  for (const { node } of change.wiring)
    for (const { source } of graph.node(node.qualified_name) === node ? graph.edgesInto(node) : [])
      files.add(source.file_path);
  for (const { importer } of strayImports(inquiry, change)) files.add(importer);
  // Anything in a project may use what could not be followed.
  const projects = new Set(unknownsOf(inquiry, change).map(({ file_path }) => snapshot.linker.projectOf(file_path)));
  for (const project of projects) for (const file of graph.files()) if (isWithin(file, project)) files.add(file);
  return [...loadersIn(inquiry)(files)]
    .sort()
    .flatMap(await testsRunIn(inquiry))
    .concat(reaching);
}

const isSuite = ({ kind, is_test }: GraphNode): boolean => (kind === 'Class' || kind === 'Type') && is_test;
const isConcrete = ({ traits }: GraphNode): boolean => !traits.includes('abstract');

/** Gives the tests that a runner finds in a file. Where none is seen, the File may stand for them. */
export async function testsRunIn(inquiry: Inquiry): Promise<(file: string) => SelectedTest[]> {
  const { graph } = inquiry;
  const unread = new Set((await inquiry.analysis(TEST_REACH)).unreadFiles?.().map(({ file_path }) => file_path));
  return (file) => (unread.has(file) ? [{ test: graph.node(file)!, distance: null }] : testsRunBy(graph, file));
}

/** A file's own Tests, and those that its classes inherit. */
function testsRunBy(graph: Graph, file: string): SelectedTest[] {
  const testsAmong = (nodes: readonly GraphNode[], suites?: GraphNode[]): SelectedTest[] =>
    nodes.filter(({ kind }) => kind === 'Test').map((test) => ({ test, distance: null, suites }));
  const nodes = graph.nodesIn(file);
  const inherited = nodes
    .filter(isSuite)
    .flatMap((suite) =>
      [...lineageOf(graph, suite)].flatMap((type) =>
        type.file_path === file ? [] : testsAmong(graph.childrenOf(type), [suite]),
      ),
    );
  return [...testsAmong(nodes), ...inherited];
}

/** The selected tests by file, nearest file first. A class that inherits a selected Test runs it too. */
export function groupByFile(graph: Graph, selected: readonly SelectedTest[]): TestSelection[] {
  const byFile = new Map<string, string[]>();
  for (const { test, suites } of selected) {
    if (test.kind === 'File') {
      byFile.set(test.file_path, []);
      continue;
    }
    const classes = new Set([graph.parentOf(test)!].filter(({ kind }) => kind === 'Class' || kind === 'Type'));
    for (const type of classes) {
      const heirs = graph
        .edgesInto(type)
        .filter(isInheritance)
        .map(({ source }) => source);
      for (const heir of heirs.filter(isSuite)) classes.add(heir);
    }
    const hasConcrete = [...classes].some(isConcrete);
    const isChosen = (suite: GraphNode): boolean => suites?.includes(suite) ?? (!hasConcrete || isConcrete(suite));
    if (isChosen(graph.parentOf(test)!)) appendTo(byFile, test.file_path, shortName(test));
    const heirs = [...classes]
      .slice(1)
      .filter(isChosen)
      .sort((a, b) => (a.qualified_name < b.qualified_name ? -1 : 1));
    for (const heir of heirs) appendTo(byFile, heir.file_path, `${shortName(heir)}.${test.name}`);
  }
  return [...byFile].map(([file, tests]) => ({ file, tests: [...new Set(tests)] }));
}
