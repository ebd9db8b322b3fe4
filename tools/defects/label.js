// Labels a repository's commits by the fixes that came later (the SZZ method). A fix is a small commit whose subject
// says so, and git blame names the commits that wrote the lines which it changed. A blamed line is not always the
// fault.
import { output } from '../bench/run.js';

const SOURCE = /\.(tsx?|jsx?|mjs|py|go|java|rs)$/;
const NOT_PRODUCTION = [
  /(^|\/)(tests?|__tests__|testdata|docs?|examples?|bench\w*|scripts|deno_dist|runtime[-_]tests|dts-test)\//,
  /[._-](test|spec|test-d)\.\w+$|(^|\/)(test_\w+|conftest|setup)\.py$|\.d\.ts$|\.config\./,
];
const FIX = /\b(fix(e[sd])?|bug(fix)?|regression|revert)\b/i;
const NOT_A_FIX = [
  /^(docs?|chore|test|ci|style|build|refactor|types?)\b/i,
  /\b(typos?|docs?|docstrings?|lint\w*|tests?|comments?|format\w*|spelling|mypy|flake8|pep8|clippy|warnings?|style)\b/i,
];
const NOT_CODE = /^\s*($|\/\/|\/\*|\*|#|import\b|from\b|use\b|[\])};,]+\s*$)/;
const YEAR = 365 * 86_400;
const MOST = { commits: 500, filesOfFix: 5, linesOfFix: 40 };

export const gitIn =
  (clone) =>
  (...args) =>
    output('git', ['-c', 'core.quotePath=false', ...args], clone);

const isProduction = (file) => SOURCE.test(file) && !NOT_PRODUCTION.some((pattern) => pattern.test(file));
const isFix = ({ subject, files }) =>
  files.length <= MOST.filesOfFix && FIX.test(subject) && !NOT_A_FIX.some((pattern) => pattern.test(subject));

/** Every commit with one parent, newest first, with the production files that it touches. */
function commitsOf(git) {
  return git('log', '--no-merges', '--min-parents=1', '--no-renames', '--format=%x01%H %ct %s', '--name-only', 'HEAD')
    .split('\x01')
    .slice(1)
    .map((entry) => {
      const [header, ...files] = entry.split('\n');
      const [id, time, ...subject] = header.split(' ');
      return { id, time: Number(time), subject: subject.join(' '), files: files.filter(isProduction) };
    })
    .filter(({ files }) => files.length > 0);
}

/** The lines of code, as numbered in the parent, that a commit removed from a file or replaced. */
function removedLines(git, id, file) {
  const lines = [];
  let at = 0;
  for (const line of git('diff', '-U0', '-w', `${id}^`, id, '--', file).split('\n')) {
    const hunk = /^@@ -(\d+)/.exec(line);
    if (hunk) at = Number(hunk[1]);
    else if (at && line.startsWith('-') && !NOT_CODE.test(line.slice(1))) lines.push(at++);
    else if (at && line.startsWith('-')) at++;
  }
  return lines;
}

/** Who wrote these lines: the commit, and the file's name and the line's number then. */
function originsOf(git, id, file, lines) {
  const blame = git('blame', '-w', '-M', '--line-porcelain', ...lines.map((n) => `-L${n},${n}`), `${id}^`, '--', file);
  return [...blame.matchAll(/^([0-9a-f]{40}) (\d+) \d+.*\n(?:.*\n)*?filename (.*)$/gm)].map(
    ([, commit, line, name]) => ({ commit, name, line: Number(line) }),
  );
}

/** The last commits that are a year older than the head, so that their fixes have had time to arrive. Oldest first. */
export function labelCommits(clone) {
  const git = gitIn(clone);
  const all = commitsOf(git);
  const labelled = all.filter(({ time }) => time < all[0].time - YEAR).slice(0, MOST.commits);
  const faults = new Map(labelled.map(({ id }) => [id, {}]));
  for (const { id, files } of all.filter((commit) => commit.time >= labelled.at(-1).time && isFix(commit))) {
    for (const file of files) {
      const lines = removedLines(git, id, file);
      if (lines.length === 0 || lines.length > MOST.linesOfFix) continue;
      for (const { commit, name, line } of originsOf(git, id, file, lines))
        if (faults.has(commit)) (faults.get(commit)[name] ??= []).push(line);
    }
  }
  return labelled.reverse().map(({ id, files }) => ({ id, files, fixed_lines: faults.get(id) }));
}
