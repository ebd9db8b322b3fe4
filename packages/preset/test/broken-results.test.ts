import { checkMarks } from './marked-breaks.js';

test('a promise that is called, or handed on where it cannot fit', () =>
  checkMarks({
    'a.ts': `export interface Lamp { watts: number }
export «¦async »function make(): «Lamp¦Promise<Lamp>» { return { watts: 1 }; }
export «¦async »function maker() { return () => 1; }`,
    'b.ts': `import { make, maker, type Lamp } from './a';
function show(lamp: Lamp) {}
function keep<T>(value: T) {}
function either(lamp: Lamp | Promise<Lamp>) {}
function loosely(lamp: { watts?: number }) {}
show(
  make(), // ✗
);
keep(make());
either(make());
loosely(make());
maker()(); // ✗`,
    'c.py': '«¦async »def maker():\n    return print\nmaker()() # ✗\n',
  }));

test('Java: a result that is tested, stored or returned as what it no longer is', () =>
  checkMarks({
    'A.java': `class A {
  «boolean¦Thread» isOn() { return «true¦null»; }
  «int¦long» size() { return 1; }
  «String¦int» name() { return «""¦1»; }
}`,
    'B.java': `class B {
  String use(A a) {
    if (a.isOn()) {} // ✗
    boolean both = true && !a.isOn(); // ✗
    Object any = a.isOn();
    var inferred = a.name();
    double wide = a.size();
    return a.name(); // ✗
  }
}`,
  }));

test('Java: an overload that remains does not stand in for one that is gone or private', () =>
  checkMarks({
    'A.java': `class A {
  void has(char... options) {}
  «void has(String... options) {}¦»
  «¦private »void make(int a) {}
  void make(int a, int b) {}
  void take(«B¦Thread» value) {}
  void hold(«C¦Runnable» value) {}
}`,
    'B.java': `class B {
  void use(A a, C c) {
    a.has("a", "b"); // ✗
    a.has('a');
    a.make(1); // ✗
    a.make(1, 2);
    a.take(this); // ✗
    a.hold(c);
  }
}
class C extends Thread {}`,
  }));

test("Java: a constant's body, and a class with an abstract class in it, must still implement", () =>
  checkMarks({
    'S.java': `enum S {
  ON { void read(«S¦String» next) {} }, // ✗
  OFF { void read(S next) {} };
  abstract void read(S next);
}`,
    'I.java': 'interface I { void run(); }',
    'C.java': `class C implements I { // ✗
  abstract static class Inner {}
  public void run(«¦int times») {}
}`,
  }));

test('Go: a conversion to an interface, of a type that embeds one that the library describes', () =>
  checkMarks({
    'go.mod': 'module m\n',
    'a.go': `package a
import ("io"; "other.org/x")
type Out interface { io.Writer«¦; Flush()» }
type file struct { io.Writer }
type alien struct { x.Base; io.Writer }
var a = Out(&file{}) // ✗
var b = Out(&alien{}) // ⁇
`,
  }));

test("TypeScript: a class that only a type's `typeof` names", () =>
  checkMarks({
    'a.ts': 'export class «Lamp¦Light» { glow() {} }\nexport type Glow = typeof Lamp.prototype.glow; // ✗',
  }));

test('TypeScript: a union with an option from outside may take anything', () =>
  checkMarks({
    'a.ts': `import type { Other } from 'other';
type Either = string | Other;
export function known(a: «number¦string») {}
export function open(a: «number¦string | Other») {}
export function named(a: «number¦Either») {}
export «¦async »function name() { return 'a'; }
export function show(a: Either) {}`,
    'b.ts': `import { known, open, named, name, show } from './a';
known(1); // ✗
open(1);
named(1);
show(name());`,
  }));

test('a coroutine or promise that is indexed, iterated, or passed to code that takes a member', () =>
  checkMarks({
    'a.py': `from typing import Any, Awaitable, Union
«¦async »def load(): return [1]
def size(all): return all.count(1)
def show(text: str | None): print(text)
def later(job: Awaitable[str], other: Union[str, Any] = ''): print(job)
def keep(items): return [items]
async def either(items):
    if not hasattr(items, "count"): items = await items
    return items.count(1)
def use():
    load()[0] # ✗
    for item in load(): pass # ✗
    1 + load() # ✗
    "%s" % load()
    held = load()
    size(held) # ✗
    keep(load())
    show(load()) # ✗
    later(load(), load())
    either(load())`,
    'b.js': `«¦async »function load() { return []; }
function size(all) { return all.length; }
function next(items) { return items.then(size); }
size(load()); // ✗
next(load());`,
  }));

test('Python: a result that is called, or a coroutine that is passed as what it cannot be', () =>
  checkMarks({
    'a.py': `from typing import Awaitable, Callable, Mapping, Protocol
class Lamp: ...
class Waited(Protocol):
    def __await__(self): ...
def maker() -> «Callable[[], int]¦dict»: ...
«¦async »def load(): ...
def a(x: Mapping[str, int]): ...
def b(x: Lamp): ...
def c(x: Waited): ...
def d(x: Lamp | Awaitable[Lamp]): ...
def e(x: object): ...
maker()() # ✗
a(load()) # ✗
b(load()) # ✗
c(load())
d(load())
e(load())
`,
  }));

test("Java: an override that gives a type parameter, whose bound is no longer the method's result", () =>
  checkMarks({
    'A.java': `interface Base<T extends Base<T>> { «T¦Thread» with(); «T¦Base<T>» without(); }
abstract class A<T extends Base<T>> implements Base<T> {
  public T with() { return null; } // ✗
  public T without() { return null; }
}`,
    'B.java': `interface Own extends Self<Own> { «¦void added();» }
interface Self<T extends Self<T>> { T with(); }
abstract class Common<T extends Self<T>> implements Self<T> { public T with() { return null; } }
class B extends Common<Own> implements Own {} // ✗`,
  }));

test('a promise that is compared, or returned or stored under an annotation', () =>
  checkMarks({
    'a.py': `from typing import Any, Awaitable
class Lamp:
    watts = 1
«¦async »def load() -> Lamp: ...
def a() -> Lamp:
    return load() # ✗
def b() -> «Lamp¦Awaitable[Lamp]»:
    return load()
def c() -> Any:
    return load()
def d(lamp: Lamp | None):
    lamp = load() # ✗
    lamp.watts # ✗
    other: Lamp = load() # ✗
    if load() is None: pass # ✗
    is_there = load() is not None # ✗
    return not load() # ✗
async def e(torch: Lamp):
    torch = load()
    «¦torch = await torch»
`,
    'b.js': `«¦async »function count() { return 1; }
const isEmpty = count() === 0; // ✗
const isFull = («¦await »count()) > 9;`,
  }));

test('Go: a result that fills a rest parameter', () =>
  checkMarks({
    'go.mod': 'module m',
    'a.go': `package m
type Handler func()
func use(all ...Handler) {}
func one() «Handler¦error» {}
func many() «Handler¦[]Handler» {}
func run() {
  use(one()) // ✗
}
func mended() {
  use(many()«¦...»)
}`,
  }));

test('Go: several results that a rest parameter gathers', () =>
  checkMarks({
    'go.mod': 'module m',
    'a.go': `package m
type Handler func()
func use(all ...Handler) {}
func show(all ...any) {}
func one() «Handler¦(Handler, error)» {}
func two() «Handler¦(Handler, Handler)» {}
func run() {
  use(one()) // ✗
  use(two())
  show(one())
}`,
  }));

test("Go: the standard library's functions, and their results", () =>
  checkMarks({
    'go.mod': 'module m',
    'a.go': `package m
import ("fmt"; "html/template"; "net"; "time")
func address() «string¦(string, error)» {}
func page() (*template.Template, error) {}
func stamp(at «time.Time¦string») {}
func wait(span «time.Duration¦int64») {}
func show(at «time.Time¦fmt.Stringer») {}
func run() {
  net.ParseIP(address()) // ✗
  fmt.Println(address())
  template.Must(page())
  stamp(time.Now()) // ✗
  now := time.Now()
  stamp(now) // ✗
  wait(5)
  show(now)
}`,
  }));
