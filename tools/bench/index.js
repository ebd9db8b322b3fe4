// Runs every part unless some are named. Corpora come from npm and Debian, and are kept in the temporary folder.
// Exits 1 if a figure is short of its target.
import fs from 'node:fs';
import os from 'node:os';
import { parseArgs } from 'node:util';
import { accuracy } from './accuracy.js';
import { branches } from './branches.js';
import { growth } from './growth.js';
import { renames } from './renames.js';
import { scale } from './scale.js';
import { search } from './search.js';
import { speed } from './speed.js';

const PARTS = { accuracy, speed, branches, growth, scale, renames, search };
const USAGE = `usage: npm run bench -- [${Object.keys(PARTS).join('] [')}] [CORPUS...]
  --runs N             samples for each median
  --show N             list N misses, wrong answers or compiler errors
  --seed S             which symbols are renamed
  --history CLONE      a repository whose last commits are reviewed, or searched for; repeat it for more
  --baseline CHECKOUT  another built crg, to search beside this one`;

const options = {
  runs: { type: 'string', default: '3' },
  show: { type: 'string', default: '0' },
  seed: { type: 'string', default: '1' },
  history: { type: 'string', multiple: true, default: [] },
  baseline: { type: 'string' },
};
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const names = positionals.filter((word) => !Object.hasOwn(PARTS, word));
const settings = { ...values, names, histories: values.history, runs: Number(values.runs), show: Number(values.show) };
if (
  !(settings.runs >= 1 && settings.show >= 0) ||
  names.some((name) => !fs.existsSync(new URL(`corpora/${name}.json`, import.meta.url)))
) {
  console.error(USAGE);
  process.exit(2);
}

console.log(`${os.availableParallelism()} cores of ${os.cpus()[0].model}, Node.js ${process.versions.node}`);
const chosen = Object.keys(PARTS).filter((part) => positionals.includes(part));
const short = [];
for (const part of chosen.length ? chosen : Object.keys(PARTS)) short.push(...(await PARTS[part](settings)));
console.log(short.length ? `short of target: ${[...new Set(short)].join(', ')}` : 'every figure on target');
process.exitCode = short.length ? 1 : 0;
