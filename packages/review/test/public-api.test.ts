import { withRepository } from '../../preset/src/testkit.js';

const apiOf = (files, change) =>
  withRepository(
    [],
    { files, change },
    async (repository) => (await repository.detectChanges({ base: 'HEAD' })).api_changes,
  );
const namesOf = async (files, change) => (await apiOf(files, change)).map(({ qualified_name }) => qualified_name);
/** Each name that ends in `Old` is renamed. */
const renamed = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(/Old\b/g, 'New')]));
const npm = (more) => ({ 'package.json': JSON.stringify({ name: 'p', ...more }) });
const PYPROJECT = { 'pyproject.toml': '[project]\nname = "p"\n' };

test.each([
  [
    'npm exports',
    {
      ...npm({ exports: { '.': './dist/index.js', './x/*': './dist/x/*.js' } }),
      'src/index.ts': "export * from './a';",
      'src/a.ts':
        'export class A { mOld() {} private pOld() {} fOld = 1; }\nexport type T = { kOld: 1 };\nfunction hOld() {}',
      'src/b.ts': 'export function bOld() {}',
      'src/x/c.ts': 'export const cOld = () => 1;',
    },
    ['src/a.ts::A.fOld', 'src/a.ts::A.mOld', 'src/a.ts::T.kOld', 'src/x/c.ts::cOld'],
  ],
  [
    'CommonJS',
    {
      ...npm({ main: 'index.js' }),
      'index.js': "module.exports = require('./a');",
      'a.js': 'function aOld() {}\nfunction bOld() {}\nmodule.exports = { aOld };',
    },
    ['a.js::aOld'],
  ],
  ['a private package', { ...npm({ private: true, main: 'a.js' }), 'a.js': 'export function aOld() {}' }, []],
  [
    'Python',
    {
      ...PYPROJECT,
      'src/p/__init__.py': 'from ._a import aOld\n',
      'src/p/_a.py': 'def aOld(): pass\ndef bOld(): pass\n',
      'src/p/c.py':
        "from ._a import bOld\n__all__ = ['_dOld']\ndef _dOld(): pass\ndef _eOld(): pass\nclass C:\n  def mOld(self): pass\n",
      'scripts/s.py': 'def sOld(): pass\n',
    },
    ['src/p/_a.py::aOld', 'src/p/c.py::C.mOld', 'src/p/c.py::_dOld'],
  ],
  ['Python without a distribution', { 'p/__init__.py': 'def aOld(): pass\n' }, []],
  [
    'Go',
    {
      'go.mod': 'module example.com/p\n',
      'a.go': 'package p\ntype T struct{ n int }\nfunc AOld() {}\nfunc bOld() {}\n',
      'm.go': 'package p\nfunc (t T) MOld() {}\n',
      'internal/i/i.go': 'package i\nfunc IOld() {}\n',
      'cmd/c/c.go': 'package main\nfunc COld() {}\n',
    },
    ['a.go::AOld', 'm.go::T.MOld'],
  ],
  [
    'Java',
    {
      'pom.xml': '<project><artifactId>p</artifactId></project>',
      'p/A.java':
        'package p; public class A { public void aOld() {} void bOld() {} public int fOld; int gOld; }\nclass B { public void cOld() {} }',
    },
    ['p/A.java::A.aOld', 'p/A.java::A.fOld'],
  ],
  [
    'Kotlin',
    {
      'build.gradle.kts': 'plugins { `maven-publish` }',
      'a.kt': 'package p\nfun aOld() {}\ninternal fun bOld() {}\ninternal class C {\n  fun cOld() {}\n}\n',
    },
    ['a.kt::aOld'],
  ],
  [
    'C#',
    {
      'p/p.csproj': '<Project Sdk="Microsoft.NET.Sdk"></Project>',
      'p/A.cs':
        'namespace P; public class A { public void MOld() {} void NOld() {} } class B { public void OOld() {} }',
    },
    ['p/A.cs::A.MOld'],
  ],
  [
    'Rust',
    {
      'Cargo.toml': '[package]\nname = "p"\n',
      'src/lib.rs': 'pub mod a;\nmod b;\nmod c;\npub use c::*;\n',
      'src/a.rs':
        'pub fn aOld() {}\npub(crate) fn dOld() {}\npub struct S;\nimpl S { pub fn mOld(&self) {} fn nOld(&self) {} }',
      'src/b.rs': 'pub fn bOld() {}',
      'src/c.rs': 'pub fn cOld() {}',
    },
    ['src/a.rs::S.mOld', 'src/a.rs::aOld', 'src/c.rs::cOld'],
  ],
  [
    'PHP',
    {
      'composer.json': '{"name": "v/p"}',
      'A.php': '<?php namespace P; class A { function aOld() {} protected function bOld() {} }',
    },
    ['A.php::A.aOld'],
  ],
  [
    'Ruby',
    {
      'p.gemspec': 'Gem::Specification.new { |s| s.name = "p" }',
      'lib/a.rb':
        'class A\n  def aOld = yield(@eOld = self)\n  def cOld; end\n  private :cOld\n' +
        '  private def dOld; end\n  private\n  def bOld; end\nend\n',
    },
    ['lib/a.rb::A.aOld'],
  ],
])('renames in %s', async (_, files, expected) => expect(await namesOf(files, renamed(files))).toEqual(expected));

test('parameters count only where an old call no longer fits', async () => {
  const module = (...heads) => ({ 'p/__init__.py': heads.map((head) => `def ${head}: pass\n`).join('') });
  const changes = await apiOf(
    { ...PYPROJECT, ...module('a(x)', 'b(x)', 'c(x=1)', 'd(x, /)', 'e(x)') },
    module('a(x, y=1)', 'b(y)', 'c(x)', 'd(y, /)', 'e(x, *more)', 'f()'),
  );
  expect(changes.map(({ before, after }) => [before, after])).toEqual([
    [expect.stringContaining('b(x)'), expect.stringContaining('b(y)')],
    [expect.stringContaining('c(x=1)'), expect.stringContaining('c(x)')],
  ]);
});

test('a type that is refused counts, and one that is widened or moved does not', async () => {
  const names = await namesOf(
    {
      ...npm({ main: 'a.ts' }),
      'a.ts':
        'export function a(x: string) {}\nexport function b(x: string) {}\nexport class C {}\nexport function d() {}',
    },
    {
      'a.ts':
        'export function a(x: number) {}\nexport function b(y: string | number) {}\n' +
        "export class C { constructor(x: 1) {} }\nexport { d } from './d';",
      'd.ts': 'export function d() {}',
    },
  );
  expect(names).toEqual(['a.ts::C', 'a.ts::a']);
});

test('a lost export and a first constructor count, though no symbol changed', async () => {
  const files = { ...npm({ main: 'a.ts' }), 'a.ts': 'export function a() {}\nexport class B {\n}' };
  const edited = (from, to) => namesOf(files, { 'a.ts': files['a.ts'].replace(from, to) });
  expect(await edited('export function', 'function')).toEqual(['a.ts::a']);
  expect(await edited('B {', 'B {\nconstructor(x: 1) {}')).toEqual(['a.ts::B']);
});

test('a module that serves names at run time keeps those that it spells', async () => {
  const served = "def __getattr__(name):\n  if name == 'a': return len\n";
  const files = { ...PYPROJECT, 'p/__init__.py': `def a(): pass\ndef b(): pass\n${served}` };
  expect(await namesOf(files, { 'p/__init__.py': served })).toEqual(['p/__init__.py::b']);
});

test('an entry that the manifest drops takes its symbols along', async () => {
  const files = {
    ...npm({ exports: { '.': './a.js', './b': './b.js' } }),
    'a.js': 'export const a = 1;',
    'b.js': 'export const b = 1;',
  };
  expect(await namesOf(files, npm({ exports: './a.js' }))).toEqual(['b.js::b']);
});

test('a member that a class no longer inherits is named after that class', async () => {
  const text = (base) => `class Shape:\n    def area(self): pass\nclass Disc${base}: pass\n`;
  const names = await namesOf({ ...PYPROJECT, 'p/__init__.py': text('(Shape)') }, { 'p/__init__.py': text('') });
  expect(names).toEqual(['p/__init__.py::Disc.area']);
});

test('a method that every object has is no lost API', async () => {
  const files = { ...npm({ main: 'a.js' }), 'a.js': "export class A { toString() { return ''; } toText() {} }" };
  expect(await namesOf(files, { 'a.js': 'export class A {}' })).toEqual(['a.js::A.toText']);
});
