import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ROOT } from '../workspaces.js';

export const CRG = path.join(ROOT, 'packages/cli/bin/run.js');

const top = fs.mkdtempSync(path.join(os.tmpdir(), 'crg-bench-'));
process.on('exit', () => fs.rmSync(top, { recursive: true, force: true }));

/** A folder that is removed when the process ends. */
export const scratch = () => fs.mkdtempSync(path.join(top, 'd-'));

/** Standard output of a program that must succeed. */
export function output(command, args, cwd, env = {}) {
  const options = {
    cwd,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
    maxBuffer: 1 << 29,
  };
  const { status, stdout, stderr, error } = spawnSync(command, args, options);
  if (status === 0) return stdout;
  throw new Error(
    `${path.basename(command)} ${args.join(' ')} ended with ${status}: ${error?.message ?? stderr.trim()}`,
  );
}

/** Node cannot read a child's peak memory, and Python can. */
const TIMER = `import json, resource, subprocess, sys, time
start = time.perf_counter()
out = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, check=True, text=True).stdout
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps([time.perf_counter() - start, usage.ru_maxrss / 1024, out]))`;

/**
 * Runs a tool's commands in order; the last must print `expected`. Gives their seconds, and the largest process's
 * megabytes.
 */
export function measure({ bin = CRG, repo, env }, commands, expected) {
  const runs = commands.map((args) => JSON.parse(output('python3', ['-c', TIMER, bin, ...args], repo, env)));
  const printed = runs.at(-1)[2];
  if (!printed.includes(expected)) throw new Error(`${bin} ${commands.at(-1).join(' ')} did not mention ${expected}`);
  return {
    seconds: runs.reduce((sum, [seconds]) => sum + seconds, 0),
    megabytes: Math.max(...runs.map(([, size]) => size)),
    printed,
  };
}

export const median = (list) => list.toSorted((a, b) => a - b)[list.length >> 1];

/** Prints one figure beside its target. Returns its name if it is short. */
export function judged(name, detail, value, { most = Infinity, least = -Infinity }) {
  const isMet = value <= most && value >= least;
  const target = most < Infinity ? `at most ${most}` : least > -Infinity ? `at least ${least}` : 'no target';
  console.log(
    `${name.padEnd(26)}${detail.padEnd(38)}${value.toFixed(3).padStart(9)}  (${target})${isMet ? '' : '  SHORT'}`,
  );
  return isMet ? [] : [name];
}
