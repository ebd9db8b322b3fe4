import c from '@crg/lang-c';
import csharp from '@crg/lang-csharp';
import go from '@crg/lang-go';
import java from '@crg/lang-java';
import kotlin from '@crg/lang-kotlin';
import php from '@crg/lang-php';
import python from '@crg/lang-python';
import ruby from '@crg/lang-ruby';
import rust from '@crg/lang-rust';
import { resolveFiles, worldOf } from '@crg/testkit';

/** Each text is valid, and beyond its grammar. After the first, which defines `one`, each item calls `one` once. */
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
    'int f(bool async) => $"{(async ? one() : 2)}";',
    '#pragma warning suppress 1\nvoid h() { try { }\n#if A\ncatch (E) { one(); }\n#endif\nfinally { } }',
    'void i(int a) { switch (a) {\n#if A\ncase 1: one(); break;\n#endif\n} }',
    '#if NEVER\nThis one is kept in case we need it again some day\n#endif\nint j() => one();',
    'unsafe void g() { *(int*)p = one(); } }',
  ],
  'a.kt': [
    kotlin,
    'fun one() = """a""""',
    'fun a(b: context(A) () -> Unit, dynamic: Int) = $$"$a $${one()}"',
    'fun b(suspend: (Int) -> Boolean) {\n  suspend fun c() {\n  }\n  ::c.start()\n  if (suspend(1)) one()\n}',
    'enum class E {\n  A { override fun f() = one() };\n}',
    'class B(@all:C val c: D) {\n  val a: List<B>\n    field = one()\n}',
  ],
  'a.php': [
    php,
    '<?php function one() {}',
    '$a = clone $b = one();',
    '$a = f(?, one(), ...);',
    'f(one(), <<<END\n  a\n\n  /**\n   * b\n   */\n  return $c;\n  END);',
    "$a = [one(), <<<'END'\n  it's\n  END];",
    '(void) clone($a, [one() |> strlen(...)]);',
    'class A { const string DEFAULT = "a"; function __construct(public private(set) int $a, readonly int $b) { f(new: one()); } }',
  ],
  'a.rb': [ruby, 'def one = 1', 'def a\n  b\n    && one()\nend'],
  'a.cpp': [
    c,
    'export module a; int one() { return 1; }',
    'struct A { void f(this A& self) { if consteval { one(); } } };',
    'extern template class B<int>;\nvoid b(P p = {1, 2}) { one(); }',
    'struct C { bool done:1 = false; };\nvoid c() {\n  auto & i(one());\n}',
    'struct H { H &operator=(H &&other) MY_NOEXCEPT { one(); return *this; } };',
    'void h() { assert((a = one(), true)); }',
    'void d() { S s{.a{one()}}; auto t = typeid(void*); }',
    'void e() { run([f{std::move(f)}]() {}, [&] -> int { return one(); }); }',
    'struct ALIGN_AS(64) G { enum : int { X }; void g(int* /*a*/ = nullptr) { printf("%" MY_PRIszt, one()); } };',
    'const char * f() {\n  if UNLIKELY (one()) {}\n  return\n#include "text.md"\n  ;\n}',
  ],
  'a.c': [
    c,
    '#if A\nint one(void) { return 1; }\n#endif /* A, and\n  nothing else */',
    'void e(void) {\n  VERBOSE(int i = 0);\n  every(100) {\n    one();\n  }\n}',
    'static shared size_t count = 0;\nint API_CALL a(void) { return one(); }',
    "void b(void) {\n  c = container_of(one(), struct job, link);\n  w = L'\\0';\nout:\n}",
    `/*${'note '.repeat(40_000)}*/\nvoid d(void) {\n  XX(OPEN, open)\n  one();\n}`,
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

test('an XML declaration in a PHP template is text', async () => {
  const world = await worldOf(php.languages, { 'a.php': '<?xml version="1.0"?>\n<a><?php echo one(); ?></a>\n' });
  expect(world.factsOf('a.php').errorLines).toEqual([]);
});
