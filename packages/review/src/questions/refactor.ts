import { appendTo, counted } from '@crg/core';
import { more, placeOf, section, shortName } from '@crg/reports';
import { unresolvedLines } from '../answers/lookup.js';
import { answer, nodeRecord, page, pick } from '../answers/records.js';
import type { Suggestion } from '../structure/suggestions.js';
import { deadCodeText, filePattern, findDeadCode } from './dead-code.js';
import { choice, detailLevel, limit, question, required, text, toggle, withDefault } from './question.js';
import { kind } from './shared-params.js';

const renameParams = {
  oldName: text('The symbol or field to rename: a name, Class.member or path::name'),
  newName: text('Its new name'),
  apply: toggle('Write the rename', { only: 'cli' }),
  maxResults: limit(50),
};

const quoted = ({ file, line, text: source }: { file: string; line: number; text: string }): string =>
  `${file}:${line}  ${source}`;

export const rename = question({
  description: 'Plan the rename of a symbol or field, and with `apply` write it.',
  params: renameParams,
  run: async (inquiry, args) => (await import('../rename/answers.js')).rename(inquiry, args),
  text: (result) =>
    result.status !== 'ok'
      ? unresolvedLines(result)
      : [
          result.summary,
          ...result.edits.map((edit) => `  ${edit.file}:${edit.line}  ${edit.old} → ${edit.new}`),
          ...more(result.total, result.edits.length),
          ...result.moved_files.map(({ from, to }) => `  ${from} → ${to}`),
          ...section('Possible uses, to check', result.possible_uses.map(quoted), result.possible_uses_total),
          ...section('Mentions in text', result.mentions.map(quoted), result.mentions_total, 10),
          ...section('Warnings', result.warnings),
          ...(result.applied ? [] : ['', `Write it with --apply. Its id: ${result.refactor_id}`]),
        ],
});

export const applyRefactor = question({
  command: 'apply-refactor',
  tool: 'apply_refactor_tool',
  writes: true,
  editsSource: true,
  description: 'Write a planned rename: all of its files, or none if any has changed since the plan.',
  params: {
    refactorId: required(text('The id that the plan gave', { positional: true })),
    dryRun: toggle('Give the diffs, and write nothing'),
    maxDiffFiles: limit(25),
  },
  run: async (inquiry, args) => (await import('../rename/answers.js')).applyRename(inquiry, args),
  text: (result) => [
    result.summary,
    ...('diffs' in result ? Object.values(result.diffs).flatMap((diff) => diff.split('\n')) : []),
    ...section('Possible uses, to check', result.possible_uses.map(quoted), result.possible_uses_total),
    ...section('Warnings', result.warnings),
  ],
  cuts: ['mentions', 'diffs', 'files_modified', 'would_modify', 'possible_uses'],
});

export const suggest = question({
  description: 'Symbols that could move to the community that uses them, and those that nothing uses.',
  params: { kind, filePattern, maxResults: limit(50) },
  async run(inquiry, args) {
    const misplaced = await (await import('../structure/suggestions.js')).misplacedSymbols(inquiry);
    const dead = findDeadCode(inquiry, args, Infinity);
    const unused = dead.dead_code.map(({ qualified_name }): Suggestion => ({
      type: 'remove',
      node: inquiry.graph.node(qualified_name)!,
      rationale: 'nothing in the repository uses it',
    }));
    const suggestions = [...misplaced, ...unused]
      .filter(({ node }) => node.kind === (args.kind ?? node.kind) && node.file_path.includes(args.filePattern ?? ''))
      .map(({ type, node, rationale }) => ({ type, ...nodeRecord(node), rationale }));
    return answer(`${counted(suggestions.length, 'suggestion')}.`, {
      ...page('suggestions', suggestions, args.maxResults),
      warnings: dead.warnings,
    });
  },
  text: ({ summary, suggestions, total, warnings }) => [
    summary,
    ...suggestions.map((one) => `  ${one.type} ${shortName(one)}  ${placeOf(one)}: ${one.rationale}`),
    ...more(total, suggestions.length),
    ...warnings,
  ],
});

type DeadCode = ReturnType<typeof findDeadCode>;
type OtherModes = Awaited<ReturnType<typeof rename.run | typeof suggest.run>>;

/** The library has a typed method for each other mode, so this one's type stays that of `dead_code`. */
export const refactor = question({
  command: 'refactor',
  tool: 'refactor_tool',
  description:
    'Plan a rename by scopes and types (mode rename), list what nothing uses (dead_code), or suggest moves and removals (suggest).',
  params: {
    mode: withDefault(choice('What to do', ['rename', 'dead_code', 'suggest'], { positional: true }), 'rename'),
    ...renameParams,
    kind,
    filePattern,
    detailLevel: detailLevel(),
  },
  async run(inquiry, args): Promise<DeadCode> {
    if (args.mode === 'dead_code') return findDeadCode(inquiry, args, args.maxResults);
    return (await (args.mode === 'rename' ? rename : suggest).run(inquiry, args)) as unknown as DeadCode;
  },
  text(given) {
    const result = given as DeadCode | OtherModes;
    if ('dead_code' in result) return deadCodeText(result);
    return 'suggestions' in result ? suggest.text!(result) : rename.text!(result);
  },
  minimal: (result) =>
    result.dead_code
      ? {
          ...result,
          dead_code: result.dead_code.map(({ name, kind: nodeKind, file }) => ({ name, kind: nodeKind, file })),
        }
      : result,
  compact(given) {
    const result = given as DeadCode | OtherModes;
    if (!('refactor_id' in result)) return undefined;
    const linesIn = new Map<string, number[]>();
    for (const { file, line } of result.edits) appendTo(linesIn, file, line);
    const left = (items: typeof result.mentions, total: number) => ({
      entries: items.map(({ file, line, text: note }) => ({ name: '', file, lines: [line], note })),
      total,
    });
    const edits = [...linesIn].map(([file, lines]) => ({ name: '', file, lines }));
    return {
      lists: {
        mentions: left(result.mentions, result.mentions_total),
        edits: { entries: edits, total: result.stats.files },
        possible_uses: left(result.possible_uses, result.possible_uses_total),
      },
      keys: pick(result, 'refactor_id', 'stats', 'moved_files'),
    };
  },
  cuts: ['doubtful_code', 'mentions', 'edits', 'possible_uses'],
});
