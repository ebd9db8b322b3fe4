import c from '@crg/lang-c';
import csharp from '@crg/lang-csharp';
import go from '@crg/lang-go';
import java from '@crg/lang-java';
import kotlin from '@crg/lang-kotlin';
import php from '@crg/lang-php';
import python from '@crg/lang-python';
import ruby from '@crg/lang-ruby';
import rust from '@crg/lang-rust';
import { resolveFiles } from '@crg/testkit';

/** Each text is valid, and beyond its grammar. After the first, which defines `one`, each line calls `one` once. */
const SAMPLES = {
  'a.go': [
    go,
    'package p; func one() int { return 1 }',
    'var a = new(one() + 1)',
    'func (r R) M[T any](t T) { one() }',
  ],
  'lib.rs': [
    rust,
    'fn one() {} unsafe extern "C" { pub safe fn abs(); unsafe static N: i32; }',
    'fn a(raw: u8) { g(&raw, one()); str![["a"]]; }',
    'fn b() { let S { #[cfg(x)] a, .. } = (#[cfg(y)] one(), f::<-1>); }',
  ],
  'a.py': [python, 'def one(): ...\nlazy import json', 'def f[T: int = bool, **P = [int]](x=1): one()'],
  'A.java': [
    java,
    'import module java.base; class A { static int one() { return 1; } String s = """\n// text\n""";',
    'A(int x) { one(); this(); }',
    'void f(String @Nullable ... a) { if (a instanceof B.C(D.E(var y))) one(); }',
    'void g(Object o) { switch (o) { case B _, C _ -> one(); case final D d -> {} } } }',
  ],
  'a.cs': [
    csharp,
    'class A<T> where T : allows ref struct { int one() => 1;',
    'int f(bool async) => async ? one() : 2;',
    'unsafe void g() { *(int*)p = one(); } }',
  ],
  'a.kt': [
    kotlin,
    'fun one() = """a""""',
    'fun a(b: context(A) () -> Unit, dynamic: Int) = $$"$a $${one()}"',
    'class B(@all:C val c: D) {\n  val a: List<B>\n    field = one()\n}',
  ],
  'a.php': [
    php,
    '<?php function one() {}',
    '(void) clone($a, [one() |> strlen(...)]);',
    'class A { const string DEFAULT = "a"; function __construct(public private(set) int $a, readonly int $b) { f(new: one()); } }',
  ],
  'a.rb': [ruby, 'def one = 1', 'def a\n  b\n    && one()\nend'],
  'a.cpp': [
    c,
    'export module a; int one() { return 1; }',
    'struct A { void f(this A& self) { if consteval { one(); } } };',
  ],
};

test.each(Object.entries(SAMPLES))(
  '%s has no syntax error, and keeps its calls',
  async (path, [{ languages }, ...lines]) => {
    const text = `${lines.join('\n')}\n`;
    const parser = await languages
      .find(({ extensions }) => extensions.some((one) => path.endsWith(one)))
      .createParser();
    expect(parser.parse(path, text).errorLines).toEqual([]);
    expect(parser.parse(path, `${text}) = (;\n`).errorLines).not.toEqual([]);
    const { edges } = await resolveFiles(languages, { [path]: text });
    expect(edges.filter(({ kind, target }) => kind === 'CALLS' && target.endsWith('one'))).toHaveLength(
      lines.length - 1,
    );
  },
);
