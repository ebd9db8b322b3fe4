// What recording and backtesting both do with labelled commits.
import fs from 'node:fs';
import path from 'node:path';
import { scratch } from '../bench/run.js';
import { gitIn } from './label.js';

export const wasFixed = (commit) => Object.keys(commit.fixed_lines).length > 0;

const spread = (items, n) =>
  items.length <= n ? items : Array.from({ length: n }, (_, at) => items[Math.floor((at * items.length) / n)]);

/** At most `size` commits, evenly spread and in their order. Up to half of them were later fixed. */
export function sampleOf(commits, size = Infinity) {
  const sides = [commits.filter(wasFixed), commits.filter((commit) => !wasFixed(commit))];
  const chosen = new Set(sides.flatMap((side) => spread(side, size / 2)));
  return commits.filter((commit) => chosen.has(commit));
}

/** A repository with a clone's objects and none of its refs, so that nothing leads to a newer commit. */
export function borrowerOf(clone) {
  const root = scratch();
  gitIn(root)('init', '-q', '-b', 'main');
  const objects = gitIn(clone)('rev-parse', '--path-format=absolute', '--git-path', 'objects');
  fs.writeFileSync(path.join(root, '.git/objects/info/alternates'), objects);
  return root;
}

/** `[file, line]` for each line that a commit added. */
function addedLines(git, { id, files }) {
  const added = [];
  let file;
  for (const line of git('diff', '-U0', '-w', '-M', `${id}^`, id, '--', ...files).split('\n')) {
    if (line.startsWith('+++ b/')) file = line.slice(6);
    const [, start, count = 1] = /^@@ \S+ \+(\d+)(?:,(\d+))?/.exec(line) ?? [];
    for (let at = 0; start && at < count; at++) added.push([file, Number(start) + at]);
  }
  return added;
}

/** A deleted symbol has no lines for a fix to blame, so it has no label. */
export const isLabelled = ({ change }) => change !== 'deleted';

/** Gives a commit, and each of its edits, its number of `added` lines and whether it was later `fixed`. */
export function withLabels(git, commit, edits) {
  const added = addedLines(git, commit);
  const size = ({ symbol }) => symbol.line_end - symbol.line_start;
  const labelled = edits.map((edit) => ({ ...edit, added: 0, fixed: false }));
  const innermostFirst = labelled.filter(isLabelled).sort((a, b) => size(a) - size(b));
  const holderOf = (file, line) =>
    innermostFirst.find(({ symbol: s }) => s.file_path === file && s.line_start <= line && line <= s.line_end) ?? {};
  for (const [file, line] of added) holderOf(file, line).added++;
  for (const [file, lines] of Object.entries(commit.fixed_lines))
    for (const line of lines) holderOf(file, line).fixed = true;
  return { id: commit.id, fixed: wasFixed(commit), added: added.length, edits: labelled };
}
