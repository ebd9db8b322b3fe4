import { checkMarks } from './marked-breaks.js';

test('Java: lambdas and anonymous classes of an interface that gains a method', () =>
  checkMarks({
    'Visitor.java': 'interface Visitor { void head(String s); «¦void tail();» boolean equals(Object o); }',
    'Lenient.java': 'interface Lenient { void head(String s); «¦default void tail() {}» }',
    'Walk.java': `class Walk {
  static void visit(Visitor v) {}
  static void glance(Lenient v) {}
  static void either(Visitor v) {}
  static void either(Lenient v) {}
  void run() {
    visit(s -> {}); // ✗
    glance(s -> {});
    either(s -> {});
    Visitor a = new Visitor() { // ✗
      public void head(String s) {}
    };
    Visitor b = new Visitor() { public void head(String s) {} public void tail() {} };
    Lenient c = new Lenient() { public void head(String s) {} };
  }
}`,
  }));

test('TypeScript: a function that is handed on, and needs more than it will be given', () =>
  checkMarks({
    'a.ts': `export function strict(a: number«¦, b: number») {}
export function lenient(a: number«¦, b?: number») {}
export function fewer(«a: number¦») {}
export function each(f: (a: number) => void) {}
export function spread(f: (...a: number[]) => void) {}
export function anything(f: ((a: number) => void) | Function) {}`,
    'b.ts': `import { strict, lenient, fewer, each, spread, anything } from './a';
each(strict); // ✗
each(lenient);
each(fewer);
spread(strict);
anything(strict);`,
    'c.js': "import { strict, each } from './a';\neach(strict);",
  }));

test('Go: a function or method that is handed on with another number of parameters', () =>
  checkMarks({
    'go.mod': 'module m\n',
    'a.go': `package p
type Handler func(path string)
type S struct{}
func (S) Serve(path string«¦, code int») {}
func (S) Idle() {}
func home(«path string¦») {}
func same(«path¦url» string) {}
func route(h Handler) {}
func apply(f func(S)) {}
func use(s S) {
  route(s.Serve) // ✗
  route(home) // ✗
  route(same)
  apply(S.Idle)
  var h Handler = home // ✗
}`,
  }));

test('Go: an assertion of a type that no longer implements the interface', () =>
  checkMarks({
    'go.mod': 'module m\n',
    'a.go': `package p
type Writer interface { Write()«¦; Flush()» }
type Closer interface { Close() }
type file struct{}
func (*file) Write() {}
func use(w Writer) {
  _ = w.(*file) // ✗
  _ = w.(Closer)
}`,
  }));

test('a deleted type, beside an import or a base class from outside', () =>
  checkMarks({
    'go.mod': 'module m\n',
    'a.go': '«package p\ntype Lamp struct{}¦»',
    'b.go':
      'package p\nimport ("example.com/go-tty"; "example.com/nats.go")\nvar a, b = tty.In, nats.In\nvar c Lamp // ✗',
    'p/Range.java': '«package p; class Range {}¦»',
    'p/Node.java': 'package p;\nclass Node extends org.other.Base { Range range; } // ✗',
    'p/Wild.java': 'package p; import org.other.*;\nclass Wild extends Base { Range range; } // ⁇',
  }));

test('a lambda that now lands on a parameter for plain data', () =>
  checkMarks({
    'a.ts': 'export function later(«¦delay: number, »run?: () => void) {}\nlater(() => {}); // ✗',
    'go.mod': 'module m\n',
    'a.go': 'package p\nfunc use(«¦name string, »all ...func()) {}\nfunc run() { use(func() {}) } // ✗',
  }));

test('TypeScript: an object where a scalar is taken, and data where a function is', () =>
  checkMarks({
    'a.ts': `export class Lamp { glow() {} }
export enum Mode { On }
export interface Listener { (event: string): void }
export function show(«¦label: string, »lamp?: Lamp) {}
export function set(mode: «Mode¦number») {}
export function on(«¦listener: Listener, »name?: string) {}`,
    'b.ts': `import { Lamp, Mode, show, set, on } from './a';
declare const mode: Mode;
show(new Lamp()); // ✗
set(mode);
on('click'); // ✗`,
  }));

test('Python: a function that is handed on where its annotation passes other arguments', () =>
  checkMarks({
    'a.py': `from typing import Callable, Optional
from outside import wrapped
def each(visit: Optional[Callable[[int], None]]): ...
def loosely(visit: Callable[..., None]): ...
def more(item«¦, index»): ...
def fewer(«item¦»): ...
def optional(item«¦, index=0, **others»): ...
@wrapped
def unknown(item«¦, index»): ...
class A:
    def method(self, item«¦, index»): ...
each(more) # ✗
each(fewer) # ✗
each(optional)
each(unknown)
each(A().method) # ✗
def bare(«¦item»): ...
loosely(bare)
`,
  }));
