import { FactsBuilder } from '../src/index.js';

function symbolsOf(text) {
  const facts = new FactsBuilder('a', text, { lineComments: ['#'] });
  const [start, end] = [text.indexOf('fn'), text.indexOf('}') + 1];
  facts.symbol({ kind: 'Function', name: 'f', parent: 0, start, end, bodyStart: text.indexOf('{') });
  return facts.finish().symbols;
}

test('equal expressions share an id, and 0 is the unknown one', () => {
  const facts = new FactsBuilder('a', '');
  const call = (keyword) => facts.call(facts.name('f', 0), [[keyword, facts.builtin('int')]]);
  expect(call('size')).toBe(call('size'));
  expect(call('size')).not.toBe(call('count'));
  expect(facts.expression(['unknown'])).toBe(0);
  expect(facts.union([0, call('size'), call('size')])).toBe(call('size'));
});

test('a site has the line of its offset, and one of the unknown expression is dropped', () => {
  const facts = new FactsBuilder('a', 'one\ntwo\n');
  facts.site('use', 0, 0, 0);
  facts.site('use', facts.name('two', 0), 0, 4);
  expect(facts.finish().sites).toEqual([['use', facts.name('two', 0), 0, 2]]);
});

test('namesakes are told apart by their parameter types, or else numbered', () => {
  const facts = new FactsBuilder('a', 'x');
  const add = (name, parent, overloadKey?) =>
    facts.symbol({ kind: 'Function', name, parent, start: 0, end: 1, overloadKey });
  const owner = add('A', 0);
  for (const key of ['int', 'str']) add('f', owner, key);
  add('alone', owner, 'int');
  add('A', 0);
  const names = facts.finish().symbols.map(({ localName }) => localName);
  expect(names).toEqual(['', 'A', 'A.f(int)', 'A.f(str)', 'A.alone', 'A#2']);
});

test.each([
  ['layout and comments', '\nfn f( a ) { # why\n  b\n}', []],
  ['the body', 'fn f(a) { c }', ['tokenHash']],
  ['the signature', 'fn f(z) { b }', ['tokenHash', 'signatureHash']],
])('the hashes that an edit to %s changes', (_, text, changed) => {
  const [[oldFile, old], [file, symbol]] = [symbolsOf('fn f(a) { b }'), symbolsOf(text)];
  expect(['tokenHash', 'signatureHash'].filter((hash) => old[hash] !== symbol[hash])).toEqual(changed);
  expect(file.tokenHash).toBe(oldFile.tokenHash);
});
