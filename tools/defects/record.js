// Saves what crg hands a defect model for each labelled commit, with the edits that a later fix touched:
//
//   node tools/defects/record.js CACHE NAME=CLONE... [--sample N]
//
// CACHE/NAME/labels.json and one file for each commit are made once, so a run may be stopped and resumed. --sample
// takes at most N commits, half of them later fixed. Each commit is read from a clone that holds nothing newer.
// The graph is not saved, and the risk scores mean nothing, since only the changed files are indexed.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { openRepository, PLUGIN_API_VERSION } from '../../dist/index.js';
import { borrowerOf, sampleOf, wasFixed, withLabels } from './commits.js';
import { gitIn, labelCommits } from './label.js';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { sample: { type: 'string' } } });
const [cache, ...clones] = positionals;
if (clones.length === 0 || !clones.every((clone) => clone.includes('='))) {
  console.error('usage: record.js CACHE NAME=CLONE... [--sample N]');
  process.exit(2);
}

const TEST_FILE = /(^|\/)(tests?|__tests__)\/|[._](test|spec)\.\w+$/;

function saved(file, make) {
  if (!fs.existsSync(file)) fs.writeFileSync(file, JSON.stringify(make()));
  return JSON.parse(fs.readFileSync(file, 'utf8'));
}

/** Makes `main` a copy of a commit, on its real history, with the changed files alone. They index in a moment. */
function isolate(root, id) {
  const [when, subject, ...rows] = gitIn(root)(
    'show',
    '--raw',
    '--no-abbrev',
    '--no-renames',
    '--format=%ct%n%s',
    id,
  ).split('\n');
  const files = rows
    .map((row) => /^:(\d+) (\d+) (\w+) (\w+) \w\t(.*)/.exec(row))
    .filter((row) => row && !TEST_FILE.test(row[5]));
  const commit = (message, parent, side) => [
    'commit refs/heads/main',
    `committer crg <> ${when} +0000`,
    `data ${Buffer.byteLength(message)}\n${message}`,
    ...parent,
    'deleteall',
    ...files
      .filter((row) => row[1 + side].startsWith('100'))
      .map((row) => `M ${row[1 + side]} ${row[3 + side]} ${row[5]}`),
  ];
  const input = `${[...commit('', [`from ${id}^`], 0), ...commit(subject, [], 1)].join('\n')}\n`;
  execFileSync('git', ['fast-import', '--quiet', '--force'], { cwd: root, input });
}

/** A model that keeps its last input, as plain data. */
function recorder() {
  const model = {
    id: 'recorder',
    predict(edits, history) {
      const paths = new Set(edits.map(({ symbol }) => symbol.file_path));
      model.input = {
        edits: edits.map(({ graph: _graph, ...edit }) => edit),
        history: { ...history, earlier: history.earlier.filter((commit) => commit.paths.some((p) => paths.has(p))) },
      };
      return { likelihood: 0, reasons: [], edits: edits.map(() => ({ likelihood: 0, reasons: [], priority: 0 })) };
    },
  };
  return model;
}

async function record(folder, clone) {
  fs.mkdirSync(folder, { recursive: true });
  const commits = saved(path.join(folder, 'labels.json'), () => labelCommits(clone));
  const chosen = sampleOf(commits, values.sample);
  const root = borrowerOf(clone);
  const model = recorder();
  const plugin = { name: 'recorder', apiVersion: PLUGIN_API_VERSION, defectModels: [model] };
  const repository = await openRepository(root, { plugins: [plugin] });
  for (const commit of chosen) {
    const file = path.join(folder, `${commit.id}.json`);
    if (fs.existsSync(file)) continue;
    isolate(root, commit.id);
    model.input = { edits: [] };
    await repository.detectChanges({ base: 'main^', head: 'main', maxResults: 1, maxFlows: 1 });
    saved(file, () => ({ ...model.input, ...withLabels(gitIn(root), commit, model.input.edits) }));
  }
  await repository.close();
  console.log(
    `${path.basename(folder)}: ${chosen.length} of ${commits.length} commits, ${commits.filter(wasFixed).length} later fixed`,
  );
}

for (const [name, clone] of clones.map((one) => one.split('='))) await record(path.join(cache, name), clone);
