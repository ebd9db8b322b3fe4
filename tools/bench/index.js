// npm run bench -- [accuracy] [speed] [scale] [CORPUS...] [--runs N] [--show N]
// Runs every part unless some are named. Corpora come from npm and Debian, and are kept in the temporary folder.
// --show lists N misses and wrong answers. Exits 1 if a figure is short of its target.
import fs from 'node:fs';
import os from 'node:os';
import { parseArgs } from 'node:util';
import { accuracy } from './accuracy.js';
import { scale } from './scale.js';
import { speed } from './speed.js';

const PARTS = { accuracy, speed, scale };

const options = { runs: { type: 'string', default: '3' }, show: { type: 'string', default: '0' } };
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const names = positionals.filter((word) => !Object.hasOwn(PARTS, word));
const settings = { names, runs: Number(values.runs), show: Number(values.show) };
if (
  !(settings.runs >= 1 && settings.show >= 0) ||
  names.some((name) => !fs.existsSync(new URL(`corpora/${name}.json`, import.meta.url)))
) {
  console.error('usage: npm run bench -- [accuracy] [speed] [scale] [CORPUS...] [--runs N] [--show N]');
  process.exit(2);
}

console.log(`${os.availableParallelism()} cores of ${os.cpus()[0].model}, Node.js ${process.versions.node}`);
const chosen = Object.keys(PARTS).filter((part) => positionals.includes(part));
const short = [];
for (const part of chosen.length ? chosen : Object.keys(PARTS)) short.push(...(await PARTS[part](settings)));
console.log(short.length ? `short of target: ${[...new Set(short)].join(', ')}` : 'every figure on target');
process.exitCode = short.length ? 1 : 0;
