/*
 * Each of `reach/*.txt` is a small project, with `-- path` before every file. Its code and its runner's hooks get in
 * many ways to functions named `hit…`, which a test must reach, and `miss…`, which none may. The last file declares
 * them, by its line with `NAME`.
 */
import fs from 'node:fs';
import { filesIn } from '../../testkit/test/wired-sample.js';
import { edited } from './support.js';

const SAMPLES = new URL('./reach', import.meta.url);

test.each(fs.readdirSync(SAMPLES))('tests reach what runs in %s', async (sample) => {
  const text = fs.readFileSync(new URL(sample, `${SAMPLES.href}/`), 'utf8');
  const names = [...new Set(text.match(/\b(hit|miss)(_|[A-Z])\w+|\b(Hit|Miss)[A-Z]\w+/g))];
  const files = Object.entries(filesIn(text));
  const [path, template] = files.pop();
  const declared = template.replace(/.*NAME.*/, (line) => names.map((name) => line.replace('NAME', name)).join('\n'));
  const repository = await edited(Object.fromEntries(files), { [path]: declared });
  const among = (symbols) => names.filter((name) => symbols.some((one) => one.split(/\W/).at(-1) === name));
  const misses = names.filter((name) => /^miss/i.test(name));
  // The map follows tests forwards, and a review walks back to them.
  const map = await repository.export({ format: 'test-map' });
  const { test_gaps } = await repository.detectChanges({ base: 'HEAD', maxResults: 100 });
  expect(among(Object.keys(map))).toEqual(names);
  expect(among(Object.keys(map).filter((symbol) => map[symbol].length === 0))).toEqual(misses);
  expect(among(test_gaps.map((gap) => gap.qualified_name))).toEqual(misses);
});
