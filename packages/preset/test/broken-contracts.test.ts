import { findBreaks } from '@crg/resolver';
import { worldOf } from '@crg/testkit';
import { builtInPlugins } from '../src/plugins.js';

const languages = builtInPlugins.flatMap((plugin) => plugin.languages ?? []);

/**
 * `«old¦new»` is an edit, and a file that is empty at one end is absent there. A line that must be broken ends with
 * `✗`,
 * and a doubtful one with `⁇`.
 */
async function check(files, surroundings?) {
  const textsAt = (end) =>
    Object.entries<string>(files)
      .map(([path, text]) => [path, text.replace(/«(.*?)¦(.*?)»/gs, `$${end}`)])
      .filter(([, text]) => text);
  const [base, head] = await Promise.all(
    [1, 2].map((end) =>
      worldOf(languages, Object.fromEntries(textsAt(end).map(([path, text]) => [path, text.replace(/[✗⁇]/g, '')]))),
    ),
  );
  const marked = textsAt(2).flatMap(([path, text]) =>
    text.split('\n').flatMap((line, at) => line.match(/[✗⁇]/g)?.map((mark) => `${path}:${at + 1} ${mark}`) ?? []),
  );
  const around = { mayBeBuilt: () => false, isPackage: () => false, hasNewPackages: false, ...surroundings };
  const found = findBreaks(base, head, head.sources, undefined, around).map(
    ({ file_path, line, isDoubtful }) => `${file_path}:${line} ${isDoubtful ? '⁇' : '✗'}`,
  );
  expect([...new Set(found)].sort()).toEqual(marked.sort());
}

const go = (text) => ({ 'go.mod': 'module m\n', 'a.go': `package m\n${text}\n` });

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
  [
    'functions that became async',
    {
      'a.py': `«¦async »def f(): return 1
async def g():
 if f(): pass✗
 f().real✗
 f()✗
 x = f()
 if not x: pass✗
 y = f()
 if y: await y
 if «¦await »f(): pass
 return f()`,
      'src/lib.rs':
        'struct S { x: u8 }\n«¦async »fn f() -> S {}\nfn u() { f().x; }✗\nfn v() { f()«¦.await».x; «¦f().boxed();» }',
      'A.cs':
        'class A { int X; «A¦async Task<A>» F() {}\nint U() => F().X;✗\nint V() => («¦await »F()).X«¦ + F().Result.X»; }',
      'a.js': `«¦async »function f() { return []; }
async function g() {
  if (!f()) return;✗
  const x = f();
  x.length;✗
  f();
  «¦f().then(g);»
  let y = f(); «¦y = await y;» y.length;
  («¦await »f()).length;
}`,
    },
  ],
  [
    'types of parameters and results',
    {
      'a.ts': `function f(a: «string¦number») {}
function g(a: «string¦string | number») {}
f('');✗
g('');`,
      'A.java': `class Animal {} class Pet extends Animal { void name() {} } class Card {}
class A {
  void book(«Pet¦Card» x) {} void feed(«Pet¦Animal» x) {} void count(«int¦long» x) {} void say(«String¦int» x) {}
  «Pet¦Card» next() { return null; }
  void run(Pet pet) {
    book(pet);✗
    feed(pet);
    count(1);
    say("");✗
    next().name();✗
  }
}`,
      'a.py': `class Animal: pass
class Pet(Animal):
 def name(self): pass
class Card: pass
def f(): return «Pet¦Card»()
def g() -> «Pet¦Animal»: return Pet()
f().name()✗
g().name()⁇`,
    },
  ],
  [
    'a field that is used by its bare name, and one that Lombok now writes',
    {
      'A.java': 'class A { int «cur¦now»;\nint f() { return cur; } }✗',
      'B.java':
        '«¦import lombok.extern.slf4j.Slf4j; @Slf4j »class B { «static Logger log;¦»\nvoid f() { log.info(""); } }',
    },
  ],
  [
    'a Go receiver, and a text where a container is taken',
    go('type «T¦U» []int\nfunc (t T) M() {}✗\nfunc set(k «string¦[]int») {}\nfunc u() { set("a") }✗'),
  ],
  [
    'Go implementers with other parameters, or with methods from outside',
    go(`import "net/http"
type I interface { A(n int); B(b byte) }
type P struct{}
func (P) A(n «int¦string») {}
func (P) B(b byte) {}
type Q struct{}
func (Q) A(n int) {}
func (Q) B(b «byte¦uint8») {}
type J interface { A(); «¦b()» }
type K interface { A(); «¦Flush()» }
type W struct { http.ResponseWriter }
func (W) A() {}
var _ I = P{}✗
var _ I = Q{}
var _ J = W{}✗
var _ K = W{}⁇`),
  ],
  [
    'Go results',
    go(`func one() «int¦(int, error)» { return 1«¦, nil» }
func two(a, b int) {}
func u() int {
  a := one()✗
  b«¦, _» := one()
  one()
  two(one(), a)✗
  return one()✗
}`),
  ],
  [
    'Go literals and interfaces',
    go(`type I interface { A(); «¦B()» }
type J interface { C() }
type P struct { «x¦y» int }
func (P) A() {}
«func (P) C() {}¦»
type Q struct { I }
func (Q) A() {}
func put(i I) {}
var _ J = P{}✗
func u() I {
  _ = []P{{x: 1}}✗
  put(Q{})
  put(&P{})✗
  return P{}✗
}`),
  ],
  [
    'a Go call that was mended, and a helper that the language took over',
    go('func f(a «int¦bool») {}\n«func min(a, b int) int { return a }¦»\nfunc u(n int) { f(n«¦ > 0»); min(1, 2) }'),
  ],
  [
    'Rust functions that a macro now makes',
    {
      'src/lib.rs': 'mod a;\nfn u(s: a::S) {\na::ring();⁇\ns.peal();⁇\na::gone();✗\n}',
      'src/a.rs':
        '«pub fn ring() {}¦make!(ring);»⁇\n«pub fn gone() {}¦»\npub struct S;\nimpl S { «pub fn peal(&self) {}¦make!(peal);» }',
    },
  ],
  [
    'private members of a partial class',
    {
      'A.cs': '«¦partial »class A { «void M() {} int n; partial void P();¦» void U() { M(); n++; P(); } }',
      'B.cs': '«¦partial class A { private void M() {} private int n; partial void P(); }»',
      'C.cs': 'partial class C { «public¦private» void M() {} «void G() {}¦partial void G();» }',
      'D.cs': 'partial class C { void U() { M(); G(); new C().M(); } }',
    },
  ],
  [
    'a member of a partial class that became private, and one that a generator now writes',
    {
      'A.cs': 'partial class A { «public¦private» void M() {} «public int Age { get; }¦[Observable] int _age;» }',
      'B.cs': 'class B { void U(A a) {\na.M();✗\nvar n = a.Age;⁇\n} }',
    },
  ],
  [
    'fields, enum members and literals in other languages',
    {
      'A.java': 'enum E { «X¦Y» }\nclass A { int «x¦y»;\nObject u(A a) { int n = a.x;✗\nreturn E.X; } }✗',
      'B.cs':
        'class B { public int «X¦Y» { get; set; } public int «f¦g»;\nint U(B b) => b.f;✗\nB V() => new B { X = 1 }; }✗',
      'c.kt': 'class C(val «x¦y»: Int)\nfun u(c: C) = c.x✗\nfun v() = C(x = 1)✗',
      'src/lib.rs': 'struct S { «x¦y»: u8 }\nfn u(s: S) -> u8 { s.x }✗\nfn v() -> S { S { x: 1 } }✗',
      'd.php': '<?php class D { const «X¦Y» = 1; }\necho D::X;✗',
      'e.c': 'struct E { int «x¦y»; };\nint u(struct E *e) { return e->x; }✗',
    },
  ],
  [
    'Kotlin overloads',
    {
      'a.kt': `package p
class A {
  fun m(«a: Int¦») {}
  «public¦private» fun k(a: Int) {}
  «¦fun k(a: Long) {}»
}
fun f(«a: Int¦») {}
class B(«a: Int¦»)
«¦fun A.m(a: Int) {}\nfun B(a: Int) = B()»`,
      'b.kt': '«¦package q\nfun f(a: Int) {}»',
      'c.kt': `package p
«¦import q.f»
fun u(a: A) {
a.m(1)
a.k(1)
f(1)
B(1)
}
class C {
fun g(«a: Int¦») {}
fun v() {
g(1)
}
}
«¦fun g(a: Int) {}»`,
    },
  ],
  [
    'a file that is split by platform',
    {
      'tap.ts': '«export function tap() {}¦»',
      'tap.ios.ts': '«¦export function tap() {}»',
      'tap.android.ts': '«¦export function tap() {}»',
      'a.ts': "import { tap } from './tap';\ntap();",
    },
  ],
])('%s', (_, files, surroundings = undefined) => check(files, surroundings));
