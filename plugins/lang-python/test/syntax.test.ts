import { createTreeSitterParser } from '@crg/tree-sitter';
import fc from 'fast-check';
import { library } from '../src/library.js';
import { createParser, extraction } from '../src/parser.js';
import { readPlain } from '../src/syntax/statements.js';

const [quick, grammar] = await Promise.all([createParser(), createTreeSitterParser(extraction)]);

const PLAIN = [
  'from __future__ import annotations\nimport a.b as c, d\nfrom ... import e\nfrom .f.g import (h as i, j,)\nfrom k import *\n',
  '@route("/")\n@cache\nasync def f(a, /, b: int = 1, *rest: str, c=g(), **more) -> List[T]:\n' +
    '    """Doc."""\n    return await a.b(), *rest\n',
  'class A(B, Generic[T], metaclass=M):\n\tx: int\n\ty: "A" = z\n\n\tdef m(self, *, k): self.k = k; del self.x  # note\n\f\nclass C: pass',
  'def f():\n    global g\n    (a, [b, *c]), d.e = h[0] = yield from i\n    j += yield\n    assert a, b\n    raise E from a\n',
  'if (n := f()) > 1 and not a or b is not c:\n    g(n)\nelif a not in b: h()\n  # aside\nelse:\n    i(a if b else c)\n',
  'def f():\n  for a, in b, c:\n    continue\n  else:\n    d()\n  while -e ** ~f | g << 1 + h * i:\n    break\n',
  'try:\n    import a\nexcept (E, F) as e:\n    e.f()\nexcept:\n    raise\nelse:\n    b()\nfinally:\n    c()\n',
  'async def f():\n    async with a() as b, c:\n        b.m()\n' +
    '    with (\n        d() as e,\n        g() as (h, i),\n    ):\n        e.m()\n',
  'x = [a(b) for b in c if d async for e in f], {g: h for g in i}, {j for j in k}, l(m for m in n), {**o, p: q}, {r, *s}, (t,), ()\n',
  'y = a[1:b, ::c, ...][0](*d, e=lambda f, g=h: f.i(), **j)(lambda: k)\n',
  'class A[T: B, *U, **V](C[T]):\n    def f[W](self, a: T) -> W | None: a.b()\n',
  'class A:\n    def f(self, a):\n        *self.b, self.c = a\n        *self.b.d, *a[0].e = a\n        return *a.g(), a\n',
  'print(a, *b.c(), *d[0])\nprint(*a.b or c, d)\nx = *a.b() + c, d\n',
  'def f(a):\n    type(a).b = g()\n    type (a).c: int = h[0]\n    if a: type[a].d = "type(a)"\n',
  'z = 0x1e, 1_000, 1e3, .5, 2.j, 3j, 0b1, True, None, é.ü()\n',
  `s = f"{a.b()!r:>{w()}} {{ {c=} {d['k']}" rb'\\'' '''x\n"'y''' f'\\N{DASH}{e}'\nt = a + \\\n    "b"\ngetattr(o, f"on_{n}")()\n`,
];

test.each([...PLAIN, ...Object.values(library)].map((text) => [text.slice(0, 40), text]))(
  'reads %j as the grammar does',
  (_, text) => {
    expect(readPlain(text)).toBeDefined();
    expect(quick.parse('a.py', text)).toEqual(grammar.parse('a.py', text));
  },
);

test.each(
  [
    'match a:\n    case B(c):\n        c.d()\n',
    'type A = B\n',
    'print "a"\n',
    'def f(:\n',
    'a = (\n',
    'a = )\n',
    'if a:\nb\n',
    'if a:\n    b\n  c\n',
    ' a\n',
    'a = "b\n',
    'a = f"{b"\n',
    'f() = 1\n',
    'a = *b\n',
    'try:\n    a\nb\n',
    '@a\nb\n',
    'a = 1x\n',
    'with (a as b).c: d\n',
    `a = ${'('.repeat(500)}b${')'.repeat(500)}\n`,
    `a = ${'-'.repeat(100_000)}b\n`,
  ].map((text) => [text.slice(0, 40), text]),
)('leaves %j to the grammar', (_, text) => {
  expect(readPlain(text)).toBeUndefined();
});

test('a chain that is too deep for the rules is an error, as in the grammar', () => {
  expect(quick.parse('a.py', `a = b${'.c'.repeat(3000)}\n`).errorLines).toEqual([1]);
});

test('a text that lacks a token is left to the grammar, or has no error there either', () => {
  fc.assert(
    fc.property(fc.constantFrom(...PLAIN), fc.nat(), (text, position) => {
      const tokens = text.match(/\w+|\s+|./gs);
      const damaged = tokens.toSpliced(position % tokens.length, 1).join('');
      expect(quick.parse('a.py', damaged).errorLines).toEqual(grammar.parse('a.py', damaged).errorLines);
    }),
    { seed: 5, numRuns: 1000 },
  );
});

test.each([
  ['quick', quick],
  ['grammar', grammar],
])('continuing a line before a string changes no symbol (%s)', (_, parser) => {
  const hashOf = (text) => parser.parse('a.py', text).symbols[1].tokenHash;
  expect(hashOf('def f():\n    return a + \\\n        "b"\n')).toBe(hashOf('def f():\n    return a + "b"\n'));
});

test('an assignment to a member of type(x) declares no alias', () => {
  expect(quick.parse('a.py', 'type(x).y = z\n').symbols).toHaveLength(1);
});
