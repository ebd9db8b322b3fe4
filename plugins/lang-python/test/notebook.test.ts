import { resolveFiles } from '@crg/testkit';
import plugin from '../src/index.js';

const code = (text, more) => ({ cell_type: 'code', ...more, source: text.split(/(?<=\n)/) });
const notebook = (cells, language = 'python') =>
  JSON.stringify({ cells, metadata: { kernelspec: { language } } }, undefined, 1);
const parse = async (text) => (await plugin.languages[0].createParser()).parse('a.ipynb', text);
const hashes = async (text) => (await parse(text)).symbols.map(({ tokenHash }) => tokenHash);

const cells = (more) => [
  code('!pip install shop\nfrom shop import load\n%matplotlib inline', more),
  code('%%bash\nif true; then ls; fi', more),
  code('def plot():\n    return (1\n% load())', more),
  code('%time plot()\nplot?\nfiles = !ls', more),
];

test('code cells are one file, whose lines are those of the JSON', async () => {
  const text = notebook(cells());
  const { edges } = await resolveFiles(plugin.languages, { 'a.ipynb': text, 'shop.py': 'def load(): ...\n' });
  const calls = edges.filter(({ kind }) => kind === 'CALLS');
  expect(calls.map(({ target, line }) => [target, text.split('\n')[line - 1].trim()]).sort()).toEqual([
    ['a.ipynb::plot', '"%time plot()\\n",'],
    ['shop.py::load', '"% load())"'],
  ]);
  expect((await parse(text)).errorLines).toEqual([]);
});

test('outputs, counts, prose and the layout of the JSON change nothing, and a magic does', async () => {
  const before = await hashes(notebook(cells()));
  const run = cells({ execution_count: 3, outputs: [{ text: ['def other(): ...\n'] }] });
  expect(await hashes(notebook([{ cell_type: 'markdown', source: ['# Title'] }, ...run]))).toEqual(before);
  expect(
    await hashes(JSON.stringify({ cells: run.map((cell) => ({ ...cell, source: cell.source.join('') })) })),
  ).toEqual(before);
  expect(await hashes(notebook(cells()).replace('install shop', 'install other'))).not.toEqual(before);
});

test.each([notebook([code('f(1)')], 'R'), notebook(cells()).slice(0, 60)])(
  'what cannot be read says so: %#',
  async (text) => {
    expect((await parse(text)).errorLines).toEqual([1]);
  },
);
