import { checkMarks } from './marked-breaks.js';

test("an element's props", () =>
  checkMarks({
    'a.tsx': `import type { Outer } from 'outer';
interface Props { «title¦label»: string; children?: unknown }
export function Card(props: Props) { return null; }
export const Row = ({ id }: { text: string; «¦id: number;» «¦hue?: string;» «¦children: string» }) => null;
export const Cell = (props: { text: string; «¦children: string» }) => null;
export function Wide(props: Outer & { «title: string¦» }) { return null; }
export class Old {
  static defaultProps = { id: 1 };
  constructor(props: { text: string; «¦id: number» }) {}
}`,
    'b.tsx': `import { Card, Row, Cell, Wide, Old } from './a';
<Card // ✗
  title="a" // ✗
  key="b" data-id="c"
/>;
<Row text="a" />; // ✗
<Row text="a" {...more} />;
<Row text="a" «¦id={1}»>a</Row>;
<Cell text="a">a</Cell>;
<Wide title="a" />;
<Old text="a" />;`,
    'c.jsx': `import { Card } from './a';\n<Card title="a" />;`,
  }));

test("Python: a TypedDict's keys, and the length of a tuple", () =>
  checkMarks({
    'a.py': `from typing import TypedDict
class Place(TypedDict):
    «host¦server»: str
    «port: int¦»
    path: str
class Bag:
    «host¦server»: str
    def __getitem__(self, key): ...
def place() -> Place: ...
def bag() -> Bag: ...
def pair():
    return 1, 2«¦, 3»
def typed() -> tuple[int, int«¦, int»]: ...
def either(flag):
    «¦if flag: return 1, 2, 3»
    return 1, 2
def unknown(other):
    «¦if other: return other.pair()»
    return 1, 2«¦, 3»
`,
    'b.py': `from a import *
def use(given: Place):
    place()['host'] # ✗
    given['host'] # ✗
    given['port'] # ⁇
    given['path']
    bag()['host']
    x, y = pair() # ✗
    x, y = typed() # ✗
    x, *y = pair()
    x, y = either(0)
    x, y = unknown(0)
`,
  }));

test('Ruby: keywords, which may also make a hash', () =>
  checkMarks({
    'a.rb': `def a(«size¦width»:); end
def b(size:«¦, hue:»); end
def c(«size:¦options = {}», &block); end
def d(«size:¦**options»); end
def e(«size: 1¦»); end`,
    'b.rb': `require_relative 'a'
a(size: 1) # ✗
b(size: 1) # ✗
b(size: 1, **more)
c(size: 1)
d(size: 1)
e(size: 1) # ✗`,
  }));

test("Java: an enum's constant after case", () =>
  checkMarks({
    'Hue.java': 'enum Hue { «RED¦PINK», BLUE }',
    'B.java': `class B { void use(Hue hue) {
  switch (hue) {
    case RED: break; // ✗
    case BLUE: break;
  }
  int n = switch (hue) { case BLUE, RED -> 1; }; // ✗
} }`,
  }));

test('Python: a spread is in no doubt where the other arguments fill all that is required', () =>
  checkMarks({
    'a.py': `def table(«¦name, »*columns, **options): ...
table('a', *columns, **options)
table(*columns) # ⁇
`,
  }));

test("the props of a component that has React's type", () =>
  checkMarks({
    'a.tsx': `import React, { type FC } from 'react';
interface Props { «title¦label»: string }
export const Card: React.FC<Props> = ({ title }) => null; // ✗
export const Row: FC<Props> = (props) => props.title; // ✗`,
    'b.tsx': `import { Card, Row } from './a';
<Card title="a" />; // ✗
<Row «title¦label»="a" />;
Row.displayName;`,
  }));

test("the keys of a constant object, and those that a type's text names", () =>
  checkMarks({
    'a.ts': `export const HUES = { «red¦pink»: 1, dark: { «blue¦navy»: 2 } } as const;
export interface Lamp { «watts¦power»: number; volts: number }`,
    'b.ts': `import { HUES, type Lamp } from './a';
HUES.red; // ✗
HUES.dark.blue; // ✗
type A = Lamp['watts']; // ✗
type B = Pick<Lamp, 'volts' | 'watts'>; // ✗
type C = Omit<Lamp, 'watts'>;`,
    'c.js': `export const LIMITS = { «most¦max»: 1, «least: 'a'¦» };`,
    'd.js': `import { LIMITS } from './c';
LIMITS.most; // ✗
LIMITS.least; // ⁇`,
  }));

test("Python: a field in a class's pattern", () =>
  checkMarks({
    'a.py': `class Lamp:
    «watts¦power»: int = 1
def use(lamp):
    match lamp:
        case Lamp(watts=1): pass # ✗
`,
  }));

test('TypeScript: a parameter that may be void is not required', () =>
  checkMarks({
    'a.ts': `class Channel<T = void> { send(«¦value: T») {} }
function settle(«¦value: string | void») {}
function keep<T>(«¦value: T») {}
new Channel().send();
new Channel<string>().send(); // ✗
settle();
keep(); // ✗`,
  }));

test("Kotlin: an extension takes a receiver's call that its member no longer takes", () =>
  checkMarks({
    'A.kt': `interface Config { fun read(key: String«¦, type: Int»); fun write(key: String«¦, type: Int») }
«¦fun Config.read(key: String) = read(key, 1)»`,
    'B.kt': `fun Config.use() {
  read("a")
  write("a") // ✗
}`,
  }));

test('a field that holds a class or a function, and is called', () =>
  checkMarks({
    'a.py': `class Lamp: ...
class Shop:
    def __init__(self, kind: type[Lamp]):
        self.«make¦build» = kind
    def sell(self):
        return self.make() # ✗
`,
    'b.ts': `function light() {}
export class Shop {
  «make¦build» = light;
  sell() { this.make(); } // ✗
}`,
  }));
