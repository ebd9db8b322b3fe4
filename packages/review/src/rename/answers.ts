import { counted, CrgError } from '@crg/core';
import { clip } from '@crg/reports';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { answer, capped, LIST_LIMIT, page } from '../answers/records.js';
import type { Inquiry } from '../repository/inquiry.js';
import { applyPlan } from './apply.js';
import { replaced } from './occurrences.js';
import { type Plan, planRename } from './plan.js';
import type { Spelling } from './spellings.js';

const QUOTE_LENGTH = 120;

/** An id holds its own question, so no plan is stored: it is made again, and must come out the same. */
const idOf = ({ digest, newName, target }: Plan): string => `${digest}:${newName}:${target.qualified_name}`;

const extentOf = ({ target, newWord, edits, files }: Plan): string =>
  `${target.qualified_name} to ${newWord}: ${counted(edits.length, 'edit')} in ${counted(files.length, 'file')}.`;

const movesOf = ({ files }: Plan) =>
  files.filter(({ path, newPath }) => path !== newPath).map(({ path: from, newPath: to }) => ({ from, to }));

const oneToALine = (spellings: readonly Spelling[]): Spelling[] =>
  spellings.filter(({ file, line }, at) => spellings[at - 1]?.line !== line || spellings[at - 1].file !== file);

function leftBy({ snapshot }: Inquiry, { left }: Plan, most: number) {
  const quoted = ({ file, line }: Spelling) => ({
    file,
    line,
    text: clip(snapshot.textOf(file)!.split('\n', line)[line - 1].trim(), QUOTE_LENGTH),
  });
  const [possible, mentions] = [false, true].map((isText) => oneToALine(left.filter((one) => one.isText === isText)));
  const lists = {
    possible_uses: possible.slice(0, most).map(quoted),
    possible_uses_total: possible.length,
    mentions: mentions.slice(0, most).map(quoted),
    mentions_total: mentions.length,
  };
  const note = ` It leaves ${counted(possible.length, 'possible use')} and ${counted(mentions.length, 'mention')} in text.`;
  return { lists, note: left.length > 0 ? note : '' };
}

interface Request {
  oldName?: string;
  newName?: string;
  apply?: boolean;
  maxResults: number;
  detailLevel?: string;
}

export async function rename(inquiry: Inquiry, { oldName, newName, apply = false, maxResults, detailLevel }: Request) {
  if (!oldName || !newName) throw new CrgError('A rename needs the old name and the new name.', 'usage');
  const plan = await planRename(inquiry, oldName, newName);
  if ('status' in plan && apply) throw new CrgError(`${plan.summary} Nothing was renamed.`, 'usage');
  if ('status' in plan) return plan;
  const { lists, note } = leftBy(inquiry, plan, maxResults);
  if (apply) applyPlan(inquiry.root, plan);
  const edits = plan.edits.map(({ file, line, replacement }) => ({ file, line, old: plan.word, new: replacement }));
  // A compact answer has one line for each file, so its limit counts files.
  const inFirstFiles = plan.files.slice(0, maxResults).reduce((sum, file) => sum + file.replacements.size, 0);
  return answer(`${apply ? 'Renamed' : 'Would rename'} ${extentOf(plan)}${note}`, {
    refactor_id: idOf(plan),
    type: 'rename' as const,
    old_name: plan.word,
    new_name: plan.newWord,
    applied: apply,
    stats: { edits: edits.length, files: plan.files.length },
    ...page('edits', edits, detailLevel === 'compact' ? inFirstFiles : maxResults),
    moved_files: movesOf(plan),
    ...lists,
    warnings: plan.warnings,
  });
}

export async function applyRename(
  inquiry: Inquiry,
  args: { refactorId: string; dryRun?: boolean; maxDiffFiles: number },
) {
  const [, newName, oldName] = /^[\da-f]{12}:([^:]+):(.+)$/s.exec(args.refactorId) ?? [];
  if (!oldName) throw new CrgError('That is no refactor_id. A plan for a rename gives one.', 'usage');
  const plan = await planRename(inquiry, oldName, newName);
  if ('status' in plan || idOf(plan) !== args.refactorId)
    throw new CrgError('Nothing was renamed: the files have changed since the plan. Plan the rename again.');
  const paths = plan.files.map(({ newPath }) => newPath);
  const { lists, note } = leftBy(inquiry, plan, LIST_LIMIT);
  const shared = { moved_files: movesOf(plan), ...lists, warnings: plan.warnings };
  if (!args.dryRun) {
    applyPlan(inquiry.root, plan);
    const done = { applied: true, edits_applied: plan.edits.length, ...capped('files_modified', paths, LIST_LIMIT) };
    return answer(`Renamed ${extentOf(plan)}${note}`, { ...done, ...shared });
  }
  const options = { context: 1, headerOptions: FILE_HEADERS_ONLY };
  const diffs = plan.files.slice(0, args.maxDiffFiles).map(({ path, newPath, text, replacements }) => {
    const after = replaced(text, plan.word, replacements);
    return [
      path,
      createTwoFilesPatch(`a/${path}`, `b/${newPath}`, text, after, undefined, undefined, options),
    ] as const;
  });
  return answer(`Would rename ${extentOf(plan)}${note}`, {
    applied: false,
    dry_run: true,
    ...capped('would_modify', paths, LIST_LIMIT),
    diffs: Object.fromEntries(diffs),
    diffs_total: paths.length,
    truncated: diffs.length < paths.length,
    ...shared,
  });
}
