// Asks a commit's subject at its parent, and counts how often a production symbol that the commit changed is among the
// first ten results. It takes the newest commits of each history that change one to ten such symbols. grep ranks the
// same symbols by their matching lines.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../workspaces.js';
import { judged, output, scratch } from './run.js';

const [COMMITS, TOP, COMPACT_TOP, MOST_SYMBOLS, MOST_FILES] = [40, 10, 5, 10, 12];
const SOURCE = /\.(py|go|java|[jt]sx?)$/;
const LIKELY_TEST = /(^|\/)(tests?|__tests__|playground)\/|[._]test\.|\.spec\./;
const FILLERS = /^(and|are|for|from|not|the|that|when|with|fix|feat|add|use)$/;

const openWith = async (checkout, dir) =>
  (await import(pathToFileURL(path.join(checkout, 'dist/index.js')))).openRepository(dir, { dataDir: scratch() });

/** The commits that edit production code, newest first, without the number of their pull request. */
function commitsOf(git) {
  const log = git('log', '--no-merges', '-n3000', '--diff-filter=M', '--name-only', '--format=%x00%H %s');
  return log
    .split('\0')
    .slice(1)
    .map((entry) => entry.trim().split(/\n+/))
    .map(([head, ...files]) => ({
      id: head.slice(0, 40),
      subject: head.slice(41).replace(/\s*\(#\d+\)/g, ''),
      files: files.filter((file) => SOURCE.test(file) && !LIKELY_TEST.test(file)),
    }))
    .filter(({ files, subject }) => files.length > 0 && files.length <= MOST_FILES && /[a-z]{3}/i.test(subject));
}

const innermost = (symbols, first, last = first) =>
  symbols?.findLast(({ line_start, line_end }) => line_start <= first && last <= line_end)?.qualified_name;

/** The symbols that hold a removed line, or both sides of an inserted one. */
function changedBy(git, { id, files }, symbolsIn) {
  const names = files.flatMap((file) =>
    [...git('diff', '-U0', `${id}~`, id, '--', file).matchAll(/^@@ -(\d+)(?:,(\d+))?/gm)].flatMap(
      ([, at, count = 1]) =>
        count === '0'
          ? innermost(symbolsIn.get(file), +at, +at + 1)
          : Array.from({ length: +count }, (_, next) => innermost(symbolsIn.get(file), +at + next)),
    ),
  );
  return new Set(names.filter(Boolean));
}

function byGrep(dir, subject, symbolsIn) {
  const words = (subject.toLowerCase().match(/\w{3,}/g) ?? []).filter((word) => !FILLERS.test(word));
  const counts = new Map();
  for (const [file, symbols] of symbolsIn) {
    const lines = fs.readFileSync(path.join(dir, file), 'utf8').toLowerCase().split('\n');
    lines.forEach((line, at) => {
      const hits = words.filter((word) => line.includes(word)).length;
      const name = hits && innermost(symbols, at + 1);
      if (name) counts.set(name, (counts.get(name) ?? 0) + hits);
    });
  }
  return [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a)).slice(0, TOP);
}

async function sharesOf(source, baseline) {
  const dir = scratch();
  output('git', ['clone', '-q', source, dir]);
  const git = (...args) => output('git', args, dir);
  const tools = { crg: await openWith(ROOT, dir) };
  if (baseline) tools.baseline = await openWith(baseline, dir);
  const hits = {};
  let asked = 0;
  for (const commit of commitsOf(git)) {
    git('checkout', '-q', '--force', `${commit.id}~`);
    const symbolsIn = new Map();
    for (const node of (await tools.crg.largeFunctions({ minLines: 1, limit: 1e6 })).results.filter(
      (one) => !one.is_test,
    ))
      symbolsIn.set(node.file_path, [...(symbolsIn.get(node.file_path) ?? []), node]);
    const changed = changedBy(git, commit, symbolsIn);
    if (changed.size === 0 || changed.size > MOST_SYMBOLS) continue;
    const found = { grep: byGrep(dir, commit.subject, symbolsIn) };
    for (const [name, tool] of Object.entries(tools))
      found[name] = (await tool.search({ query: commit.subject, limit: TOP })).results.map((one) => one.qualified_name);
    found.compact = found.crg.slice(0, COMPACT_TOP);
    for (const [name, list] of Object.entries(found))
      hits[name] = (hits[name] ?? 0) + Number(list.some((one) => changed.has(one)));
    if (++asked === COMMITS) break;
  }
  for (const tool of Object.values(tools)) await tool.close();
  if (asked < COMMITS) throw new Error(`${source} has only ${asked} commits that fit, and ${COMMITS} are needed.`);
  return Object.fromEntries(Object.entries(hits).map(([name, count]) => [name, count / asked]));
}

/** `histories` are clones, and `baseline` is another built checkout of crg. */
export async function search({ histories, baseline }) {
  if (histories.length === 0) {
    console.log('search: not run, since no --history names a clone');
    return [];
  }
  const all = [];
  const meanOf = (name) => all.reduce((sum, shares) => sum + shares[name], 0) / all.length;
  const show = (label, shareOf) =>
    console.log(
      `search ${label}`.padEnd(25),
      ...Object.keys(all[0]).map((name) => `${name} ${shareOf(name).toFixed(3)} `),
    );
  for (const source of histories) {
    all.push(await sharesOf(source, baseline));
    show(path.basename(source), (name) => all.at(-1)[name]);
  }
  show('mean', meanOf);
  return judged('search', 'mean lead over grep', meanOf('crg') - meanOf('grep'), { least: 0 });
}
