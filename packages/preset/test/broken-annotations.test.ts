import { breaksIn, checkMarks } from './marked-breaks.js';

const TYPED = { 'py.typed': '\n' };

const lamps = (mark) => `from typing import Any, Protocol, Sequence, TypeVar
T = TypeVar("T")
class Lamp: ...
class Shines(Protocol[T]): ...
class Torch: ...
def make() -> «Lamp¦dict»: ...
def count() -> «float¦int»: ...
def other() -> «Lamp¦Torch»: ...
def light(lamp: Lamp, watts: float = 1): ...
def dim(level: «int¦str»): ...
def a() -> Lamp:
    return make() # ${mark}
def b() -> None:
    lamp = make()
    light(lamp) # ${mark}
    light(Lamp(), count())
    dim(3) # ${mark}
def c() -> Shines[int]:
    return other()
def d() -> Any:
    return make()
def e(lamp: Lamp) -> Sequence[str]:
    lamp = other() # ${mark}
    return make()
`;

test('a value that contradicts an annotation is broken where the project checks them', () =>
  checkMarks({ ...TYPED, 'a.py': lamps('✗') }));

test.each(['[tool.ruff]', '[tool.mypy]\n[tool.mypy-baseline]'])('and doubtful under %j', (text) =>
  checkMarks({ 'pyproject.toml': text, 'a.py': lamps('⁇') }),
);

test.each([
  ['mypy.ini', '\n'],
  ['pyrightconfig.json', '{}'],
  ['setup.cfg', '[metadata]\r\n[mypy]\r\n'],
  ['pyproject.toml', '[[tool.mypy.overrides]]'],
  ['pyproject.toml', '\uFEFF[tool.pyright]'],
])('%s sets up a checker for the folders under it', (name, text) =>
  checkMarks({ [`app/${name}`]: text, 'app/src/a.py': lamps('✗'), 'other/a.py': lamps('⁇') }),
);

test('literals have the types that a checker gives them', () =>
  checkMarks({
    ...TYPED,
    'a.py': `from typing import Literal
def send(body: «object¦bytes»): ...
def draw(rule: «object¦str»): ...
def size(width: «object¦int | Literal["auto"]»): ...
def run(other) -> None:
    send(b"a"); send(Rb"a" b"b")
    send("a") # ✗
    draw(3 * "="); draw(3 * other); draw("a" % other)
    draw(1 + 2) # ✗
    size("auto")
`,
  }));

test('a checker passes over tests, functions without annotations and waived lines', () =>
  checkMarks({
    ...TYPED,
    'a.py': `def dim(level: «int¦str»): ...
def bare():
    dim(3) # ⁇
def waived() -> None:
    dim(3) # type: ignore[arg-type] ⁇
`,
    'test_a.py': `from a import dim
def test_dim() -> None:
    dim(3) # ⁇
`,
  }));

test('a decorator that no longer gives a function', () =>
  checkMarks({
    'a.py': `from typing import Any, Callable
«¦async »def late(f): return f
def listed(f) -> «Any¦list»: ...
def kept(f) -> «Any¦Callable[..., int]»: ...
@late
def one(): ...
@kept
def two(): ...
@kept
@late
def three(): ...
class Lamp:
    @listed
    def on(self): ...
one() # ✗
two()
three()
Lamp().on() # ✗
def hand() -> Callable[[], int]:
    @late
    def inner(): ...
    return inner # ✗
`,
  }));

test('a decorator that takes more than the function', () =>
  checkMarks({
    'a.py': `def timed(f«¦, unit»): ...
def logged(f«¦, level=1»): ...
class App:
    def route(self, f«¦, path»): ...
    def hook(self, f): ...
app = App()
@timed # ✗
@logged
@app.route # ✗
@app.hook
def one(): ...
known = [timed]
`,
  }));

test('a property that became async', () =>
  checkMarks({
    'a.py': `class Lamp:
    @property
    «¦async »def watts(self) -> int: ...
def dim(level: int): ...
async def use(lamp: Lamp) -> int:
    if lamp.watts: pass # ✗
    dim(lamp.watts) # ✗
    if «¦await »lamp.watts: pass
    return lamp.watts # ✗
`,
  }));

test("a standard type's instance takes no new member", () =>
  checkMarks({
    'a.py': `class Lamp:
    watts = 1
class Torch: ...
def make() -> «Lamp¦dict»: ...
def other() -> «Lamp¦Torch»: ...
def a():
    make().watts = 2 # ✗
def b():
    other().watts = 2 # ⁇
`,
  }));

test('a checker does not count on a subclass for a member, unless a test may have found one', () =>
  checkMarks({
    ...TYPED,
    'a.py': `class Cache:
    def «load¦read»(self) -> None: ...
    def get(self) -> None:
        self.load() # ✗
class Disk(Cache):
    def load(self) -> None: ...
def asked(cache: Cache) -> None:
    if is_disk(cache):
        cache.load()
`,
  }));

test('overrides that no longer fit', () =>
  checkMarks({
    ...TYPED,
    'a.py': `from typing import Awaitable
class Base:
    def __init__(self«¦, size»): ...
    def put(self, key«¦, value») -> None: ...
    def drop(self, key«, value¦») -> None: ...
    def some(self, key«¦, value») -> None: ...
    «¦async »def get(self) -> int: ...
    «¦async »def later(self) -> «Awaitable[int]¦int»: ...
    def size(self) -> «int¦str»: ...
class Heir(Base):
    def __init__(self): ...
    def put(self, key) -> None: ... # ✗
    def drop(self, key, value) -> None: ... # ✗
    def some(self, *args) -> None: ...
    def get(self) -> int: ... # ✗
    def later(self) -> Awaitable[int]: ...
    def size(self) -> int: ... # ✗
    «¦def own(self) -> int: ...»
`,
    'b.ts': `class Base {
  put(key: string«¦, value: string») {}
  drop(key: string«, value: string¦») {}
  size(): «number¦string» { throw 1; }
}
export class Heir extends Base {
  put(key: string) {}
  drop(key: string, value: string) {} // ✗
  size(): number { return 1; } // ✗
}`,
  }));

test('a member that one type of a union lost', () =>
  checkMarks({
    ...TYPED,
    'a.py': `class Cat:
    «name¦label»: str
    kind: str
    def fill(self, key): setattr(self, key, 1)
class Dog:
    name: str
    kind: str
def call(pet: Cat | Dog) -> None:
    for letter in pet.kind: print(pet)
    print(pet.name) # ✗
def asked(pet: Cat | Dog) -> None:
    if isinstance(pet, Cat): return
    print(pet.name)
def wrapped(pet: Cat | Dog) -> None:
    if (
        is_cat(pet)
    ): return
    print(pet.name)
def matched(pet: Cat | Dog) -> None:
    match pet:
        case Cat(): pass
        case _: print(pet.name)
`,
    'b.ts': `interface Cat { kind: 'cat'; «name¦label»: string }
interface Dog { kind: 'dog'; name: string; tag: string }
interface Eel { kind: 'eel' }
interface Owl { kind: 'owl'; tag: string }
type Pet = Cat | Dog;
export const call = (pet: Pet) => pet.name; // ✗
export const grown = (pet: Dog | Owl«¦ | Eel») => pet.tag; // ✗
export function told(pet: Pet) {
  if (pet.kind === 'cat') return;
  return pet.name;
}
export function switched(pet: Pet) {
  switch (pet.kind) { case 'dog': return pet.name; }
}
export const asked = (pet: Pet) => ('name' in pet ? pet.name : '');
export function guarded(pet: Pet) {
  if (isCat(pet)) return;
  return pet.name;
}
export const chained = (pet: Pet) => (pet.feed?.() ? pet.name : ''); // ✗
export const checked = (pet: Pet) => (pet.isDog() ? pet.name : '');
export function taken(pet: Pet) {
  const { kind } = pet;
  return kind === 'dog' && pet.name;
}`,
  }));

test('the reason names the type that lacks the member', async () => {
  const [{ target, reason }] = await breaksIn({
    'a.ts': `interface Cat { «name¦label»: string }
interface Dog { name: string }
export const call = (pet: Cat | Dog) => pet.name;`,
  });
  expect([target, reason]).toEqual(['a.ts::Cat', 'uses pet.name, though it may be Cat, which has none']);
});

test('one of two conditional definitions', () =>
  checkMarks({
    'a.py': `def show(short):
    if short:
        def cut(text«¦, size»): ...
    else:
        def cut(text): ...
    cut("a") # ✗
`,
  }));

test("a callback's result", () =>
  checkMarks({
    ...TYPED,
    'a.py': `from typing import Awaitable, Callable
«¦async »def word() -> str: ...
def size() -> «str¦int»: ...
def now(get: Callable[[], str]) -> None: ...
def later(get: Callable[[], Awaitable[str]]) -> None: ...
def run() -> None:
    now(word) # ✗
    now(size) # ✗
    later(word)
`,
    'b.ts': `function size(): «string¦number» { throw 1; }
function now(get: () => string) {}
function ignore(get: () => void) {}
now(size); // ✗
ignore(size);
interface Step { (value: string): string; «¦undo(): void» }
export function step(): Step {
  return (value) => value; // ✗
}`,
  }));

test("a callback's parameters", () =>
  checkMarks({
    'go.mod': 'module m',
    'a.go': `package m
type Handler func(path string)
func on(handle Handler) {}
func show(path «string¦int») {}
func run() { on(show) } // ✗`,
    'b.ts': `class Pet { name = '' }
class Dog extends Pet { tag = '' }
function show(path: «string¦number») {}
function walk(pet: «Pet¦Dog») {}
function same«¦<T>»(path: «string¦T»): «string¦T» { return path; }
function on(handle: (path: string) => void) {}
function map(handle: (path: string) => string) {}
function each(handle: (pet: Pet) => void) {}
on(show); // ✗
each(walk);
map(same);`,
  }));

test('a value of a type parameter, where a particular type is now taken', () =>
  checkMarks({
    'a.ts': `function keep<T>(value: «T¦string») {}
function hold<T>(value: «T¦unknown») {}
export function any<T>(value: T) {
  keep(value); // ✗
}
export function bound<T extends string>(value: T) { keep(value); }
export function free<T>(value: T) { hold(value); }
export function tested<T>(value: T) {
  if (typeof value !== 'string') return;
  keep(value);
}`,
  }));

test('what follows from a fault that a checker names first is left out', () =>
  checkMarks({
    'typed/py.typed': '\n',
    ...Object.fromEntries(
      [
        ['typed', '✗', ''],
        ['plain', '⁇', '✗'],
      ].map(([folder, first, later]) => [
        `${folder}/a.py`,
        `class Lamp:
    watts = 1
def make() -> «Lamp¦dict»: ...
def use(lamp: Lamp):
    lamp = make() # ${first}
    lamp.watts # ${later}
`,
      ]),
    ),
    'base.ts': '«export class Base { add() {} }¦»',
    'heir.ts': `import { Base } from './base'; // ✗
export class Heir extends Base {} // ✗`,
    'user.ts': `import { Heir } from './heir';
new Heir().add();`,
  }));

test('a result that is raised, left by one branch, or given through a decorator that keeps types', () =>
  checkMarks({
    ...TYPED,
    'a.py': `from typing import TypeVar
F = TypeVar("F")
def kept(f: F) -> F: ...
def other(f): ...
class Lamp: ...
def fault() -> «Exception¦list»: ...
def kind() -> «Exception¦type[Exception]»: ...
«¦async »def load() -> Lamp: ...
@kept
def one() -> «Lamp¦dict»: ...
@other
def two() -> «Lamp¦dict»: ...
def light(lamp: Lamp): ...
def a(flag: bool) -> Lamp:
    if flag: raise fault() # ✗
    if flag: raise kind()
    if flag: return one() # ✗
    if flag: return two()
    found = load()
    if flag: found = Lamp()
    return found # ✗
def b(lamp: Lamp):
    lamp = load() # ✗
    light(lamp)
`,
  }));
