import { checkMarks } from './marked-breaks.js';

const go = (text) => ({ 'go.mod': 'module m\n', 'a.go': `package m\n${text}\n` });

test.each<[string, object, object?]>([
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
    go(`import ("net/http"; "example.com/other")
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
type V struct { other.Writer }
func (V) A() {}
var _ I = P{}✗
var _ I = Q{}
var _ J = W{}✗
var _ K = W{}✗
var _ K = V{}⁇`),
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
])('%s', (_, files, surroundings = undefined) => checkMarks(files, surroundings));
