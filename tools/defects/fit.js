// Fits the defect model to what record.js saved, and writes its weights:
//
//   node tools/defects/fit.js CACHE NAME... [--test NAME]...
//
// It prints the AUC of each NAME under a fit that left it out, and of each --test under the weights that it writes,
// beside that of added lines.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { ROOT } from '../workspaces.js';
import { isLabelled, wasFixed } from './commits.js';
import { fitLogistic } from './logistic.js';
import { printRates, rates } from './rates.js';

const SOURCE = path.join(ROOT, 'plugins/defect-likelihood/src');
const PENALTY = 3;

const options = { test: { type: 'string', multiple: true, default: [] } };
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const [cache, ...names] = positionals;
if (names.length < 2 || values.test.some((name) => names.includes(name))) {
  console.error('usage: fit.js CACHE NAME NAME... [--test OTHER]...');
  process.exit(2);
}

/** The plugin's own code, so that the fit and the product cannot measure differently. */
async function loadModel() {
  const contents = ['features', 'measures', 'model'].map((file) => `export * from './${file}.ts';`).join('\n');
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: SOURCE },
    tsconfig: path.join(ROOT, 'tsconfig.base.json'),
    bundle: true,
    format: 'esm',
    platform: 'node',
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
const { changeFeatures, deciding, editFeatures, judgeEdit, measure, predict } = await loadModel();

/** Each commit's `weight` is how many of the labelled commits it stands for, since the sample favours fixed ones. */
function commitsOf(name) {
  const fileOf = (id) => path.join(cache, name, `${id}.json`);
  const read = (id) => JSON.parse(fs.readFileSync(fileOf(id), 'utf8'));
  const labels = read('labels');
  return [true, false].flatMap((side) => {
    const all = labels.filter((commit) => wasFixed(commit) === side);
    const saved = all.filter(({ id }) => fs.existsSync(fileOf(id))).map(({ id }) => read(id));
    return saved
      .filter(({ edits }) => edits.some(isLabelled))
      .map((commit) => ({
        ...commit,
        group: name,
        weight: all.length / saved.length,
        measures: measure(commit.edits, commit.history),
      }));
  });
}

function weightsFor(features, samples) {
  const { slopes, intercept } = fitLogistic(samples, PENALTY);
  const named = [['intercept', intercept], ...features.map(([id], at) => [id, slopes[at]])];
  return Object.fromEntries(named.map(([id, weight]) => [id, Number(weight.toFixed(3))]));
}

/** The edits of one commit share its weight, so that a few large commits do not decide the fit. */
function editSamples({ edits, measures, group, weight }) {
  const valuesAt = (at) => editFeatures.map(([, { value }]) => value(measures[at]));
  return edits.flatMap((edit, at) =>
    isLabelled(edit) ? { values: valuesAt(at), group, weight: weight / edits.length, isPositive: edit.fixed } : [],
  );
}

function fit(commits) {
  const edit = weightsFor(editFeatures, commits.flatMap(editSamples));
  const changeSample = ({ measures, group, weight, fixed }) => {
    const judged = deciding(measures.map((one) => judgeEdit(one, edit)));
    return { values: changeFeatures.map(([, value]) => value(judged)), group, weight, isPositive: fixed };
  };
  return { edit, change: weightsFor(changeFeatures, commits.map(changeSample)) };
}

function judge(commits, weights) {
  const scored = commits.map((commit) => {
    const { likelihood, edits } = predict(commit.edits, commit.history, weights);
    return {
      ...commit,
      likelihood,
      edits: commit.edits.map((edit, at) => ({ ...edit, ...edits[at] })).filter(isLabelled),
    };
  });
  return ['likelihood', 'added'].map((key) => rates(scored, key));
}

const commits = names.flatMap(commitsOf);
const weights = fit(commits);
fs.writeFileSync(path.join(SOURCE, 'weights.json'), `${JSON.stringify(weights, null, 2)}\n`);
const leftOut = (name) =>
  judge(
    commits.filter(({ group }) => group === name),
    fit(commits.filter(({ group }) => group !== name)),
  );
console.log(`Fitted to ${commits.length} commits.`);
printRates(
  'Each left out: defect_likelihood / added lines',
  names.map((name) => [name, leftOut(name)]),
);
if (values.test.length > 0)
  printRates(
    'Unseen: defect_likelihood / added lines',
    values.test.map((name) => [name, judge(commitsOf(name), weights)]),
  );
