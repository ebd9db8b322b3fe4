// Times the review of each history's last 15 commits beside the fastest peer, in turns.
import fs from 'node:fs';
import path from 'node:path';
import { cached } from './corpus.js';
import { judged, measure, median, output, scratch } from './run.js';

const PEER = '@optave/codegraph@3.11.2';
const COMMITS = 15;
/** Geometric means of the ratios to the peer. `unseen` has no target. */
const TARGETS = { cold: 1, unseen: Infinity, switch: 0.8, again: 0.8, memory: 1.25 };

function tools() {
  const home = cached(`peer-${PEER}`, (dir) => {
    output('npm', ['install', '--prefix', dir, '--ignore-scripts', PEER], dir);
    output('npm', ['rebuild', 'better-sqlite3'], dir);
  });
  const bin = path.join(home, 'node_modules/.bin/codegraph');
  return [
    { folder: '.crg', index: [], ask: (base) => ['review', '--base', base, '--json'] },
    { bin, folder: '.codegraph', index: [['build']], ask: (base) => ['diff-impact', base, '--json'] },
  ];
}

function round({ bin, folder, index, ask }, history) {
  const tool = { bin, repo: scratch(), env: { HOME: scratch() } };
  const git = (...args) => output('git', args, tool.repo).trim();
  git('clone', '-q', '--shared', path.resolve(history), '.');
  const [head, base] = [git('rev-parse', 'HEAD'), git('rev-parse', `HEAD~${COMMITS}`)];
  const reviewAt = (commit, since) => {
    git('checkout', '-q', commit);
    return measure(tool, [...index, ask(since)], '{');
  };
  const reviewFromBase = () => {
    reviewAt(base, 'HEAD');
    return reviewAt(head, base).seconds;
  };
  const cold = reviewAt(head, base);
  const times = { switch: reviewFromBase(), again: measure(tool, [ask(base)], '{').seconds };
  fs.rmSync(path.join(tool.repo, folder), { recursive: true });
  return { ...times, cold: cold.seconds, memory: cold.megabytes, unseen: reviewFromBase() };
}

export function branches({ histories, runs }) {
  if (histories.length === 0) {
    console.log('branches: skipped, since no --history is given');
    return [];
  }
  const both = tools();
  const ratios = histories.map((history) => {
    const rounds = Array.from({ length: runs }, () => both.map((tool) => round(tool, history)));
    const medians = Object.keys(TARGETS).map((key) => [
      key,
      ...both.map((_, at) => median(rounds.map((one) => one[at][key]))),
    ]);
    const cells = medians.map(([key, ours, peers]) => `${key} ${ours.toFixed(2)} / ${peers.toFixed(2)}`);
    console.log(`${path.basename(history).padEnd(12)}${cells.join('   ')}`);
    return Object.fromEntries(medians.map(([key, ours, peers]) => [key, ours / peers]));
  });
  return Object.entries(TARGETS).flatMap(([key, most]) => {
    const all = ratios.map((one) => one[key]);
    const mean = all.reduce((product, ratio) => product * ratio) ** (1 / all.length);
    return judged(`branches ${key}`, `worst ${Math.max(...all).toFixed(2)}`, mean, { most });
  });
}
