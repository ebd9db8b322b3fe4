// Applies seeded renames of symbols to each corpus, and counts those after which its compiler has no new error. They
// are compiled together, since each has a name of its own and so cannot mend another's fault. A batch that fails is
// split until the culprits are known. A rename that crg refuses is counted apart, and another is drawn.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { openRepository } from '../../dist/index.js';
import { closeCompilers, COMPILERS } from './compilers.js';
import { corpusDir, loadSpec, sourceFiles } from './corpus.js';
import { judged, output, scratch } from './run.js';

const CORPORA = ['rxjs', 'gin', 'jsoup'];
const RENAMES = 50;

/** Production symbols of every kind whose name the corpus spells more than once, one for each name. */
function draw(nodes, texts, seed) {
  const rankOf = ({ qualified_name }) => createHash('sha1').update(`${seed} ${qualified_name}`).digest('hex');
  const counts = new Map();
  for (const word of texts.join('\n').match(/\w+/g)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const ranked = nodes
    .filter(({ kind, name, is_test, parent_name }) => kind !== 'File' && !is_test && name !== parent_name)
    .filter(({ name }) => counts.get(name) > 1 && name !== 'constructor')
    .sort((a, b) => (rankOf(a) < rankOf(b) ? -1 : 1));
  return ranked.filter((node, at) => ranked.findIndex(({ name }) => name === node.name) === at);
}

async function measure(name, { seed, show }) {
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
  const inScope = nodes.filter(({ file_path }) => scope.test(file_path));
  for (const node of draw(inScope, texts, seed)) {
    const one = { node, newName: `${node.name}Renamed${done.length}` };
    await apply(one).then(
      (result) => done.push({ ...one, result }),
      (error) => refused.push(error.message),
    );
    if (done.length === RENAMES) break;
  }
  if (show)
    for (const error of (await freshErrors()).slice(0, show)) console.log(`  ${placeOf(error)} ${error.message}`);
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
  const compiling = done.length - failed.length;
  const detail = `${compiling} compile, ${edits} edits, ${refused.length} refused`;
  return judged(`${name} renames`, detail, compiling / RENAMES, { least: 1 });
}

/** Needs `go` and a JDK on PATH. */
export async function renames({ names, ...settings }) {
  const short = [];
  for (const name of CORPORA) if (!names.length || names.includes(name)) short.push(...(await measure(name, settings)));
  closeCompilers();
  return short;
}
