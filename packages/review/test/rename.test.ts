import fs from 'node:fs';
import path from 'node:path';
import { jest } from '@jest/globals';
import { functions, numberedNames, open, Repo } from './support.js';

/** `«a»` is renamed, and `«a→b»` becomes b. Every other occurrence must stay. */
const MARK = /«(.*?)(?:→(.*?))?»/g;
const mapped = (files, spell) => Object.fromEntries(Object.entries(files).map(([file, text]) => [file, spell(text)]));
const read = (repo, file) => fs.readFileSync(path.join(repo.root, file), 'utf8');

async function renamed(files, oldName, newName) {
  const repo = Repo.of(mapped(files, (text) => text.replace(MARK, '$1')));
  const result = await (await open(repo)).rename({ oldName, newName, apply: true });
  const moved = Object.fromEntries(result.moved_files.map(({ from, to }) => [from, to]));
  expect(Object.fromEntries(Object.keys(files).map((file) => [file, read(repo, moved[file] ?? file)]))).toEqual(
    mapped(files, (text) => text.replace(MARK, (_, _old, given) => given ?? newName)),
  );
  return result;
}

test('TypeScript: imports, re-exports and shorthands follow, and namesakes stay', async () => {
  const result = await renamed(
    {
      'a.ts':
        '// total adds up\nexport function «total»(n: number) { return n; }\nexport const all = { «total→total: sum» };\n',
      'index.ts': "export { «total», «total» as amount } from './a';\n",
      'b.ts':
        "import { «total» } from './index';\nimport * as a from './a';\n" +
        'function g() { const { «total→sum: total» } = a; return total(1); }\n' +
        "type T = typeof «total»;\n«total»(a.«total»(1), 'total');\nfunction f(total: number, x) { return total + x.total(); }\n",
    },
    'a.ts::total',
    'sum',
  );
  expect(result.possible_uses).toMatchObject([{ file: 'b.ts', line: 6 }]);
  expect(result.mentions.map(({ file, line }) => `${file}:${line}`)).toEqual(['a.ts:1', 'b.ts:5']);
});

test('TypeScript: a method takes its overrides, literals and classes that fit, and destructurings along', () =>
  renamed(
    {
      'a.ts': `export interface Store { «get»(): number; put(): void }
export class Disk implements Store { «get»() { return 1; } put() {} get size() { return this.«get»(); } }
export const typed: Store = { «get»: () => 1, put() {} };
const untyped = { «get»() { return 2; }, put() {} };
const other = { get() {} };
class Shelf { put() {} }
class Cache extends Shelf { «get»() { return 3; } }
class Getter { get() {} }
const callable = () => 0;
callable.«get» = typed.«get»;
callable.put = typed.put;
let get: typeof Disk.prototype.«get»;
({ «get→load: get» } = typed);
new Map().get(other.get());
`,
    },
    'Disk.get',
    'load',
  ));

test('Python: a function in __all__ and in a patch target, and a field given by keyword', async () => {
  const files = {
    'shop/__init__.py': 'from .prices import «rate»\n__all__ = ["«rate»"]\n',
    'shop/prices.py': 'def «rate»():\n    return 1\n\ndef other(rate):\n    rate = rate + 1\n    return rate\n',
    'tests/test_a.py':
      'from unittest.mock import patch\n\ndef test_a():\n    with patch(\n        "shop.prices.«rate»"\n    ):\n        print("rate")\n',
  };
  await renamed(files, 'rate', 'tariff');
  const record =
    'from dataclasses import dataclass\n\n@dataclass\nclass Item:\n    «cost»: int\n\n' +
    'def make(cost):\n    return Item(«cost»=cost).«cost»\n';
  await renamed({ 'a.py': record }, 'Item.cost', 'price');
});

test("a model's field comes with a warning, and a string of its name is a possible use", async () => {
  const model = 'from pydantic import BaseModel\nclass Item(BaseModel):\n    «cost»: int\n';
  const uses = 'def f(item: Item):\n    item.copy(update={"cost": item.«cost»})\n    print("the cost")\n';
  expect(await renamed({ 'a.py': model + uses }, 'Item.cost', 'price')).toMatchObject({
    possible_uses: [{ line: 5 }],
    mentions: [{ line: 6 }],
    warnings: [expect.stringContaining('may ask for a.py::Item.cost')],
  });
});

const GO = {
  'go.mod': 'module example.com/m\n',
  'a/a.go': `package a
type Sizer interface{ Size() int }
type «Node» struct{ n int }
func (x *«Node») Size() int { return x.n }
type Tree struct{ «Node» }
func Make() int {
	t := Tree{«Node»: «Node»{}}
	if true { Node := t.«Node»; return Node.n }
	return 0
}
`,
  'b/b.go': 'package b\nimport "example.com/m/a"\nvar V a.«Node»\nfunc F(s a.Sizer) int { return s.Size() }\n',
};

test('Go: an embedded type is a field too, a local namesake is not, and implicit interfaces follow', async () => {
  await renamed(GO, 'a/a.go::Node', 'Leaf');
  await renamed(
    mapped(GO, (text) => text.replace(MARK, '$1').replace(/Size\(/g, '«Size»(')),
    'Node.Size',
    'Count',
  );
});

test('Java: a class takes its file and constructors, and a method its overloads but no variable', async () => {
  const files = {
    'p/Tag.java': `package p;
public class «Tag» {
  int name;
  «Tag»() {}
  String name() { return name(name); }
  String name(int n) { «Tag» name = new «Tag»(); return name.name(); }
}
`,
    'q/Use.java': 'package q;\nimport p.«Tag»;\nclass Use extends «Tag» { «Tag»[] all; }\n',
  };
  expect((await renamed(files, 'Tag', 'Label')).moved_files).toEqual([{ from: 'p/Tag.java', to: 'p/Label.java' }]);
  await renamed(
    mapped(files, (text) => text.replace(MARK, '$1').replace(/name\(/g, '«name»(')),
    'Tag.name',
    'title',
  );
});

test.each([
  [
    'Cart.sum',
    'add',
    'a.rb',
    'class Cart\n  def «sum»; end\n  def y\n    «sum»\n    sum = 2\n    sum + self.«sum»\n  end\nend\n',
  ],
  ['Btn', 'Button', 'a.tsx', 'function «Btn»() {}\nconst x = <«Btn»>Btn <«Btn» /></«Btn»>;\n'],
  ['b', 'bold', 'a.tsx', 'function «b»() {}\nconst x = <b>{«b»()}</b>;\n'],
  [
    'A.v',
    'w',
    'a.py',
    'class A:\n    @property\n    def «v»(self): pass\n    @«v».setter\n    def «v»(self, v): pass\n',
  ],
  ['P.x', 'y', 'a.rs', 'struct P { «x»: i32 }\nfn f(x: i32) -> i32 { let p = P { «x→y: x» }; p.«x» }\n'],
  ['hi', 'hey', 'a.kt', 'class U\nfun U.«hi»() = 1\nfun m(u: U) = u.«hi»()\n'],
  ['A.n', 'm', 'a.php', '<?php\nclass A { public $«n»; function set($n) { $this->«n» = $n; } }\n'],
  ['A', 'B', 'a.php', '<?php\nnamespace X;\nclass «A» {}\nnamespace Y;\nuse X\\«A»;\nfunction f(«A» $a) {}\n'],
])('%s to %s in %s', (oldName, newName, file, text) => renamed({ [file]: text }, oldName, newName));

describe('a rename is refused', () => {
  const FILES = {
    'a.ts': `export function one() { return parseInt('1'); }
export function two() { const inner = 2; return one() + inner; }
export class Base { run() {} toString() { return ''; } }
export interface Callable { call(): void }
export class Heir extends Base { walk() {} }
`,
    'b.ts': 'export function far() {}\n',
    'all.ts': "export * from './a';\nexport * from './b';\n",
    'v.py': 'from django.views import View\n\nclass Page(View):\n    def dispatch(self):\n        pass\n',
    ...mapped(GO, (text) => text.replace(MARK, '$1')),
  };
  let repo;
  beforeAll(() => (repo = Repo.of(FILES)));

  test.each([
    ['one', 'two', /clash with a.ts::two/],
    ['one', 'inner', /clash with the variable inner in a.ts::two/],
    ['one', 'parseInt', /clash with a use of parseInt/],
    ['one', 'far', /clash with what all.ts exports/],
    ['Base.run', 'walk', /clash with a.ts::Heir.walk/],
    ['Base.toString', 'show', /the language calls|standard library/],
    ['Callable.call', 'run', /every function has a call/],
    ['Page.dispatch', 'go', /from outside may do so/],
    ['one', 'class', /would not parse/],
    ['Make', 'range', /reserved word/],
    ['one', 'a b', /no identifier/],
    ['a/a.go::Node', 'leaf', /could no longer see it/],
    ['absent', 'x', /Nothing is named/],
  ])('%s to %s', async (oldName, newName, reason) => {
    await expect((await open(repo)).rename({ oldName, newName, apply: true })).rejects.toThrow(reason);
    expect(repo.git('status', '--porcelain')).toBe('');
  });
});

test('suggest moves what only another community uses', async () => {
  const busy = (name) => functions(numberedNames(name, 6), `${name}_core()`);
  const repository = await open(
    Repo.of({
      'a/core.py': functions(['a_core', 'stray'], 1),
      'a/users.py': `from a.core import a_core\n${busy('a')}`,
      'b/core.py': functions(['b_core'], 1),
      'b/users.py': `from a.core import stray\nfrom b.core import b_core\n${busy('b')}${functions(['x', 'y'], 'stray()')}`,
    }),
  );
  const { suggestions } = await repository.suggest();
  expect(suggestions.filter(({ type }) => type === 'move')).toMatchObject([
    { name: 'stray', rationale: 'its 2 users all lie in b-b_core' },
  ]);
});

describe('writing', () => {
  const FILES = { 'a.py': 'def f():\n    pass\n', 'b.py': 'from a import f\nf()\n' };

  test('keeps marks, line ends, other encodings and the mode', async () => {
    const repo = Repo.of(FILES);
    const bytes = (name) => Buffer.from(`\xef\xbb\xbf# caf\xe9\r\nfrom a import ${name}\r${name}()\n`, 'latin1');
    const file = path.join(repo.root, 'b.py');
    fs.writeFileSync(file, bytes('f'));
    fs.chmodSync(file, 0o775);
    await (await open(repo)).rename({ oldName: 'f', newName: 'g', apply: true });
    expect([fs.readFileSync(file), fs.statSync(file).mode & 0o777]).toEqual([bytes('g'), 0o775]);
  });

  test('needs the files as they were planned, and no new use', async () => {
    const repo = Repo.of(FILES);
    const repository = await open(repo);
    const { refactor_id: refactorId } = await repository.rename({ oldName: 'f', newName: 'g' });
    expect((await repository.applyRefactor({ refactorId, dryRun: true })).diffs['a.py']).toContain(
      '-def f():\n+def g():',
    );
    for (const edit of [{ 'b.py': `${FILES['b.py']}# later\n` }, { ...FILES, 'c.py': FILES['b.py'] }]) {
      repo.write(edit);
      await expect(repository.applyRefactor({ refactorId })).rejects.toThrow('changed since the plan');
    }
    expect(read(repo, 'a.py')).toBe(FILES['a.py']);
  });

  test('puts back what it wrote if a later file fails', async () => {
    const repo = Repo.of(FILES);
    const rename = fs.renameSync;
    const spy = jest.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
      if (to.endsWith('b.py')) throw new Error('the disk is full');
      rename(from, to);
    });
    const attempt = (await open(repo)).rename({ oldName: 'f', newName: 'g', apply: true });
    await expect(attempt.finally(() => spy.mockRestore())).rejects.toThrow('Nothing was renamed: the disk is full');
    expect(repo.git('status', '--porcelain')).toBe('');
  });
});
