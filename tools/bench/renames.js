// node tools/bench/renames.js [--renames N] [--seed S] [--show] [CORPUS...]
// Applies N seeded renames of symbols to each corpus, and counts those after which its compiler has no new error. They
// are compiled together, since each has a name of its own and so cannot mend another's fault. A batch that fails is
// split until the culprits are known. A rename that crg refuses is counted apart, and another is drawn.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { openRepository } from '../../dist/index.js';
import { closeCompilers, COMPILERS } from './compilers.js';
import { corpusDir, loadSpec, sourceFiles } from './corpus.js';
import { output, scratch } from './run.js';

const CORPORA = ['rxjs', 'gin', 'jsoup'];
const options = {
  renames: { type: 'string', default: '50' },
  seed: { type: 'string', default: '1' },
  show: { type: 'boolean' },
};
const { values, positionals } = parseArgs({ allowPositionals: true, options });
if (!(Number(values.renames) >= 1) || positionals.some((name) => !CORPORA.includes(name))) {
  console.error(`usage: renames.js [--renames N] [--seed S] [--show] [${CORPORA.join('|')}...]`);
  process.exit(2);
}

const rankOf = ({ qualified_name }) => createHash('sha1').update(`${values.seed} ${qualified_name}`).digest('hex');

/** Production symbols of every kind whose name the corpus spells more than once, one for each name. */
function draw(nodes, texts) {
  const counts = new Map();
  for (const word of texts.join('\n').match(/\w+/g)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const ranked = nodes
    .filter(({ kind, name, is_test, parent_name }) => kind !== 'File' && !is_test && name !== parent_name)
    .filter(({ name }) => counts.get(name) > 1 && name !== 'constructor')
    .sort((a, b) => (rankOf(a) < rankOf(b) ? -1 : 1));
  return ranked.filter((node, at) => ranked.findIndex(({ name }) => name === node.name) === at);
}

async function measure(name) {
  const [spec, { scope, folder = '', errors }] = [loadSpec(name), COMPILERS[name]];
  const dir = path.join(scratch(), folder);
  output('git', ['clone', '-q', corpusDir(spec), dir]);
  const git = (...args) => output('git', args, dir);
  const files = () => sourceFiles(dir).filter((file) => scope.test(file));
  const compile = () => errors(dir, files(), spec.oracle, {});
  const placeOf = ({ file, line }) => `${path.dirname(file)}:${path.basename(file).replace(/Renamed\d+/, '')}:${line}`;
  const known = new Set((await compile()).map(placeOf));
  const repository = await openRepository(dir, { dataDir: scratch() });
  const { nodes } = await repository.export();
  const texts = files().map((file) => fs.readFileSync(path.join(dir, file), 'utf8'));

  /** An earlier rename may have changed the symbol's qualified name, but not its line. */
  async function apply({ node, newName }) {
    const { results } = await repository.query({
      pattern: 'file_summary',
      target: files().find((file) => file.replace(/Renamed\d+/, '') === node.file_path),
      maxResults: 1e6,
    });
    const now = results.find((one) => one.name === node.name && one.line_start === node.line_start);
    return repository.rename({ oldName: now.qualified_name, newName, apply: true });
  }
  const freshErrors = async () => (await compile()).filter((error) => !known.has(placeOf(error)));
  async function culprits(batch, isApplied) {
    if (!isApplied) {
      git('checkout', '-q', '.');
      git('clean', '-qfd');
      for (const one of batch) await apply(one);
    }
    const errors = await freshErrors();
    if (errors.length === 0 || batch.length === 1) return errors.slice(0, 1).map((error) => ({ ...batch[0], error }));
    const isBlamed = ({ node }) =>
      errors.some(({ message }) => new RegExp(`\\b${node.name}(Renamed\\d+)?\\b`).test(message));
    const blamed = batch.filter(isBlamed);
    const first = blamed.length > 0 && blamed.length < batch.length ? blamed : batch.slice(0, batch.length >> 1);
    return [...(await culprits(first)), ...(await culprits(batch.filter((one) => !first.includes(one))))];
  }

  const [done, refused] = [[], []];
  for (const node of draw(
    nodes.filter(({ file_path }) => scope.test(file_path)),
    texts,
  )) {
    const one = { node, newName: `${node.name}Renamed${done.length}` };
    await apply(one).then(
      (result) => done.push({ ...one, result }),
      (error) => refused.push(error.message),
    );
    if (done.length === Number(values.renames)) break;
  }
  if (values.show) for (const error of await freshErrors()) console.log(`  ${placeOf(error)} ${error.message}`);
  const failed = await culprits(done, true);
  await repository.close();
  for (const message of refused) console.log(`  refused: ${message}`);
  for (const { node, error, result } of failed) {
    const isListed = result.possible_uses.some((use) => placeOf(use) === placeOf(error));
    console.log(
      `  failed: ${node.qualified_name}: ${error.file}:${error.line}${isListed ? ' (listed)' : ''} ${error.message}`,
    );
  }
  const edits = done.reduce((sum, { result }) => sum + result.total, 0);
  console.log(
    `${name}: ${done.length - failed.length} of ${done.length} compile, ${edits} edits, ${refused.length} refused`,
  );
  return failed.length;
}

let failures = 0;
for (const name of positionals.length > 0 ? positionals : CORPORA) failures += await measure(name);
closeCompilers();
process.exitCode = failures > 0 ? 1 : 0;
