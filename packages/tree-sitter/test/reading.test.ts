import go from '@crg/lang-go';
import java from '@crg/lang-java';
import python from '@crg/lang-python';
import { flattenConditionals } from '../src/index.js';

const parse = async (plugin, text) => (await plugin.languages[0].createParser()).parse(`a${plugin.languages[0].extensions[0]}`, text);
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
  ['Go', go, 'package p\n\nfunc a() {\n\tif x {\n\t\tf()\n\t}\n}\n\nfunc b() {\n}\n\nfunc c() {\n}\n', '\t}\n', '', 'a'],
  ['Java', java, 'class A {\n  void a() {\n    if (x) {\n      f();\n    }\n  }\n  void b() {\n  }\n}\n', '    }\n', '', 'A.a'],
])('an unpaired bracket in %s changes only the function that holds it', async (_, plugin, text, part, broken, changed) => {
  expect(await changedBy(plugin, text, text.replace(part, broken))).toEqual([changed]);
  expect((await parse(plugin, text.replace(part, broken))).errorLines).not.toEqual([]);
});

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
  expect(flattenConditionals('#if A\nif (a) {\n#else\nif (b) {\n#endif\n}')).toBe('     \nif (a) {\n     \n        \n      \n}');
});

test.each([
  ['a chain of calls', python, `x = ${'a.b().'.repeat(900)}c\ndef last(): ...`],
  ['a chain of elif', python, `def f(x):\n    if x: y = 0\n${'    elif x: y = g()\n'.repeat(3000)}def last(): ...`],
  ['a sum', java, `class A { String s = ${'"a" + '.repeat(2000)}"b"; void last() {} }`],
])('%s of any length leaves the rest of its file', async (_, plugin, text) => {
  expect((await parse(plugin, text)).symbols.at(-1).name).toBe('last');
});
