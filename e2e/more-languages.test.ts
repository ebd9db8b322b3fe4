import { withRepository } from '../packages/preset/src/testkit.js';

const notebook = (source) => JSON.stringify({ cells: [{ cell_type: 'code', source }] });

/** The first file defines `ring`, and the second uses it. Where the second is a test, the command runs it. */
const SAMPLES = [
  [
    {
      'a.lua': 'local M = {}\nfunction M.ring() end\nreturn M\n',
      'a_spec.lua': 'it("t", function() require("a").ring() end)\n',
      '.busted': '',
    },
    'busted a_spec.lua',
  ],
  [{ 'a.sh': 'ring() { :; }\n', 'a.bats': 'source a.sh\n@test "t" {\n  ring\n}\n' }, 'bats a.bats'],
  [
    { 'R/a.R': 'ring <- function() 1\n', 'tests/testthat/test-a.R': 'test_that("t", ring())\n', DESCRIPTION: '' },
    'tests/testthat/test-a.R',
  ],
  [
    { 'a.tf': 'output "ring" { value = 1 }\n', 'a.tftest.hcl': 'run "t" {\n  a = output.ring\n}\n' },
    'terraform test -filter=a.tftest.hcl',
  ],
  [
    { 'a.zig': 'pub fn ring() void {}\n', 'b.zig': 'test "t" { @import("a.zig").ring(); }\n', 'build.zig': '' },
    'zig build test',
  ],
  [
    {
      'a.ex': 'defmodule A do\n  def ring, do: 1\nend\n',
      'a_test.exs': 'defmodule T do\n  test "t", do: A.ring()\nend\n',
      'mix.exs': '',
    },
    'mix test a_test.exs',
  ],
  [
    {
      'a.dart': 'void ring() {}\n',
      'a_test.dart': "import 'package:test/test.dart';\nimport 'a.dart';\nvoid main() { test('t', () => ring()); }\n",
      'pubspec.yaml': '',
    },
    'dart test a_test.dart',
  ],
  [
    {
      'A.scala': 'package p\nobject A { def ring() = 1 }\n',
      'src/test/T.scala': 'import p.A\nclass T extends Suite { test("t") { A.ring() } }\n',
      'build.sbt': '',
    },
    'testOnly *T',
  ],
  [
    {
      'A.sol': 'contract A { function ring() public {} }\n',
      'A.t.sol': 'import "./A.sol";\ncontract T { A a; function testIt() public { a.ring(); } }\n',
      'foundry.toml': '',
    },
    'forge test --match-path A.t.sol',
  ],
  [
    {
      'a.m': '@implementation A\n- (void)ring {}\n@end\n',
      'b.m': 'void f(A *a) { [a ring]; }\n',
      'a.h': '@interface A : NSObject\n@end\n',
    },
  ],
  [{ 'a.py': 'def ring(): ...\n', 'b.ipynb': notebook('import a\na.ring()') }],
  [{ 'a.ts': 'export function ring() {}\n', 'b.astro': "---\nimport { ring } from './a';\n---\n{ring()}\n" }],
];

test.each(SAMPLES.map(([files, command]) => [Object.keys(files)[1], files, command]))(
  'a rename breaks its use in %s, and selects its tests',
  (user, files, command) => {
    const [[path, text]] = Object.entries(files);
    return withRepository([], { files, change: { [path]: text.replace('ring', 'rang') } }, async (repository) => {
      const { breaking_changes: breaks } = await repository.detectChanges();
      expect([...new Set(breaks.flatMap(({ sites }) => sites.map(({ file_path }) => file_path)))]).toEqual([user]);
      if (command) expect(JSON.stringify((await repository.tests()).commands)).toContain(command);
    });
  },
);

test('an old syntax error is an unknown only where the change meets it', async () => {
  const text = 'package p\n\nfunc a() int {\n\treturn 1\n}\n\nfunc b() int {\n\tx := ? 3\n\treturn 2\n}\n';
  const unknownsAfter = (from, to) =>
    withRepository([], { files: { 'a.go': text }, change: { 'a.go': text.replace(from, to) } }, async (repository) =>
      (await repository.detectChanges()).unknowns.map(({ file_path }) => file_path),
    );
  expect([await unknownsAfter('1', '4'), await unknownsAfter('2', '4')]).toEqual([[], ['a.go']]);
});
