import { breaksIn, checkMarks } from './marked-breaks.js';

test('TypeScript: a value that lacks what its place needs', () =>
  checkMarks({
    'a.ts': `export interface Lamp { watts: number }
export interface Tag { text: string }
export class Bulb { constructor(public watts: number, public hue?: string) {} }
export function a(x: «Lamp¦RegExp») {}
export function b(x: «Lamp¦Tag») {}
export function c(x: «Bulb¦Lamp») {}
export function d(x: «string¦Lamp») {}
export function e(x: «string¦{ length: number }») {}
export function f(x: «() => void¦symbol») {}
export function g(x: «Lamp¦() => void») {}
export function h(x: «string[]¦number[]») {}
export function i(x: «any¦Date») {}
export function j(«¦first: symbol, »x?: Lamp) {}`,
    'b.ts': `import { a, b, c, d, e, f, g, h, i, j, Bulb, type Lamp } from './a';
function use(lamp: Lamp, names: string[], either: Lamp | string) {
  a(lamp); // ✗
  a(lamp); // ✗
  a(Bulb); // ✗
  lamp.watts;
  b(new Bulb(1)); // ✗
  c(new Bulb(1));
  d(''); // ✗
  e('');
  f(() => {}); // ✗
  g(lamp); // ✗
  h(names); // ✗
  i(either); // ✗
  j(
    lamp, // ✗
  );
}`,
  }));

test('TypeScript: what may suit in a way that crg does not follow', () =>
  checkMarks({
    'a.ts': `import type { Outer } from 'outer';
export interface Lamp { watts: number }
export interface Tag { text: string }
export interface Spot extends Lamp { angle: number }
export interface Some extends Partial<Tag> {}
export interface Wide extends Outer {}
export enum Level { Low }
export class Bulb { constructor(public watts: number, public hue?: string) {} }
export function a(x: «Lamp¦Partial<Tag & Lamp>», y: «Lamp¦Some», z: «Lamp¦Tag | object») {}
export function b(x: «Lamp¦Tag») {}
export function c(x: «unknown¦number») {}
export function d(x: «Lamp¦Spot») {}
export function e(x: «Lamp¦Bulb») {}
export function f(x: «unknown¦Tag») {}
export function g(x: «Lamp¦Omit<Spot, 'angle'>») {}`,
    'b.ts': `import { a, b, c, d, e, f, g, Level, type Lamp, type Tag, type Wide } from './a';
declare function assertSpot(x: Lamp): void;
async function use(lamp: Lamp, wide: Wide, level: Level, more: Lamp & Unknown, tag: Tag, loose: any) {
  a(lamp, lamp, lamp);
  b(lamp as any);
  b(wide);
  b(more);
  b(lamp as unknown as Extract<Lamp | Tag, { id?: 1 }>);
  b(loose || lamp);
  c(level);
  assertSpot(lamp);
  d(lamp); // ⁇
  e(lamp);
  const [, second] = await Promise.all([lamp, tag]);
  f(second);
  g(lamp);
}`,
  }));

const RESULTS = {
  'a.ts': `export interface Step { (x: number): number }
export function step(): «Step¦RegExp» { return null!; }
export «¦async »function later(): «Step¦Promise<Step>» { return null!; }
export function run(...steps: Step[]) {}`,
  'b.ts': `import { step, later, run, type Step } from './a';
function give(): Step {
  return step(); // ✗
}
const short = (): Step => later(); // ✗
async function waits(): Promise<Step> { return later(); }
const kept: Step = step(); // ✗
const any: unknown = step();
run(kept, step()); // ✗
function held(on: boolean): Step {
  const one = step();
  return on ? one : kept; // ✗
}`,
};

test('TypeScript: a result that is returned, stored or passed', () => checkMarks(RESULTS));

test('the function that changed is blamed, and not the one that takes its result', async () => {
  const targets = (await breaksIn(RESULTS)).map(({ target, cause }) => `${target} ${cause}`);
  expect(new Set(targets)).toEqual(new Set(['a.ts::step result', 'a.ts::later async']));
});

test('TypeScript: literals, and classes that only say that they implement', () =>
  checkMarks({
    'a.ts': `export interface Note<T> { body: T«¦; at: number» }
export interface Sink { fail(): void }
export class Pipe implements Sink { «fail¦stop»() {} } // ✗
export class Log { «write¦put»() {} }
export class Copy implements Log { write() {} } // ✗
export class Memo implements Note<string> { body = ''; } // ✗
export interface Limits { «count¦total»?: number }
export function send(note: Note<string>) {}
export function patch(note: Partial<Note<string>>) {}`,
    'b.ts': `import * as all from './a';
import { send, patch, Pipe, type Note, type Limits } from './a';
const notes: Note<string>[] = [];
notes.push({ body: '' }); // ✗
send({ body: '' }); // ✗
patch({ body: '' });
send({ body: '' } as any);
const parts: Partial<Note<string>>[] = [];
parts.push({ body: '' });
function make(): Note<string> { return { body: '' }; } // ✗
function twin(note: { body: string; id: string }) { send(note); } // ✗
new Pipe().fail(); // ✗
function limit(x: number | Limits) { if (typeof x === 'object') return x.count; } // ✗
export default all.Log.prototype.write; // ✗`,
  }));

test('Java: standard types, and those from outside', () =>
  checkMarks({
    'A.java': `import java.io.*; import java.nio.file.Path; import java.util.*; import org.other.Base;
class Pet {}
class A {
  void a(«String¦UUID» x) {} void b(«String¦CharSequence» x, «String¦Serializable» y) {}
  void c(«StringBuilder¦Pet» x) {} void d(«List<Pet>¦Set<Pet>» x) {} void e(«List<Pet>¦List<String>» x) {}
  void f(«Object¦Pet» x) {} void g(«Object¦Base» x) {} void h(«List<Pet>¦Collection<? extends Object>» x) {}
  void j(«Object¦String» x) {}
  void i(«java.io.File¦Path» x) {}
  «Pet¦Path» pet() { return null; } «Pet¦ImmutablePet» made() { return null; }
  «int¦String» size() { return null; } «List<Pet>¦Pet» all() { return null; }
  void has(char... x) {} «¦private »void has(String... x) {}
}`,
    'B.java': `import java.io.File; import java.util.*; import org.other.Derived;
class B {
  void use(A a, List<Pet> pets, Generated made, Derived derived, File file, String[] names) {
    a.a(""); // ✗
    a.b("", "");
    a.c(new StringBuilder()); // ✗
    a.d(pets);
    a.e(pets); // ✗
    a.f(made);
    a.g(derived);
    a.h(pets);
    a.j('a' + names[0]);
    a.i(file); // ✗
    Pet pet;
    pet = a.pet(); // ✗
    pet = a.made();
    pets.add(pet == null ? null : pet);
    int twice = 2 * a.size(); // ✗
    String text = "" + a.size();
    for (Pet one : a.all()) {} // ✗
    a.has(names); // ✗
  }
}`,
  }));

test('overrides that no longer override', () =>
  checkMarks({
    'Base.java': `abstract class Base {
  «Base¦String» copy() { return null; } «Base¦Object» wide() { return null; }
  void «gone¦went»() {} void take(«int¦String» x) {} «public String toString() { return ""; }¦»
  abstract String name();
}`,
    'Heir.java': `class Heir extends Base { // ✗
  @Override Heir copy() { return this; } // ✗
  @Override Heir wide() { return this; }
  @Override void gone() {} // ✗
  @Override void take(int x) {} // ✗
  @Override public String toString() { return ""; }
  «String¦Thread» name() { return null; } // ✗
}`,
    'Twin.java':
      'interface Twin { interface Job { void «a¦b»(); } }\nabstract class Job implements Twin.Job {\n@Override public void a() {} } // ✗',
    'Far.java':
      'class Mid extends org.other.Outer { «void run() {}¦» }\nclass Far extends Mid { @Override void run() {} } // ⁇',
    'a.kt': 'open class K { open fun «a¦b»() {} }\nclass L : K() { override fun a() {} } // ✗',
    'b.kt': 'open class M { open val on: Int «get() = 1¦= 1» }\nclass N : M() { override val on: Int get() = 2 }',
    'R.java':
      'interface Sized { «int size();¦» }\nrecord R(int size) implements Sized { @Override public int size() { return 1; } }',
    'a.cs': 'class C { public virtual void «A¦B»() {} }\nclass D : C { public override void A() {} } // ✗',
  }));

test('Go: literals, structs, interfaces and lone calls as arguments', () =>
  checkMarks({
    'go.mod': 'module m\n',
    'a.go': `package m
import ("net/http"; "time")
type Pet struct{}
type Name string
type Visit func()
func name() string { return "" }
func ok() «bool¦(bool, error)» { panic(0) }
func a(x «int¦string») {}
func b(x «*Pet¦[]int») {}
func c(x «any¦Pet») {}
func d(x «string¦bool») {}
func e(x «string¦Name», y «func()¦Visit», z «http.Header¦map[string][]string», w «int¦time.Duration») {}
func f(x bool) {}
func size() «int¦string» { panic(0) }
var _ int = 1
func g(x string«¦, y int») {}
func use(v interface{}, h http.Header) {
  a(3) // ✗
  b(&Pet{}) // ✗
  c(v) // ✗
  c(Pet{})
  d(name()) // ✗
  e("", func() {}, h, 3)
  f(ok()) // ✗
  g(name()) // ✗
  _ = size()
  if ok() {} // ✗
  _ = !ok() // ✗
}`,
  }));

test('names that only a list or an alias spells', () =>
  checkMarks({
    'p/__init__.py':
      '__all__ = [\n"gone", # ✗\n"moved", "sub"]\n«def gone(): pass\ndef moved(): pass¦from .sub import moved»\n',
    'p/sub.py': '«x = 1¦def moved(): pass»\n',
    'lazy.py': '__all__ = ["old"] # ⁇\n«def old(): pass¦def __getattr__(name): pass»\n',
    'a.rb':
      'class A\n  def «one¦two»; end\n  alias uno one # ✗\n  alias_method :eins, :one # ✗\n  alias same inspect\nend',
    'm.ts': 'export const «x¦y» = 1;',
    'n.ts': "import * as m from './m';\nexport default m.x; // ✗",
  }));

test('Python: a renamed member of a class that sets fields by their names', () =>
  checkMarks({
    'a.py': `class Bag:
    def __init__(self, owner): self.«owner¦holder» = owner
    def fill(self, key): setattr(self, key, 1)
    def «size¦count»(self): return 1
class Proxy:
    def __getattr__(self, key): pass
    def «size¦count»(self): return 1
Bag(1).size() # ✗
Bag(1).owner # ✗
Proxy().size() # ⁇`,
  }));

test('Go: types of the standard library, as values and as interfaces', () =>
  checkMarks({
    'go.mod': 'module m\n',
    'a.go': `package m
import ("io"; "net/url"; "time"; "other.org/ids")
type Log struct{}
func (Log) Write(p []byte«¦, n int») (int, error) { return 0, nil }
func a(x «time.Duration¦int64») {}
func b(x «ids.Key¦string», y «url.Values¦map[string][]string») {}
var _ io.Writer = Log{} // ✗
func use(d time.Duration, k ids.Key, v url.Values) {
  a(d) // ✗
  b(k, v)
}`,
  }));

test('what is hidden while a namesake stays', () =>
  checkMarks({
    'a.ts': 'export interface Oops {}\n«export ¦»const Oops: any = 1;',
    'b.ts': "import { Oops } from './a';\nlet oops: Oops;\nthrow new Oops(); // ✗",
    'Top.java': 'class Top { public void put(int a) {} public void put(String a) {} }',
    'A.java': 'class A extends Top { «public¦private» void put(String a) {} }',
    'B.java': 'class B { void use(A a) {\na.put(""); // ✗\na.put(1);\n} }',
  }));

test("a test's subclass does not make up for a method that the code has lost", () =>
  checkMarks({
    'job.py': 'class Job:\n    def «step¦advance»(self): pass\n    def run(self): self.step() # ✗\n',
    'test_job.py': 'from job import Job\nclass Fake(Job):\n    def step(self): pass\ndef test(job: Job): job.step()\n',
  }));

test("Java: Kotlin's types have other names", () =>
  checkMarks({
    'K.kt': 'class K {\nfun a(x: «String¦Any») {}\nfun b(x: «Any¦ByteArray») {}\nfun c(x: «String¦Int») {}\n}',
    'J.java': 'class J { void use(K k, byte[] bytes) {\nk.a("");\nk.b(bytes);\nk.c(""); // ✗\n} }',
  }));

test('Java: a field is gone although a method has its name', () =>
  checkMarks({
    'A.java': `class A {
  int «size¦count»;
  int size() { return size; } // ✗
  int of(A other) { return other.size; } // ✗
  Object later() { java.util.function.IntSupplier get = this::size; return size(); }
}`,
  }));

test('Python: a subclass makes up for a lost member only on its own supertypes', () =>
  checkMarks({
    'a.py': `class Fault:
    def «text¦words»(self): pass
    def show(self): self.text()
class Named(Fault):
    def text(self): pass
class Plain(Fault):
    def log(self): self.text() # ✗`,
  }));

test("Go: what took a standard package's value at the base tells what it is", () =>
  checkMarks({
    'go.mod': 'module m',
    'a.go': `package m
type Status int
func a(code «int¦string») {}
func b(code «int¦Status») {}
func c(code «int¦any») {}
func d(code «any¦string») {}
func e(«¦flag bool, »w any) {}
func f(«¦flag bool, »w ...any) {}
func g(«w¦writer» any) {}`,
    'b.go': `package m
import ("net/http"; "net/http/httptest"; "example.com/other")
func use() {
  a(http.StatusOK) // ✗
  a(other.StatusOK)
  b(http.StatusOK)
  c(http.StatusOK)
  d(http.MethodGet)
  e(httptest.NewRecorder()) // ✗
  e(other.NewRecorder()) // ⁇
  f(httptest.NewRecorder()) // ⁇
  g(other.NewRecorder())
}
func mended() {
  e(other.«NewRecorder¦NewPair»())
  a(http.«StatusOK¦MethodGet»)
}`,
  }));
