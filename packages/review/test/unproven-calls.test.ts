import { withRepository } from '../../preset/src/testkit.js';

const kotlinTest = 'package a\nimport kotlin.test.Test\nclass ATest { @Test fun runs() { run(outside()) } }\n';

describe.each([
  [
    'an extension function on a receiver of unknown type',
    'src/main/A.kt::zoned',
    {
      'src/main/A.kt': 'package a\nimport x.Time\nfun Time.zoned() = 1\nfun run(row: Row) = row.created.zoned()\n',
      'src/main/B.kt': 'package b\nfun apart(row: Row) = row.created.zoned()\n',
      'src/test/ATest.kt': kotlinTest,
    },
  ],
  [
    'one of the overloads that the arguments do not tell apart',
    'src/main/A.kt::show(Place)',
    {
      'src/main/A.kt':
        'package a\nimport x.Time\nimport x.Place\nfun show(a: Time) = 1\nfun show(a: Place) = 1\n' +
        'fun run(row: Row) = show(row.created)\n',
      'src/test/ATest.kt': kotlinTest,
    },
  ],
  [
    'an overload that differs only in its kind of number',
    'a.cc::show(double)',
    {
      'a.cc': 'int show(long n) { return 2; }\nint show(double n) { return 1; }\nvoid run() { show(0.5); }\n',
      'a_test.cc': 'void run();\nTEST(A, runs) { run(); }\n',
    },
  ],
  [
    'a method that is added to a type from outside',
    'src/lib.rs::Time.zoned',
    {
      'src/lib.rs':
        'use x::Time;\ntrait Zoned { fn zoned(&self) -> u8; }\nimpl Zoned for Time { fn zoned(&self) -> u8 { 1 } }\n' +
        'fn run() { x::now().zoned(); }\n#[test]\nfn runs() { run(); }\n',
    },
  ],
  [
    'an extension function in a lambda whose receiver is unknown',
    'src/main/A.kt::Row',
    {
      'src/main/A.kt': 'package a\nimport x.Scope\nfun Scope.Row() = 1\nfun run(a: Any) = column { Row() }\n',
      'src/test/ATest.kt': kotlinTest,
    },
  ],
  [
    'a method that an unnamed interface asks for',
    'a.go::Conn.raw',
    {
      'a.go':
        'package a\ntype Conn struct{}\nfunc (Conn) raw() int { return 1 }\n' +
        'func run(c any) { c.(interface{ raw() int }).raw() }\n',
      'a_test.go': 'package a\nimport "testing"\nfunc TestRuns(t *testing.T) { run(Conn{}) }\n',
    },
  ],
])('%s', (_, target, files) => {
  const path = target.split('::')[0];
  const ask = (use) => withRepository([], { files, change: { [path]: files[path].replace(/1(?![^]*1)/, '7') } }, use);

  test('has a possible caller, and is not dead', () =>
    ask(async (repository) => {
      const { results, possible_callers } = await repository.query({ pattern: 'callers_of', target });
      expect([results, possible_callers]).toEqual([[], 1]);
      const { dead_code } = await repository.deadCode({});
      expect(dead_code.map(({ qualified_name }) => qualified_name)).not.toContain(target);
    }));

  test('is reached by the tests of that caller', () =>
    ask(async (repository) => {
      const { changed_functions, test_gaps } = await repository.detectChanges({ base: 'HEAD' });
      expect(changed_functions.map(({ qualified_name }) => qualified_name)).toEqual([target]);
      expect(test_gaps).toEqual([]);
    }));
});

test('a name alone leads to no method of another language', async () => {
  const box = (size) => ({ 'box.py': `class Box:\n    def size(self): return ${size}\n` });
  const files = {
    ...box(1),
    'use.py': 'def own(box): return box.size()\n',
    'use.js': 'export const foreign = (box) => box.size();\n',
    'use.test.js': "import { foreign } from './use.js';\ntest('runs', () => foreign());\n",
  };
  const report = await withRepository([], { files, change: box(2) }, (one) => one.detectChanges({ base: 'HEAD' }));
  expect(report.changed_functions.map(({ possible_callers }) => possible_callers)).toEqual([1]);
  expect(report.test_gaps.map(({ name }) => name)).toEqual(['size']);
});

test('a key that is a star is no pattern', async () => {
  const files = { 'a.js': "export class Box { size() {} }\nexport const isAll = (rules) => rules['*'];\n" };
  const query = (repository) => repository.query({ pattern: 'callers_of', target: 'Box.size' });
  expect((await withRepository([], { files }, query)).possible_callers).toBe(0);
});

test('a wholly unknown name may mean only the methods of related classes', async () => {
  const text =
    'export class Base { run(name) { this[name](); } }\nexport class Heir extends Base { step() {} }\n' +
    'export class Stranger { step() {} }\n';
  await withRepository([], { files: { 'a.js': text } }, async (repository) => {
    const countFor = async (target) => (await repository.query({ pattern: 'callers_of', target })).possible_callers;
    expect([await countFor('Heir.step'), await countFor('Stranger.step')]).toEqual([1, 0]);
  });
});

test.each([
  [
    'ts',
    'export class Box { private size() {}\n open() {}\n same(other: any) { other.size(); } }',
    'export function far(box: any) { box.size(); box.open(); }',
  ],
  [
    'php',
    '<?php class Box { private function size() {}\n function open() {}\n function same($other) { $other->size(); } }',
    '<?php function far($box) { $box->size(); $box->open(); }',
  ],
])('a private method in .%s has no possible caller in a stranger', async (extension, box, far) => {
  await withRepository([], { files: { [`box.${extension}`]: box, [`far.${extension}`]: far } }, async (repository) => {
    const countFor = async (target) => (await repository.query({ pattern: 'callers_of', target })).possible_callers;
    expect([await countFor('Box.size'), await countFor('Box.open')]).toEqual([1, 1]);
  });
});
