import { breaksIn, checkMarks } from './marked-breaks.js';

/** In each, a class loses a method that it also has from its language, or from the kind of class that it is. */
const STILL_THERE = {
  'A.kt': `data class A(val n: Int) {«
  override fun hashCode(): Int = 1
  override fun equals(other: Any?): Boolean = true
  override fun toString(): String = ""¦»
}
fun use(a: A) { a.hashCode(); a.equals(a); a.toString() }`,
  'A.java': `class A {«
  public int hashCode() { return 1; }
  public boolean equals(Object o) { return true; }
  public String toString() { return ""; }
  protected void finalize() throws Throwable {}¦»
  void own() throws Throwable { finalize(); }
}
enum E { X;« public String toString() { return ""; }¦» }
class Use { void use(A a, E e) { a.hashCode(); a.equals(a); a.toString(); e.toString(); } }`,
  'A.cs': `class A {«
  public override int GetHashCode() { return 1; }
  public override bool Equals(object o) { return true; }
  public override string ToString() { return ""; }¦»
}
record R(int N) {« public void Deconstruct(out int n) { n = N; }¦» }
class Use { void Run(A a, R r) { a.GetHashCode(); a.Equals(a); a.ToString(); r.Deconstruct(out var n); } }`,
  'a.py': `class A:
    n = 1«
    def __init__(self): pass
    def __repr__(self): return ''
    def __eq__(self, other): return True
    def __hash__(self): return 1
    def __setattr__(self, name, value): pass
    def __init_subclass__(cls): pass¦»
class B(A):
    def __init__(self):
        super().__init__()
        super().__setattr__('n', 2)
    def __init_subclass__(cls):
        super().__init_subclass__()
def use(a: A):
    a.__repr__()
    a.__eq__(a)
    A.__hash__(a)
`,
  'a.ts': `export class A {«
  toString() { return ''; }
  valueOf() { return this; }
  hasOwnProperty(name: string) { return true; }
  toLocaleString() { return ''; }¦»
}
export function use(a: A) { a.toString(); a.valueOf(); a.hasOwnProperty('n'); a.toLocaleString(); }`,
  'a.js': `class A {«
  toString() { return ''; }
  valueOf() { return this; }¦»
}
function use() { const a = new A(); a.toString(); a.valueOf(); }`,
  'a.rb': `class A«
  def to_s; end
  def inspect; end
  def hash; end
  def freeze; end
  def dup; end
  def eql?(other); end
  def respond_to?(name); end
  def self.new; end¦»
end
def use
  a = A.new
  a.to_s
  a.inspect
  a.hash
  a.freeze
  a.dup
  a.eql?(a)
  a.respond_to?(:n)
end
`,
  'a.dart': `class A {«
  String toString() => '';
  int get hashCode => 1;¦»
}
void use(A a) { a.toString(); a.hashCode; }`,
  'A.scala': `class A {«
  override def toString(): String = ""
  override def hashCode(): Int = 1¦»
}
object Use { def use(a: A): Unit = { a.toString(); a.hashCode() } }`,
  'a.rs': `#[derive(Clone, Default)]
pub struct A;«
impl A { pub fn clone(&self) -> A { A } pub fn default() -> A { A } pub fn into(self) -> A { A } }¦»
pub fn run(a: A) { let b = a.clone(); A::default(); let c: A = b.into(); }`,
};

test.each(Object.entries(STILL_THERE))('%s: a method that the language supplies is not lost', async (path, text) => {
  const breaks = await breaksIn({ [path]: text });
  expect(breaks.filter(({ isDoubtful }) => !isDoubtful).map(({ reason }) => reason)).toEqual([]);
});

test('any other method is lost, and so is a function of such a name', async () => {
  await checkMarks({
    'a.ts': `export class A {« toText() {}¦» }\n«export function toString() {}¦»`,
    'b.ts': `import * as a from './a';\nnew a.A().toText(); ✗\na.toString(); ✗`,
  });
});

test('Java: the fields of a base class that is gone', () =>
  checkMarks({
    'Base.java': '«class Base { int watts; }¦»',
    'Lamp.java': `class Lamp extends Base { // ✗
  int use(Lamp other) {
    int own = watts; // ✗
    return other.watts; // ✗
  }
}`,
  }));

test("Java: a field whose name is also that of an abstract base's method", () =>
  checkMarks({
    'Node.java':
      'abstract class Node implements Cloneable, Comparable<Node> { public java.util.List<Node> parts() { return null; } }',
    'Document.java': 'class Document extends Element {}',
    'Element.java': `class Element extends Node {
  java.util.List<Node> «parts¦pieces»;
  void clear() {
    parts = null; // ✗
    parts.clear(); // ✗
  }
}`,
  }));

test('Java: overloads that went, or that a base from outside may have', () =>
  checkMarks({
    'A.java': `class A extends outer.Stream {
  static String «show¦print»(int a, int b) { return ""; }
  String show(String a) { return show(1, 2); } // ⁇
  void fill(«int¦String» size) {}
  @Override void read(«int¦String» size) {}
}`,
    'B.java': `class B {
  static String «show¦print»(int a, int b) { return ""; }
  String show(String a) { return show(1, 2); } // ✗
  @Override «public¦private» boolean equals(Object other) { return true; }
}`,
    'C.java': `class C {
  void run(A a, B b) {
    a.fill(1); // ✗
    a.read(1); // ⁇
    b.equals(a); // ✗
  }
}`,
  }));

test('Java: an enum inherits no overload but of its own few methods', () =>
  checkMarks({
    'A.java': `enum A {
  ONE { void run() { step(); } void step(«¦int times») {} }; // ✗
  abstract void run();
  String describeConstable(«int¦int a, int» style) { return ""; }
  void show() { describeConstable(1); } // ⁇
}`,
  }));

test('Python: a class that is held may be a subclass, and an assignment replaces a property', () =>
  checkMarks({
    'a.py': `class Lamp:
    def __init__(self«, hue¦»): ...
class Neon(Lamp):
    def __init__(self, hue«¦, gas»): ...
class Shop:
    @property
    def kind(self) -> type[Lamp]: ...
class NeonShop(Shop):
    kind = Neon
    def sell(self):
        self.kind(1«¦, 2»)
        self.kind(1) # ✗
def make(kind: type[Lamp], shop: Shop):
    kind(1)
    shop.kind(1)
`,
  }));

test("Rust: a macro may write a trait's methods", () =>
  checkMarks({
    'src/lib.rs': `trait Build { «¦fn build();» }
struct Made;
struct Bare; // ✗
impl Build for Made { other::all!(); }
impl Build for Bare {}`,
  }));
