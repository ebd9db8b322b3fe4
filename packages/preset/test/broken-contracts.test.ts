import { checkMarks } from './marked-breaks.js';

test.each<[string, object, object?]>([
  [
    'a renamed caller, a renamed receiver and a new file',
    {
      'lib.py': 'def «cut¦snip»(): pass\nclass A:\n def «m¦n»(self): pass',
      'a.py': 'import lib\ndef «f¦g»(«a¦b»: lib.A):\n lib.cut()✗\n «a¦b».m()✗',
      'b.py': '«¦import lib\nlib.cut()✗\nlib.snip()\nlib.never()»',
    },
  ],
  [
    'new uses of what their own file lost',
    { 'a.py': 'def «cut¦snip»(): pass\nclass A:\n def «m¦n»(self): pass«¦\ndef f(x: A):\n cut()✗\n x.m()✗»' },
  ],
  [
    'a function that moved away from its helper',
    { 'a.py': 'def helper(): pass\n«def f(): helper()¦»', 'b.py': '«¦def f(): helper()✗»' },
  ],
  [
    'a new class that lacks a new method',
    { 'I.java': 'interface I { «¦void m();» }', 'B.java': '«¦class B implements I {}✗»' },
  ],
  [
    'a deleted module beside a new version',
    {
      'pyproject.toml': '[project]\nversion = "«1¦2»"',
      'p/__init__.py': 'a = «1¦b»',
      'rope.py': '«def coil(): pass¦»',
      'a.py': 'from rope import coil✗\ncoil()✗',
    },
  ],
  [
    'a deleted module that a package replaces',
    { 'rope.py': '«def coil(): pass¦»', 'a.py': 'from rope import coil\ncoil()' },
    { isPackage: () => true },
  ],
  [
    'a deleted module that a new package may replace',
    { 'rope.py': '«def coil(): pass¦»', 'a.py': 'from rope import coil⁇' },
    { hasNewPackages: true },
  ],
  [
    'a deleted module that the build now writes',
    { 'p/v.py': '«v = 1¦»', 'p/a.py': 'from .v import v⁇' },
    { mayBeBuilt: () => true },
  ],
  [
    'a removed alias',
    {
      'tsconfig.json': '{"compilerOptions": {"paths": {"@«old¦new»/*": ["./lib/*"]}}}',
      'lib/f.ts': 'export function f() {}',
      'a.ts': "import { f } from '@old/f';✗\nf();✗",
      'b.ts': "import { f } from '@«old¦new»/f';\nf();",
    },
  ],
  [
    'an import of a path that neither end has',
    {
      'lib.ts': 'export function f() {}',
      'a.ts': "import { f } from './«lib¦lob»';✗\nimport './made';\n«¦import './other';⁇»",
      'p/lib.py': 'def f(): pass',
      'p/a.py': 'from .«lib¦lob» import f✗',
    },
  ],
  [
    'an import of a path that the build writes',
    { 'lib.ts': 'export function f() {}', 'a.ts': "import { f } from './«lib¦made»';" },
    { mayBeBuilt: (path) => path === 'made.ts' },
  ],
  [
    'methods of a class with a base from outside',
    {
      'lib.py': `from z import Z
class A(Z):
 def «total¦amount»(self): return 1
 def «save¦store»(self): super().save()
 «def clean(self, x): pass¦»`,
      'a.py': 'from lib import A\nA().total()✗\nA().save()⁇\nA().clean(1)⁇\nA().other()',
      'Lib.java': 'class Lib extends Z { void «a¦b»() {} «@Override void c(int x) {}¦» }',
      'Use.java': 'class Use { void u(Lib l) {\nl.a();✗\nl.c(1);⁇\n} }',
      'lib.rb': 'class Sale < Z\n  def «total¦amount»; 1; end\n  def go\n    total✗\n  end\nend',
    },
  ],
  [
    'a name of a module with __getattr__',
    { 'lib.py': 'def «a¦b»(): pass\ndef __getattr__(name): pass', 'a.py': 'from lib import a⁇\nfrom lib import c' },
  ],
  ['spread arguments', { 'a.py': 'def f(a«¦, b»): pass\ndef g(a«¦, b=1»): pass\nf(*x)⁇\ng(*x)' }],
  [
    'Python fields',
    {
      'lib.py': `from pydantic import BaseModel
from enum import Enum
class S(BaseModel):
 «peak: int¦pass»
class E(Enum):
 «A = 1¦B = 2»
class P:
 def __init__(self):
  self.«pots¦ware» = []
  «self.late = None¦»
  «self.shown = 1¦»
 «¦@property\n def shown(self): return 1»
class D:
 def __init__(self, o):
  «self.x = o¦for k in o: setattr(self, k, 1)»`,
      'a.py': `from lib import *
def f(s: S, p: P, d: D):
 s.peak✗
 E.A✗
 p.pots✗
 p.late⁇
 p.shown
 d.x⁇
def g(p: P):
 p.late = 1⁇`,
    },
  ],
  [
    'keywords that set fields, and attributes that Django makes',
    {
      'a.py': `from django.db import models
from enum import Enum
class Pot(models.Model):
 «size¦width» = models.IntegerField()
 «lids = models.ManyToManyField('Lid')¦»
class Lid(models.Model):
 «pass¦pot = models.ForeignKey(Pot, related_name='lids')»
class Plain:
 def __init__(self, x): self.«x¦_x» = x
class E(str, Enum):
 «red¦blue» = 'r'
Pot(size=1)✗
Pot().lids⁇
Plain(x=1)
E.red✗`,
    },
  ],
  [
    'TypeScript properties and the literals that set them',
    {
      'lib.ts': `export type W = { «name¦label»: string };
export interface O { «a¦b»?: 1; c?: 1 }
export interface N { a: 1; «¦b: 1; c?: 1» }
export function take(o: O) {}
export function any<T extends O>(o: T) {}
export function sum() { return { «total¦all»: 1, count: 2 }; }`,
      'a.ts': `import { W, N, O, take, any, sum } from './lib';
(w: W) => w.name;✗
const w: W = { name: '' };✗
take({
  c: 1,
  a: 1,✗
});
any({ a: 1 });
const cast = { a: 1 } as O, loose = {} as W, part: Partial<W> = {}, spread: W = { ...w };
const lacking: N = { a: 1 };✗
const { total } = sum();✗
sum().count;`,
    },
  ],
  [
    'keys of an object that JavaScript returns',
    {
      'lib.js': "export const sum = () => ({ «total¦all»: 1, «error: ''¦» });",
      'a.js': "import { sum } from './lib';\nsum().total;✗\nsum().error;⁇",
    },
  ],
  ['a PHP property', { 'a.php': '<?php class A { public $«x¦y»; }\nfunction f(A $a) { return $a->x; }✗' }],
])('%s', (_, files, surroundings = undefined) => checkMarks(files, surroundings));

test('what was inherited from a type that is deleted', () =>
  checkMarks({
    'go.mod': 'module m\n',
    'group.go': '«package p\ntype Group struct{}\nfunc (g *Group) Get() {}¦»',
    'engine.go': 'package p\ntype Engine struct { Group } // ✗\nfunc use(e *Engine) { e.Get() } // ✗',
    'p/Base.java': '«package p; class Base { void get() {} }¦»',
    'p/Page.java': 'package p;\nclass Page extends Base { // ✗\n  void show() { get(); } // ✗\n}',
    'p/Moved.java':
      'package p; «¦import org.other.Base;»\nclass Moved extends Base {\n  void show() { get(); } // ⁇\n}',
  }));

test('a lacking method is reported at the heading of the topmost class that lacks it', () =>
  checkMarks({
    'Clock.java': 'interface Clock { «¦void tick();» }',
    'Wall.java': '@Deprecated\nclass Wall implements Clock {} // ✗',
    'Cuckoo.java': 'class Cuckoo extends Wall {}',
  }));

test('Java: a marker interface hides no overload, another base may, and a field is no method', () =>
  checkMarks({
    'Node.java': 'abstract class Node implements Cloneable { void find(«¦int depth») {} abstract int size(); }',
    'Leaf.java': 'class Leaf extends Node { // ✗\n  int size;\n  int «size¦count»() { find(); return 0; } // ✗\n}',
    'View.java': 'class View extends org.other.Base {\n  void draw(«¦int times») {}\n  void show() { draw(); } // ⁇\n}',
  }));
