import { checkMarks } from './marked-breaks.js';

describe('a member of a result that is now of a standard type, or was', () => {
  test('Python', () =>
    checkMarks({
      'a.py': `from typing import NamedTuple
from outside import boxed
class Lamp:
    watts: int = 1
    def copy(self): ...
class Pair(NamedTuple):
    left: int
def a() -> «Lamp¦dict»: ...
def b():
    return «Lamp()¦{'watts': 1}»
def c() -> «Lamp¦None»: ...
def d() -> «Lamp¦list[Lamp]»: ...
def e() -> «Lamp¦tuple[Lamp, int]»: ...
def f() -> «str¦Lamp»: ...
def g() -> «str¦list[str]»: ...
def h() -> «Pair¦tuple»: ...
def i() -> «Lamp¦dict | boxed.Box»: ...
«¦@boxed»
def j() -> «Lamp¦dict»: ...
def k(flag):
    «¦if flag: return {}»
    return Lamp()
`,
      'b.py': `from a import *
a().watts # ✗
a().copy()
b().watts # ✗
c().watts # ✗
held = c()
if held is not None: held.watts # ⁇
d().watts # ✗
e().watts # ✗
f().upper() # ✗
f().zfill(2) # ✗
g().upper() # ✗
g().count('a')
h().left # ⁇
i().watts
j().watts
k(0).watts
`,
    }));

  test('TypeScript and JavaScript', () =>
    checkMarks({
      'a.ts': `export class Lamp { watts = 1; length = 1; on() {} toString() { return ''; } }
export function a(): «Lamp¦string» { return x }
export function b(): «Lamp¦Lamp[]» { return x }
export function c(): «Lamp¦void» {}
export function d(): «string¦Lamp» { return x }
export function e(): «string¦string[]» { return x }
export function f(): «Lamp¦{ lamp: Lamp }» { return x }
export function g() { return «new Lamp()¦[new Lamp()]» }
export function h(): «Lamp¦Lamp[] | Outside» { return x }`,
      'b.ts': `import { a, b, c, d, e, f, g, h } from './a';
a().watts; // ✗
a().length;
b().watts; // ✗
b().toString();
c().watts; // ✗
d().trim(); // ✗
e().trim(); // ✗
e().includes('');
f().watts; // ✗
g().watts; // ✗
h().watts;`,
      'c.js': `import { g } from './a';
g().on(); // ✗
g().watts; // ⁇`,
    }));

  test('Go', () =>
    checkMarks({
      'go.mod': 'module m',
      'a.go': `package m
type Lamp struct { Watts int }
func (Lamp) Error() string { return "" }
type Lamps []Lamp
func (Lamps) Error() string { return "" }
func a() «Lamp¦string» {}
func b() «Lamp¦[]Lamp» {}
func c() «Lamp¦error» {}
func d() «Lamp¦any» {}
func e() «Lamp¦Lamps» {}`,
      'b.go': `package m
func use() {
  _ = a().Watts // ✗
  _ = b().Watts // ✗
  _ = c().Watts // ✗
  _ = c().Error()
  _ = d().Watts // ✗
  _ = d()«¦.(Lamp)».Watts
  _ = e().Error()
}`,
    }));

  test('Java', () =>
    checkMarks({
      'A.java': `import java.util.*;
class Lamp { int watts() { return 1; } int size() { return 1; } }
class A {
  static «Lamp¦String» a() {}
  static «Lamp¦Lamp[]» b() {}
  static «Lamp¦List<Lamp>» c() {}
  static «Lamp¦void» d() {}
  static «Lamp¦Optional<Lamp>» e() {}
  static «Lamp¦int» f() {}
  static «String¦Lamp» g() {}
}`,
      'B.java': `class B { void use() {
  A.a().watts(); // ✗
  A.b().watts(); // ✗
  A.c().watts(); // ✗
  A.c().size();
  A.d().watts(); // ✗
  A.e().watts(); // ✗
  A.e().hashCode();
  A.f().watts(); // ✗
  A.g().trim(); // ✗
}}`,
    }));

  test('PHP and C#', () =>
    checkMarks({
      'a.php': `<?php
class Lamp implements ArrayAccess { public $watts; function on() {} function offsetGet($key) {} }
function a(): «Lamp¦array» {}
a()->on(); // ✗
a()['watts'];`,
      'A.cs': `class Lamp { public «Lamp¦void» On() {} }
class A { void Use(Lamp lamp) {
  lamp.On().On(); // ✗
  lamp.On();
}}`,
    }));
});

describe('a member of a result that is awaited, or of a part of it', () => {
  test('TypeScript', () =>
    checkMarks({
      'a.ts': `export class Lamp { watts = 1 }
export class Tag { text = '' }
export async function one(): Promise<«Lamp¦Tag»> { return x }
export async function made() { return «new Lamp()¦[new Lamp()]» }
export function all(): «Lamp¦Tag»[] { return x }
export function both(): { first: «Lamp¦Tag», second: Lamp } { return x }`,
      'b.ts': `import { one, made, all, both } from './a';
async function use() {
  const lamp = await one();
  lamp.watts; // ✗
  (await made()).watts; // ✗
  one().then(() => {});
  for (const each of all()) each.watts; // ✗
  all().length;
  const { first, second } = both();
  first.watts; // ✗
  second.watts;
}`,
    }));

  test('Python', () =>
    checkMarks({
      'a.py': `class Lamp:
    watts: int = 1
class Tag:
    text: str = ''
async def one() -> «Lamp¦dict»: ...
async def none() -> «Lamp¦None»: ...
def every() -> list[«Lamp¦Tag»]: ...
def both() -> tuple[«Lamp, Tag¦Tag, Lamp»]: ...
`,
      'b.py': `from a import *
async def use():
    lamp = await one()
    lamp.watts # ✗
    (await none()).watts # ✗
    for each in every():
        each.watts # ✗
    first, second = both()
    first.watts # ✗
def mended():
    «first, _¦_, first» = both()
    first.watts
`,
    }));

  test('Go', () =>
    checkMarks({
      'go.mod': 'module m',
      'a.go': `package m
type Lamp struct { Watts int }
type Tag struct { Text string }
func one() («*Lamp¦[]*Lamp», error) {}
func all() []«Lamp¦Tag» {}`,
      'b.go': `package m
func use() {
  lamp, err := one()
  _ = err.Error()
  _ = lamp.Watts // ✗
  for _, each := range all() {
    _ = each.Watts // ✗
  }
}`,
    }));

  test('Java, C# and Rust', () =>
    checkMarks({
      'A.java': `import java.util.*;
class Lamp { int watts() { return 1; } }
class Tag {}
class A {
  Optional<«Lamp¦Tag»> one() {}
  void use() {
    one().get().watts(); // ✗
  }
}`,
      'B.cs': `using System.Threading.Tasks;
class Bulb { public int Watts; }
class Label {}
class B {
  async Task<«Bulb¦Label»> One() {}
  async Task Use() {
    var bulb = await One();
    var watts = bulb.Watts; // ✗
  }
}`,
      'src/lib.rs': `struct Lamp { watts: u8 }
struct Tag {}
async fn one() -> Result<«Lamp¦Tag», ()> {}
async fn take() -> Result<u8, ()> {
  let lamp = one().await?;
  Ok(lamp.watts) // ✗
}`,
    }));
});

test("a member of a getter's result", () =>
  checkMarks({
    'a.ts': `class Lamp { watts = 1 }
class Room { get lamp(): «Lamp¦Lamp[]» { return x } }
new Room().lamp.watts; // ✗`,
    'a.py': `class Lamp:
    watts = 1
class Room:
    @property
    def lamp(self) -> «Lamp¦dict»: ...
Room().lamp.watts # ✗
`,
  }));
