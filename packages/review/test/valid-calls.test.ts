import { withRepository } from '../../preset/src/testkit.js';

const reportOn = (files, change) => withRepository([], { files, change }, (one) => one.detectChanges({ base: 'HEAD' }));

test.each([
  [
    'a copy constructor gives way to the implicit one',
    { 'use.cc': '#include "a.h"\nvoid copy(const Box& box) { new Box(box); }\n' },
    ['a.h', 'struct Box {\n  Box() {}\n  Box(const Box& other) {}\n};\n', 'struct Box {\n  Box() {}\n};\n'],
  ],
  [
    'a function takes the one argument that the platform leaves',
    { 'src/lib.rs': 'mod a;\nfn run() { a::open(#[cfg(unix)] 1, #[cfg(not(unix))] 2); }\n' },
    ['src/a.rs', 'pub fn open(a: u8, b: u8, c: u8, d: u8) {}\n', 'pub fn open(a: u8) {}\n'],
  ],
  [
    'a macro passes on more arguments',
    { 'use.c': '#define LOG(...) write_log(1, __VA_ARGS__)\n' },
    ['a.c', 'void write_log(int a, int b) {}\n', 'void write_log(int a, int b, int c) {}\n'],
  ],
  [
    'a syntax error hides a definition',
    { 'use.cc': '#include "a.h"\nvoid run() { new Sink(); }\n' },
    ['a.h', 'struct Sink { Sink() {} };\nint n = 1;\n', 'int n = BEGIN(1\nstruct Sink { Sink() {} };\n'],
  ],
  [
    'a function returns the class whose prototype is used',
    {},
    [
      'a.js',
      'define(function () {\n  var Box = function () {};\n  mix(Box.prototype);\n});\n',
      'define(function () {\n  var Box = (function () { function Box() {} return Box; })();\n  mix(Box.prototype);\n});\n',
    ],
  ],
  [
    'an extension calls the member of its name that a type from outside has',
    {},
    [
      'a.kt',
      'import ui.Menu\nfun Menu.add(icon: Int, title: String) = add(icon, title)\n',
      'import ui.Menu\nfun Menu.add(title: String) = add(0, title)\n',
    ],
  ],
  [
    'a module extends itself in place of opening its singleton class',
    { 'use.rb': 'Env.logger = 1\n' },
    [
      'env.rb',
      'module Env\n  class << self\n    attr_accessor :logger\n  end\nend\n',
      'module Env\n  extend self\n  attr_accessor :logger\nend\n',
    ],
  ],
  [
    'a closure that is bound to a class uses what became private',
    {
      'use.php':
        '<?php\nfunction fill(Box $box) {\n  \\Closure::bind(function () use ($box) { $box->open(); }, null, Box::class)();\n' +
        '  (fn () => $box->open())->call($box);\n}\n',
    },
    ['a.php', '<?php\nclass Box { public function open() {} }\n', '<?php\nclass Box { private function open() {} }\n'],
  ],
  [
    'an index signature takes the place of a renamed field',
    { 'use.ts': "import type { User } from './a';\nexport const guest: User = { admin: false };\n" },
    [
      'a.ts',
      'export interface User { admin?: boolean; [key: string]: any }\n',
      'export interface User { staff?: boolean; [key: string]: any }\n',
    ],
  ],
  [
    'a C++ class leaves a new pure method to its subclass',
    { 'use.cc': '#include "a.h"\nstruct Tcp : Socket {};\nstruct Real : Tcp { void close() {} };\n' },
    ['a.h', 'struct Socket {};\n', 'struct Socket { virtual void close() = 0; };\n'],
  ],
  [
    'a macro is used only where it is defined',
    { 'use.c': '#include "a.h"\nvoid run(void) {\n#ifdef LOG_FILE\n  open(LOG_FILE);\n#endif\n}\n' },
    ['a.h', '#define LOG_FILE "log"\n', '\n'],
  ],
  [
    'a renamed dependency is an older version of the crate that changes',
    {
      'api/Cargo.toml': '[package]\nname = "api"\n',
      'old/Cargo.toml': '[package]\nname = "old"\n[dependencies]\napi_v1 = { package = "api", version = "1" }\n',
      'old/src/lib.rs': 'use api_v1::Page;\npub fn show(page: Page) {}\n',
    },
    ['api/src/lib.rs', 'pub struct Page;\n', 'pub struct Paged;\n'],
  ],
  [
    'a Lua function takes over the code of a method, with `self` as a parameter',
    {},
    [
      'a.lua',
      'local G = {}\nfunction G:get() end\nfunction G:add() self:get() end\nreturn G\n',
      'local G = {}\nfunction G:get() end\nlocal function find(self) self:get() end\nfunction G:add() find(self) end\nreturn G\n',
    ],
  ],
  [
    'a call beside a definition leaves out what its prototype has a default for',
    { 'a.h': 'int info(int path, int flags = 0);\n', 'old.cc': 'int info(int path, int flags) { return 2; }\n' },
    [
      'a.cc',
      '#include "a.h"\nint size() { return info(1); }\n',
      '#include "a.h"\nint info(int path, int flags) { return 1; }\nint size() { return info(1); }\n',
    ],
  ],
])('nothing breaks when %s', async (_, files, [path, before, after]) => {
  const report = await reportOn({ ...files, [path]: before }, { [path]: after });
  expect(report.changed_functions).not.toEqual([]);
  expect(report.breaking_changes).toEqual([]);
});

test('a constructor that wants more breaks a call whose one argument is no copy', async () => {
  const boxTaking = (parameters) => ({ 'a.h': `struct Box {\n  Box(${parameters}) {}\n};\n` });
  const files = { ...boxTaking('int a'), 'use.cc': '#include "a.h"\nvoid make() { new Box(1); }\n' };
  const report = await reportOn(files, boxTaking('int a, int b'));
  expect(report.breaking_changes.flatMap(({ sites }) => sites.map(({ file_path }) => file_path))).toEqual(['use.cc']);
});

test('a function that is renamed in a file with a syntax error breaks its callers', async () => {
  const library = (name) => ({ 'a.c': `void ${name}(void) {}\n/* Call flush first. */\nint n = (;\n` });
  const files = { ...library('flush'), 'use.c': 'void run(void) { flush(); }\n' };
  const report = await reportOn(files, library('flush_all'));
  expect(report.breaking_changes.flatMap(({ sites }) => sites.map(({ file_path }) => file_path))).toEqual(['use.c']);
});

test('a Ruby method that is lost is only in doubt where a new macro or column has its name', async () => {
  const names = ['author', 'draft?', 'start!', 'slug', 'gone'];
  const post = (head) => ({
    'app/models/post.rb': `class Post < ApplicationRecord\n${head}\n  def run = [${names.join(', ')}]\nend\n`,
  });
  const report = await reportOn(post(names.map((name) => `  def ${name}; end`).join('\n')), {
    ...post('  belongs_to :author\n  enum :state, { draft: 0 }\n  aasm { event :start }\n  validates :gone'),
    'db/migrate/1_add_slug.rb': 'class AddSlug\n  def change\n    add_column :posts, :slug, :string\n  end\nend\n',
  });
  const lost = (uses) => uses.map(({ qualified_name }) => qualified_name.split('Post.')[1]).sort();
  expect(lost(report.breaking_changes)).toEqual(['gone']);
  expect(lost(report.doubtful_uses)).toEqual(['author', 'draft?', 'slug', 'start!']);
});

test.each(
  [
    [
      'a static field becomes an assignment beside its class',
      'class Tab { static props = 1; }\n',
      'class Tab {}\nTab.props = 1;\n',
    ],
    [
      'a bundle is built again',
      `class A { b() {} }${'new A().b();'.repeat(200)}`,
      `class A { c() {} }${'new A().b();'.repeat(200)}`,
    ],
    [
      'new code makes a global whose name a type of the file has',
      'type File = { name: string };\n',
      "type File = { name: string };\nexport const make = () => new File([], 'a');\n",
      'a.ts',
    ],
    [
      'a route imports the types that its framework writes',
      'export const load = () => 1;\n',
      "import type { Route } from './+types/a';\nimport type { PageLoad } from './$types';\n" +
        'export const load = (route: Route | PageLoad) => 1;\n',
      'a.ts',
    ],
  ].map(([title, before, after, path = 'a.js']) => [title, { [path]: before }, { [path]: after }]),
)('no use is broken or in doubt when %s', async (_, before, after) => {
  const report = await reportOn(before, after);
  expect(report.changed_functions).not.toEqual([]);
  expect([report.breaking_changes, report.doubtful_uses]).toEqual([[], []]);
});

test('a new macro casts no doubt on a Ruby method that is still there', async () => {
  const files = { 'current.rb': 'class Current < Attributes\n  def family; end\nend\n' };
  const report = await reportOn(files, { 'user.rb': 'class User\n  belongs_to :family\n  Current.family\nend\n' });
  expect(report.changed_functions).not.toEqual([]);
  expect(report.doubtful_uses).toEqual([]);
});

test('an extension of an outside type that wants more breaks the calls that were left alone', async () => {
  const extension = (parameters) => ({ 'a.kt': `import ui.Menu\nfun Menu.addAll(${parameters}) {}\n` });
  const files = { ...extension('a: Int'), 'use.kt': 'import ui.Menu\nfun fill(menu: Menu) = menu.addAll(1)\n' };
  const report = await reportOn(files, extension('a: Int, b: Int'));
  expect(report.breaking_changes.flatMap(({ sites }) => sites.map(({ file_path }) => file_path))).toEqual(['use.kt']);
});
