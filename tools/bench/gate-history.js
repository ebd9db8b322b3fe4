// node tools/bench/gate-history.js [--commits N] REPOSITORY...
// Judges each of the last commits on a clone's first-parent line against its parent. Prints every break, to be checked
// against the source, every unknown, and the count of each verdict. Exits 1 if `unknown` is too common.
import path from 'node:path';
import { parseArgs } from 'node:util';
import { openRepository } from '../../dist/index.js';
import { judged, output, scratch } from './run.js';

const options = { commits: { type: 'string', default: '100' } };
const { values, positionals } = parseArgs({ allowPositionals: true, options });
if (positionals.length === 0 || !(Number(values.commits) >= 1)) {
  console.error('usage: gate-history.js [--commits N] REPOSITORY...');
  process.exit(2);
}

function printFindings(commit, { verdict, breaking_changes, api_changes, unknowns }) {
  const print = (kind, text) => console.log(`  ${commit.slice(0, 9)} ${kind} ${text}`);
  for (const { file_path, line, reason } of breaking_changes.flatMap(({ sites }) => sites))
    print('broken ', `${file_path}:${line} ${reason}`);
  for (const { qualified_name, reason } of api_changes) print('api    ', `${qualified_name}: ${reason}`);
  if (verdict === 'unknown') for (const { file_path, reason } of unknowns) print('unknown', `${file_path}: ${reason}`);
}

async function verdictsOf(folder) {
  const log = output('git', ['log', '--first-parent', '--format=%H %P', `-${values.commits}`], folder);
  const commits = log
    .trim()
    .split('\n')
    .map((line) => line.trim().split(' '));
  const repository = await openRepository(folder, { dataDir: scratch() });
  const verdicts = [];
  for (const [head, base] of commits.filter(([, parent]) => parent).reverse()) {
    const report = await repository.detectChanges({ base, head });
    printFindings(head, report);
    verdicts.push(report.verdict);
  }
  await repository.close();
  const counts = [...new Set(verdicts)].sort().map((one) => `${verdicts.filter((v) => v === one).length} ${one}`);
  console.log(`${path.basename(folder)} up to ${commits[0][0].slice(0, 9)}: ${counts.join(', ')}`);
  return verdicts;
}

const all = [];
for (const folder of positionals) all.push(...(await verdictsOf(path.resolve(folder))));
const unknown = all.filter((verdict) => verdict === 'unknown').length;
process.exitCode = judged('unknown', `${unknown} of ${all.length} commits`, unknown / all.length, { most: 0.2 }).length;
