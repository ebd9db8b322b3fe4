import c from '@crg/lang-c';
import go from '@crg/lang-go';
import java from '@crg/lang-java';
import kotlin from '@crg/lang-kotlin';
import python from '@crg/lang-python';
import { flattenConditionals } from '../src/index.js';

const parse = async (plugin, text) =>
  (await plugin.languages[0].createParser()).parse(`a${plugin.languages[0].extensions[0]}`, text);
const hashesOf = ({ symbols }) => Object.fromEntries(symbols.map(({ localName, tokenHash }) => [localName, tokenHash]));

async function changedBy(plugin, before, after) {
  const [old, now] = [hashesOf(await parse(plugin, before)), hashesOf(await parse(plugin, after))];
  return Object.keys({ ...old, ...now }).filter((name) => old[name] !== now[name]);
}

test.each([
  [
    'Python',
    python,
    'def a():\n    x = 1\n    y = f(1)\n\ndef b():\n    return 2\n\nclass C:\n    def c(self): ...\n',
    'f(1)',
    'f(1, [',
    'a',
  ],
  [
    'Go',
    go,
    'package p\n\nfunc a() {\n\tif x {\n\t\tf()\n\t}\n}\n\nfunc b() {\n}\n\nfunc c() {\n}\n',
    '\t}\n',
    '',
    'a',
  ],
  [
    'Java',
    java,
    'class A {\n  void a() {\n    if (x) {\n      f();\n    }\n  }\n  void b() {\n  }\n}\n',
    '    }\n',
    '',
    'A.a',
  ],
])(
  'an unpaired bracket in %s changes only the function that holds it',
  async (_, plugin, text, part, broken, changed) => {
    expect(await changedBy(plugin, text, text.replace(part, broken))).toEqual([changed]);
    expect((await parse(plugin, text.replace(part, broken))).errorLines).not.toEqual([]);
  },
);

test('indentation counts where it has meaning, and a docstring or a comment after a block does not', async () => {
  const text = 'def a():\n    if x:\n        f()\n        g()\n';
  expect(await changedBy(python, text, text.replace('        g', '    g'))).toEqual(['a']);
  expect(await changedBy(python, text, `${text.replace('\n', '\n    """Says why."""\n')}        # done\n`)).toEqual([]);
});

test('nesting too deep to visit is reported, and costs only itself', async () => {
  const facts = await parse(python, `a = ${'['.repeat(5000)}${']'.repeat(5000)}\ndef b(): ...\n`);
  expect([facts.errorLines, facts.symbols.map(({ localName }) => localName)]).toEqual([[1], ['', 'a', 'b']]);
});

test('an #if keeps only its first branch if it cuts through a statement', () => {
  const whole = '#if A\nf();\n#else\ng();\n#endif\n';
  expect(flattenConditionals(whole)).toBe(whole);
  expect(flattenConditionals('#if A\nif (a) {\n#else\nif (b) {\n#endif\n}')).toBe(
    '     \nif (a) {\n     \n        \n      \n}',
  );
});

test.each([
  ['a chain of calls', python, `x = ${'a.b().'.repeat(900)}c\ndef last(): ...`],
  ['a chain of elif', python, `def f(x):\n    if x: y = 0\n${'    elif x: y = g()\n'.repeat(3000)}def last(): ...`],
  ['a sum', java, `class A { String s = ${'"a" + '.repeat(2000)}"b"; void last() {} }`],
])('%s of any length leaves the rest of its file', async (_, plugin, text) => {
  expect((await parse(plugin, text)).symbols.at(-1).name).toBe('last');
});

const cpp = { languages: [c.languages[1]] };

test.each([
  [kotlin, 'fun a() = list {\n  inline = true\n  open = false\n}\nfun last() {}'],
  [
    kotlin,
    'class A { fun a() = "b }" }\nsealed interface R { class Ok(val a: A) : R; object No : R }\nenum class E { A }\nfun last() {}',
  ],
  [
    kotlin,
    'class A {\n  var a = 1; private set\n}\nfun last() {\n  val b = suspend { 1 }\n  get("/a") {\n    c()\n  }\n}',
  ],
  [kotlin, 'context(log: Log)\nfun last(a: Any) = when (a) {\n  is A if a.b -> 1\n  else -> 2\n}'],
  [
    c,
    'static av_cold int last(int UNUSED(a), int b UNUSED) { switch (b) { case 1 ... 3: return NEW(struct a *, 1); } }',
  ],
  [cpp, 'class A {\n  MOCK_METHOD(void, f, (int a), (override));\n};\nvoid last(A a = {}, int b = 1) {}'],
  [c, 'static LIST_HEAD(jobs, job) all;\nstruct s { TAILQ_HEAD(, job) waiting; };\nvoid last(void) {}'],
  [
    c,
    'G_BEGIN_DECLS\n\nDEFINE_TYPE(a, b)\nDEFINE_TYPE(c, d)\n\nstatic void printflike(1, 2)\nlast(const char *format, ...) {}',
  ],
  [c, 'BOOL WINAPI last(void) { return timercmp(a, b, >) && va_arg(list, const char *); }'],
  [c, '#define WAIT (100 /* ms */ * 2)\nint codes[] = {\n#include "codes.def"\n};\nvoid last(void) {}'],
  [
    cpp,
    'class A {\n  Q_OBJECT\n public slots:\n  void a();\n signals:\n  void b();\n};\nvoid last() { emit b(); new A*[2]; }',
  ],
])('valid code that the grammar lacks has no syntax error: %#', async (plugin, text) => {
  const { errorLines, symbols } = await parse(plugin, text);
  expect([errorLines, symbols.at(-1).name]).toEqual([[], 'last']);
  expect((await parse(plugin, `${text}\nint broken( = {;\n`)).errorLines).not.toEqual([]);
});

test("a macro's body counts on both sides of a comment, and the comment does not", async () => {
  const text = '#define WAIT (100 /* ms */ * 2)\n';
  expect(await changedBy(c, text, text.replace('ms', 'milliseconds'))).toEqual([]);
  expect(await changedBy(c, text, text.replace('2', '3'))).toEqual(['WAIT']);
});
