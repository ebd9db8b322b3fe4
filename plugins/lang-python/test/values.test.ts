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

describe("Django's models", () => {
  const MODELS = `from django.db import models
from django.shortcuts import get_object_or_404
class Posts(models.QuerySet):
  def live(self): return self
class Base(models.Model):
  objects = Posts.as_manager()
class Post(Base):
  author = models.ForeignKey("blog.Author", on_delete=None)
  readers = models.ManyToManyField("Author")
  parent = models.ForeignKey("self", on_delete=None)
  def show(self): pass
class Author(models.Model):
  def greet(self): pass
`;

  test.each([
    ['Author.objects.filter(a=1).first().greet()', ['Author.greet']],
    ['Post.objects.order_by("a").live()', ['Posts.live']],
    ['[post.show() for post in Post.objects.all()]', ['Post.show']],
    ['Author.objects.get_or_create(a=1)[0].greet()', ['Author.greet']],
    ['get_object_or_404(Post, pk=1).parent.author.greet()', ['Author.greet']],
    ['get_object_or_404(Post.objects.all()).readers.first().greet()', ['Author.greet']],
    ['Author.objects.values("a").first().greet()', []],
  ])('%s', async (code, called) => {
    const graph = await resolveFiles(plugin.languages, { 'a.py': `${MODELS}def f(): ${code}\n` });
    expect(graph.targetsOf('a.py::f')).toEqual(called.map((name) => `a.py::${name}`));
  });
});
