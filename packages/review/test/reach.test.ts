/*
 * Each of `reach/*.txt` is a small project, with `-- path` before every file. Its code and its runner's hooks get in
 * many ways to functions named `hit…`, which a test must reach, and `miss…`, which none may. The last file declares
 * them, by its line with `NAME`.
 */
import fs from 'node:fs';
import { filesIn } from '../../testkit/test/wired-sample.js';
import { open, Repo } from './support.js';

const SAMPLES = new URL('./reach', import.meta.url);

test.each(fs.readdirSync(SAMPLES))('tests reach what runs in %s', async (sample) => {
  const text = fs.readFileSync(new URL(sample, `${SAMPLES.href}/`), 'utf8');
  const names = [...new Set(text.match(/\b(hit|miss)(_|[A-Z])\w+|\b(Hit|Miss)[A-Z]\w+/g))];
  const declared = text.replace(/.*NAME.*/, (line) => names.map((name) => line.replace('NAME', name)).join('\n'));
  const repository = await open(Repo.of(filesIn(declared)));
  const map = await repository.export({ format: 'test-map' });
  const reached = { forwards: [], backwards: [] };
  for (const name of names) {
    const symbol = Object.keys(map).find((one) => one.split(/\W/).at(-1) === name);
    if (map[symbol].length > 0) reached.forwards.push(name);
    if ((await repository.tests({ symbol, base: 'HEAD' })).test_files.length > 0) reached.backwards.push(name);
  }
  const hits = names.filter((name) => /^hit/i.test(name));
  expect(hits.length).toBeGreaterThan(5);
  expect(reached).toEqual({ forwards: hits, backwards: hits });
});
