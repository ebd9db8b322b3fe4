import { counted, type GraphNode } from '@crg/core';
import { caveatLines, notAnalysed, section } from '@crg/reports';
import { answer, capped, LIST_LIMIT, nodeRecord } from '../answers/records.js';
import { seedsOf } from '../impact/blast-radius.js';
import { isLoadedAs, isUnseen } from '../impact/loaders.js';
import { skippedWarning } from '../impact/scope.js';
import { supposedEdit } from '../impact/supposed-edit.js';
import { testCommands } from '../impact/test-commands.js';
import { groupByFile, testsImporting, testsReaching } from '../impact/test-selection.js';
import { isWithin, type Inquiry } from '../repository/inquiry.js';
import { detailLevel, limit, question, toggle } from './question.js';
import { changeParams, symbol } from './shared-params.js';

/** Says so if a change takes effect when its file is loaded. */
function loadingWarning(inquiry: Inquiry, changed: readonly GraphNode[]): string[] {
  const code = changed.filter((node) => !node.is_test && !node.traits.includes('data'));
  // A view in a file that is only named like settings runs when it is called.
  const takesEffect = ({ kind, file_path }: GraphNode): boolean =>
    kind === 'File' || kind === 'Variable' || isUnseen(inquiry.graph, file_path);
  const setting = code.find((node) => isLoadedAs(inquiry, node.file_path, 'settings') && takesEffect(node));
  if (setting)
    return [`A framework may load ${setting.file_path} for every test. Only the safe selection has them all.`];
  const file = code.find(({ kind, traits }) => kind === 'File' || traits.includes('on-load'))?.file_path;
  return file
    ? [`Top-level code changed in ${file}. It runs on import, and only the safe selection follows imports.`]
    : [];
}

export const tests = question({
  command: 'tests',
  tool: 'select_tests_tool',
  isDefaultTool: true,
  description:
    'The tests that reach the current change, nearest first, and the commands that run them. Ask before running tests.',
  params: {
    ...changeParams,
    symbol,
    safe: toggle('Add every test that may load a changed file, and those of a project with an unknown'),
    maxResults: limit(LIST_LIMIT, {}, 'The most tests listed; test_files and commands stay whole'),
    detailLevel: detailLevel(),
  },
  isKept: () => true,
  async run(inquiry, args) {
    const edit = args.symbol === undefined ? undefined : supposedEdit(inquiry, args.symbol).seeds;
    const symbols = edit ? [...edit.present, ...edit.fieldUsers.map(({ node }) => node)] : [];
    const change = await inquiry.change(args.changedFiles, edit !== undefined || undefined);
    // A file that has not changed, like a symbol, stands for an edit to it.
    const untouched = inquiry.graph.files().filter((file) => change.unchanged.some((given) => isWithin(file, given)));
    const supposed = [...symbols, ...untouched.flatMap((file) => inquiry.graph.nodesIn(file))];
    const seeds = seedsOf(inquiry, change);
    const reaching = await testsReaching(
      inquiry,
      change,
      { ...seeds, present: [...seeds.present, ...supposed] },
      args.safe,
    );
    const known = new Set(reaching.map(({ test }) => test));
    const importing = args.safe ? await testsImporting(inquiry, change, supposed) : [];
    const selected = reaching.concat(importing.filter(({ test }) => !known.has(test) && known.add(test)));
    const selection = groupByFile(inquiry.graph, [...reaching, ...importing]);
    const { commands, uncovered } = testCommands(inquiry, selection);
    const warnings = [
      ...change.warnings,
      ...skippedWarning(inquiry, change.unanalysed),
      ...(args.safe ? [] : loadingWarning(inquiry, seeds.present)),
    ];
    if (uncovered.length > 0)
      warnings.push(`No command is known for ${counted(uncovered.length, 'test file')}, such as ${uncovered[0]}.`);
    const found =
      selected.length > 0
        ? `${counted(selected.length, 'test')} in ${counted(selection.length, 'file')} to run.`
        : `No test reaches ${edit || supposed.length > 0 ? 'it' : 'the change'}.`;
    return answer(found + notAnalysed(change.unanalysed.length), {
      ...change.revisions,
      test_files: selection.map(({ file }) => file),
      commands,
      ...capped(
        'tests',
        selected.map(({ test, distance }) => ({ ...nodeRecord(test), distance })),
        args.maxResults,
      ),
      ...capped('unanalysed_files', change.unanalysed, LIST_LIMIT),
      warnings,
    });
  },
  text: (result) => [
    result.summary,
    ...section('Files, nearest first', result.test_files),
    ...section('Run', result.commands, result.commands.length, Infinity),
    ...caveatLines(result),
  ],
  compact: ({ test_files: files, commands }) => ({
    lists: { test_files: { entries: files.map((file) => ({ name: '', file, lines: [] })), total: files.length } },
    keys: { commands },
  }),
  cuts: ['tests', 'unanalysed_files', 'test_files', 'commands'],
});
