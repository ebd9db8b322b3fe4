// Scores the built product against the fixes that followed real commits:
//
//   node tools/defects/backtest.js NAME=CLONE... [--sample N]
//
// Unlike fit.js it indexes each whole commit, so it is slower, and can score what rests on the graph.
import { parseArgs } from 'node:util';
import { openRepository } from '../../dist/index.js';
import { borrowerOf, isLabelled, sampleOf, withLabels } from './commits.js';
import { gitIn, labelCommits } from './label.js';
import { printRates, rates } from './rates.js';

const KEYS = ['defect_likelihood', 'priority', 'added', 'risk_score'];

const { values, positionals } = parseArgs({ allowPositionals: true, options: { sample: { type: 'string' } } });
if (positionals.length === 0 || !positionals.every((clone) => clone.includes('='))) {
  console.error('usage: backtest.js NAME=CLONE... [--sample N]');
  process.exit(2);
}

async function judge(clone) {
  const root = borrowerOf(clone);
  const git = gitIn(root);
  const repository = await openRepository(root);
  const judged = [];
  for (const commit of sampleOf(labelCommits(clone), values.sample)) {
    git('update-ref', 'refs/heads/main', commit.id);
    const report = await repository.detectChanges({ base: `${commit.id}^`, head: commit.id, maxResults: 10_000 });
    const symbols = report.changed_functions.filter((symbol) => !symbol.is_test && isLabelled(symbol));
    const edits = symbols.map((symbol) => ({ ...symbol, symbol }));
    // A commit that changes no symbol is easy for any score.
    if (edits.length > 0) judged.push({ ...report, ...withLabels(git, commit, edits) });
  }
  await repository.close();
  return KEYS.map((key) => rates(judged, key));
}

const results = [];
for (const [name, clone] of positionals.map((one) => one.split('='))) results.push([name, await judge(clone)]);
printRates(`${KEYS.join(' / ')}. A whole commit has no priority.`, results);
