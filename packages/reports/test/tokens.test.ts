import fs from 'node:fs';
import fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { loadTokenizer } from '../src/output/tokens.js';

const expected = (text) => countTokens(text, { disallowedSpecial: new Set() });

test('counts as the library does', async () => {
  const { count, fits } = await loadTokenizer();
  const source = fs.readFileSync(new URL('../src/packet/packet.ts', import.meta.url), 'utf8');
  for (const text of [source, '', "<|endoftext|> it's 世界 🙂\r\n\t1234567", 'ab'.repeat(900)])
    expect(count(text)).toBe(expected(text));
  expect([fits(source, expected(source)), fits(source, expected(source) - 1)]).toEqual([true, false]);
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', maxLength: 40 }), (text) => count(text) === expected(text)),
    { seed: 1 },
  );
});

test('counts as the library does around the places where it splits a text', async () => {
  const { count } = await loadTokenizer();
  const text = fc.string({ unit: fc.constantFrom(...'ast1Z",\n/ \'_é'), maxLength: 30 });
  fc.assert(
    fc.property(text, (one) => count(one) === expected(one)),
    { seed: 1, numRuns: 2000 },
  );
});

test('never counts too few in an endless word', async () => {
  const text = 'abc'.repeat(1000);
  expect((await loadTokenizer()).count(text)).toBeGreaterThanOrEqual(expected(text));
});
