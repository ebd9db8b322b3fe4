import { factsOf } from './support.js';

async function changed(before, after, path = 'a.tsx') {
  const [old, now] = [await factsOf(before, path), await factsOf(after, path)];
  return now.symbols.flatMap(({ localName, tokenHash, signatureHash }) => {
    const was = old.symbols.find((symbol) => symbol.localName === localName);
    const name = localName || 'file';
    return !was
      ? [`+${name}`]
      : was.tokenHash === tokenHash
        ? []
        : [was.signatureHash === signatureHash ? name : `${name}()`];
  });
}

test.each([
  [
    'layout, comments and a trailing comma',
    'function f(a,b){return[a,b]}',
    '/** Doc. */\nfunction f(\n  a, // one\n  b,\n) {\n  return [a, b]\n}',
    [],
  ],
  [
    'semicolons and the kind of quote',
    "interface I { m(): void, n: '' }\nfunction f() { g('a')\nreturn }\nf()",
    'interface I { m(): void; n: ""; }\nfunction f() { g("a"); return; }\nf();',
    [],
  ],
  ['a semicolon that parts two statements', 'function f() { g;\n(1) }', 'function f() { g\n(1) }', ['f']],
  ['quotes around a name', 'const a = b;', "const a = 'b';", ['a']],
  ['imports and exports', 'const a = 1;', "import x from 'x';\nconst a = 1;\nexport { a };", []],
  ['a space in a string', "const a = 'x y';", "const a = 'x  y';", ['a']],
  ['text that looks like a comment', "const a = ['//', /[//]1/, 1];", "const a = ['//', /[//]1/, 2];", ['a']],
  ['a link in markup', 'const A = () => <p>http://a {1}</p>;', 'const A = () => <p>http://a {2}</p>;', ['A']],
  ['a line break after return', 'function f() { return g() }', 'function f() { return\ng() }', ['f']],
  ['signs that would fuse', 'const a = b + ++c;', 'const a = b++ + c;', ['a']],
  ['a parameter', 'function f(a) {}', 'function f(a, b) {}', ['f()']],
  ['a new method', 'class A { x = 1; a() {} }', 'class A { x = 1; a() {} b() {} }', ['+A.b']],
  ['a field', 'class A { x = 1; a() {} }', 'class A { x = 2; a() {} }', ['A']],
  ['a new member of an object', 'const o = { a() {} };', 'const o = { a() {}, b() {} };', ['+o.b']],
  ['top-level code', 'f(1);', 'f(2);', ['file']],
])('%s changes %j', async (_, before, after, names) => expect(await changed(before, after)).toEqual(names));

test('CommonJS imports and exports change nothing', async () => {
  const after = "const { x } = require('x');\nfunction a() {}\nfunction b() {}\nmodule.exports = { a, b };";
  expect(await changed('function a() {}\nmodule.exports = { a };', after, 'a.js')).toEqual(['+b']);
});

test.each(['function broken() { if (', 'const broken = `', 'class Broken { m( {'])(
  '%s costs only its own declaration',
  async (broken) => {
    const { symbols, errorLines } = await factsOf(`function before() {}\n${broken}\nexport function after() {}\n`);
    expect(symbols.map(({ localName }) => localName)).toEqual(expect.arrayContaining(['before', 'after']));
    expect(errorLines).toEqual([2]);
  },
);

test('tests and hooks are symbols in a test file, and nowhere else', async () => {
  const text =
    "describe('d', () => {\n  beforeEach(() => {});\n  it('adds', () => {});\n  it.each([1])('adds', () => {});\n});";
  const named = async (path) =>
    (await factsOf(text, path)).symbols.slice(1).map(({ kind, localName }) => `${kind} ${localName}`);
  expect(await named('a.test.ts')).toEqual(['Function beforeEach', 'Test adds', 'Test adds#2']);
  expect(await named('a.ts')).toEqual([]);
});

test('a suite that a helper exports is no test of the helper', async () => {
  const { symbols } = await factsOf(
    "export function suite() { it('adds', () => {}); }\nit('own', () => {});",
    'test/shared.ts',
  );
  expect(symbols.filter(({ kind }) => kind === 'Test').map(({ name }) => name)).toEqual(['own']);
});

test.each([
  ["import { inked } from './kit';\ninked('writes', () => {});\ninked.skip('blots', () => {});", ['writes', 'blots']],
  ["import { group } from './kit';\ngroup('pens', () => { it('writes', () => {}); });", ['writes']],
  ["import { describe } from 'vitest';\ndescribe('pens', () => {});\nlisten('exit', () => {});", []],
])('the tests of %j', async (source, names) => {
  const { symbols } = await factsOf(source, 'a.test.js');
  expect(symbols.filter(({ kind }) => kind === 'Test').map(({ name }) => name)).toEqual(names);
});
