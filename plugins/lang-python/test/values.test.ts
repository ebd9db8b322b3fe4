import { resolveFiles } from '@crg/testkit';
import plugin from '../src/index.js';

const PETS = 'import enum\nfrom typing import NamedTuple\nclass Cat:\n  def speak(self): pass\ndef g(): pass\n';

test.each([
  [
    'a named tuple that is unpacked',
    'class P(NamedTuple):\n  n: int\n  c: Cat\ndef f(p: P):\n  _, c = p\n  c.speak()',
    ['Cat.speak'],
  ],
  ['a member of an enum', 'class E(enum.Enum):\n  A = 1\n  def m(self): pass\ndef f(): E.A.m()', ['E.m']],
  [
    'next of an iterator class',
    'class It:\n  def __next__(self) -> Cat: pass\ndef f(i: It): next(i).speak()',
    ['Cat.speak'],
  ],
  ['a lambda with a name', 'h = lambda: 1\ndef f(): h()', ['h']],
  ['a function that is wrapped in place', 'g = wrap(g)\ndef f(): g()', ['g']],
  ['a decorator inside a function', 'def f():\n  @g\n  def inner(): pass', ['g']],
  ['a class attribute that names a class', 'class A:\n  kind: type[Cat] = Cat\ndef f(a: A): a.kind()', ['Cat']],
  ['a class that is only passed in', 'def f(kind: type[Cat]): kind()', []],
  ['one of two definitions', 'if x:\n  def h(): pass\nelse:\n  h = len\ndef f(): h()', ['h']],
])('%s', async (_, code, called) => {
  const graph = await resolveFiles(plugin.languages, { 'a.py': `${PETS}${code}\n` });
  expect(graph.targetsOf('a.py::f')).toEqual(called.map((name) => `a.py::${name}`));
});
