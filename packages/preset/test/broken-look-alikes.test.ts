import { checkMarks } from './marked-breaks.js';

test('a with statement needs only the methods of its own kind', () =>
  checkMarks({
    'a.py': `class Lock:
    def __enter__(self): ...
    def __exit__(self, *args): ...
    «async def __aenter__(self): ...¦»
async def run(lock: Lock):
    with lock: pass
    async with lock: pass # ✗
`,
  }));

test("a keyword, or what every object has, is no member of a function's result", () =>
  checkMarks({
    'a.py': `class Lamp:
    hue = 1
class Torch: ...
def Make(hue) -> «Lamp¦Torch»: ...
Make(hue=1)
Make(1).__dict__
Make(1).hue # ✗
`,
  }));

test('values whose type a checker knows better', () =>
  checkMarks({
    'py.typed': '\n',
    'a.py': `class Real:
    def open(self): ...
class Dummy:
    «def open(self): ...¦»
if SECURE: Link = Real
else: Link = Dummy
def name() -> «str¦bytes» | None: ...
def send(body: «object¦bytes»): ...
def a(link: Link) -> None:
    link.open()
def b() -> str | None:
    found = name()
    if found is None:
        return found
    return found # ✗
def c(text: str | bytes) -> None:
    send(text.lower()) # ⁇
`,
  }));

test('an heir of a base without the method overrides nothing', () =>
  checkMarks({
    'a.ts': `class Base { size(): «string¦number» { throw 1; } }
export interface Slim extends Omit<Base, 'size'> { size(): string }`,
  }));

test("Rust: a supertrait may come from a derive or a blanket impl, and a trait's own method may not", () =>
  checkMarks({
    'src/lib.rs': `trait Named { «¦fn name();» }
impl<T> Named for T { «¦fn name() {}» }
trait Load: Named { «¦fn load();» }
struct Mended;
impl Load for Mended { «¦fn load() {}» }
struct Left; // ✗
impl Load for Left {}`,
  }));

test('Rust: a value may lead to another type through a Deref that a macro writes', () =>
  checkMarks({
    'src/lib.rs': `struct Size;
#[derive(Deref)]
struct Derived(Size);
struct Handed<T> { value: T }
other::deref!(Handed<T>, T);
struct Plain(Size);
fn one(size: &«Derived¦Size») {}
fn two(size: &«Handed<Size>¦Size») {}
fn three(size: &«Plain¦Size») {}
fn run(a: Derived, b: Handed<Size>, c: Plain) {
    one(&a);
    two(&b);
    three(&c); // ✗
}`,
  }));

test('Kotlin and C#: a keyword in its own place may come before an argument without one', () =>
  checkMarks({
    'a.kt': `fun draw(«¦wide: Boolean, »size: Int) {}
fun mended() { draw(«¦wide = true, »2) }
fun left() { draw(2) } // ✗`,
    'A.cs': `class A {
  void Draw(«¦bool wide, »int size) {}
  void Mended() { Draw(«¦wide: true, »2); }
}`,
  }));
