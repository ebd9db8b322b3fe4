import { open, Repo } from './support.js';

const filesFor = async (files, symbol, more = {}) =>
  (await (await open(Repo.of(files))).tests({ symbol, base: 'HEAD', ...more })).test_files;

const heir = (name) => `from unittest import TestCase
from shapes import ${name}
from tests.common import Common
class Test${name}(Common, TestCase):
    def make(self): return ${name}()
`;
const SHAPES = {
  'shapes.py': 'class Disc:\n    def area(self): return 3\nclass Box:\n    def area(self): return 4\n',
  'tests/__init__.py': '',
  'tests/common.py': 'class Common:\n    def make(self): pass\n    def test_area(self): assert self.make().area()\n',
  'tests/test_disc.py': heir('Disc'),
  'tests/test_box.py': heir('Box'),
};

test('an inherited test is selected only in the classes in which it reaches the symbol', async () => {
  expect(await filesFor(SHAPES, 'Disc.area')).toEqual(['tests/test_disc.py']);
  expect(await filesFor(SHAPES, 'Disc.area', { safe: true })).toContain('tests/test_box.py');
});

test('the file of an abstract test class is not run', async () => {
  const files = {
    'src/Disc.php': '<?php class Disc { function area() {} }\n',
    'tests/ShapeTestCase.php':
      '<?php abstract class ShapeTestCase extends TestCase { function testArea() { (new Disc())->area(); } }\n',
    'tests/DiscTest.php': '<?php class DiscTest extends ShapeTestCase {}\n',
  };
  expect(await filesFor(files, 'Disc.area')).toEqual(['tests/DiscTest.php']);
});

test('a request by a partly known name may reach only the routes whose names fit', async () => {
  const files = {
    'views.py': 'def start(request): pass\ndef stop(request): pass\n',
    'urls.py': `from django.urls import path
import views
urlpatterns = [path("a/", views.start, name="job_start"), path("b/", views.stop, name="job_stop")]
`,
    'test_jobs.py': `import os
from django.test import TestCase
from django.urls import reverse
class Jobs(TestCase):
    def test_it(self): self.client.get(reverse(os.getcwd() + "_start"))
`,
  };
  expect([await filesFor(files, 'start'), await filesFor(files, 'stop')]).toEqual([['test_jobs.py'], []]);
});

test('naming object as a base hands no method to outside code', async () => {
  const files = {
    'till.py': 'class Till(object):\n    def idle(self): pass\n',
    'test_till.py': 'from till import Till\ndef test_it(): Till()\n',
  };
  expect(await filesFor(files, 'Till.idle')).toEqual([]);
});

test("a prototype's methods run only where they are called", async () => {
  const files = {
    'till.js': 'const proto = { add() {}, idle() {} };\nexports.make = () => Object.create(proto);\n',
    'till.test.js': "const { make } = require('./till');\ntest('adds', () => { make().add(); });\n",
  };
  expect([await filesFor(files, 'proto.add'), await filesFor(files, 'proto.idle')]).toEqual([['till.test.js'], []]);
});

test('a file of type assertions is a test', async () => {
  const files = {
    'index.ts': 'export const answer = () => 41;\nexport const other = () => 1;\n',
    'index.test-d.ts':
      "import { expectType } from 'tsd';\nimport { answer } from '.';\nexpectType<number>(answer());\n",
  };
  expect([await filesFor(files, 'answer'), await filesFor(files, 'other')]).toEqual([['index.test-d.ts'], []]);
});

test("a call by name alone stays out of a service that the caller's is not linked to", async () => {
  const service = (name) => ({
    ...Object.fromEntries(
      Array.from({ length: 20 }, (_, at) => [`${name}/m${at}.py`, `from ${name}.core import run\n`]),
    ),
    [`${name}/__init__.py`]: '',
    [`${name}/core.py`]: `class ${name}_job:\n    def start(self): pass\ndef run(job):\n    job.start()\n`,
    [`test_${name}.py`]: `from ${name}.core import run\ndef test_it(job): run(job)\n`,
  });
  const files = { ...service('mail'), ...service('shop'), 'loose.py': 'class Loose:\n    def start(self): pass\n' };
  expect(await filesFor(files, 'mail_job.start')).toEqual(['test_mail.py']);
  expect(await filesFor(files, 'Loose.start')).toEqual(['test_mail.py', 'test_shop.py']);
});

test.each([
  ['config/initializers/limits.rb', 'Limiter.most = 5\n', 'test/a_test.rb', 'class ATest\n  def test_a; end\nend\n'],
  ['config/shop.php', "<?php return ['most' => 5];\n", 'tests/ATest.php', '<?php class ATest { function testA() {} }'],
  ['town/settings.py', 'MOST = 5\n', 'tests/test_a.py', 'def test_a(): pass\n'],
])('a change to %s selects every test when it must be safe', async (setting, text, spec, specText) => {
  const repo = Repo.of({ [setting]: text, [spec]: specText, Gemfile: "gem 'rails'\n", 'requirements.txt': 'django\n' });
  repo.write({ [setting]: text.replace('5', '6') });
  const repository = await open(repo);
  const [plain, safe] = [
    await repository.tests({ base: 'HEAD' }),
    await repository.tests({ base: 'HEAD', safe: true }),
  ];
  expect([plain.test_files, safe.test_files]).toEqual([[], [spec]]);
  expect(plain.warnings).toEqual([expect.stringContaining(`A framework may load ${setting}`)]);
});

test('without Django, a module that is named like settings selects no other tests', async () => {
  const files = { 'views/settings.py': 'def show(): pass\n', 'tests/test_a.py': 'def test_a(): pass\n' };
  expect(await filesFor(files, 'show', { safe: true })).toEqual([]);
});

test('a change to a view in a file that is named like settings gets no warning', async () => {
  const repo = Repo.of({
    'requirements.txt': 'django\n',
    'views/settings.py': 'def show(): return 5\n',
    'urls.py': 'from views.settings import show\n',
  });
  repo.write({ 'views/settings.py': 'def show(): return 6\n' });
  expect((await (await open(repo)).tests({ base: 'HEAD' })).warnings).toEqual([]);
});

test('an implementer that is made out of sight also runs its other overrides', async () => {
  const files = {
    'base.py':
      'from abc import abstractmethod\nclass Sender:\n    @abstractmethod\n    def send(self): pass\n' +
      '    def is_idle(self): pass\ndef notify(one: Sender):\n    one.is_idle()\n    one.send()\n',
    'mail.py': 'from base import Sender\nclass Mail(Sender):\n    def send(self): pass\n    def is_idle(self): pass\n',
    'tests/test_notify.py': 'from base import notify\ndef test_notify(sender): notify(sender)\n',
  };
  expect(await filesFor(files, 'Mail.is_idle')).toEqual(['tests/test_notify.py']);
});

test.each(['.yarn/releases/yarn.cjs', 'public/lib.min.js'])('no name leads into %s, or out of it', async (bundle) => {
  const files = {
    [bundle]: 'class A { use(b) { b.size(); } }\nconst a = new A();\nnew A().use();\n',
    'box.js': 'export class Box { size() {} }\n',
    'box.test.js': "import { Box } from './box.js';\ntest('runs', ({ app }) => app.use(new Box()));\n",
  };
  const repository = await open(Repo.of(files));
  expect((await repository.tests({ symbol: 'A.use', base: 'HEAD' })).test_files).toEqual([]);
  expect((await repository.query({ pattern: 'callers_of', target: 'Box.size' })).possible_callers).toBe(0);
});

test('a call through a protocol reaches a class that only suits it', async () => {
  const files = {
    'hashing.py':
      'from typing import Protocol\nclass Hasher(Protocol):\n    def hash(self): ...\n' +
      'class Fake:\n    def hash(self): pass\nclass Idle:\n    def hash(self): pass\n' +
      'def make() -> Hasher: return Fake()\ndef rest(): return Idle()\n',
    'tests/test_hash.py': 'from hashing import make\ndef test_hash(): make().hash()\n',
  };
  expect([await filesFor(files, 'Fake.hash'), await filesFor(files, 'Idle.hash')]).toEqual([
    ['tests/test_hash.py'],
    [],
  ]);
});

test("a call on a value that holds a class reaches a subclass's class method, and one on its name does not", async () => {
  const testOf = (call) => `from schemas import Base, User, load\ndef test_it():\n    User()\n    ${call}\n`;
  const files = {
    'schemas.py':
      'class Base:\n    @classmethod\n    def options(cls): pass\n' +
      'class User(Base):\n    @classmethod\n    def options(cls): pass\n' +
      'def load(schema: type[Base]): schema.options()\n',
    'tests/test_held.py': testOf('load(User)'),
    'tests/test_named.py': testOf('Base.options()'),
  };
  expect(await filesFor(files, 'User.options')).toEqual(['tests/test_held.py']);
});

test('any test may load a Ruby class', async () => {
  const files = {
    'lib/textile.rb': 'class Textile\n  def render; end\nend\n',
    'lib/formats.rb': 'module Formats\n  def self.first = Textile.new\nend\n',
    'test/textile_test.rb': 'class TextileTest\n  def test_it\n    Textile.new.render\n  end\nend\n',
    'test/page_test.rb': 'class PageTest\n  def test_it; end\nend\n',
  };
  expect(await filesFor(files, 'Textile.render', { safe: true })).toEqual([
    'test/textile_test.rb',
    'test/page_test.rb',
  ]);
});

test('a base from outside calls the overrides of a test class', async () => {
  const files = {
    'src/test/java/PageTest.java':
      'import org.junit.Test;\nclass PageTest extends org.web.Harness {\n' +
      '  @Override protected void configure() { Site.open(); }\n  void spare() { Site.shut(); }\n  @Test void loads() {}\n}\n',
    'src/main/java/Site.java': 'class Site {\n  static void open() {}\n  static void shut() {}\n}\n',
  };
  expect(await filesFor(files, 'Site.open')).toEqual(['src/test/java/PageTest.java']);
  expect(await filesFor(files, 'Site.shut')).toEqual([]);
});

test.each([
  ['a base from outside', 'Widgets.Window', ''],
  ['an interface', 'IView', 'IView view = form; view.Paint(); new Plain();'],
])('%s leads to the methods in every part of a class', async (_, base, use) => {
  const files = {
    'View.cs': 'interface IView { void Paint(); }\nclass Plain : IView { public void Paint() {} }\n',
    'Form.cs': `partial class Form : ${base} { public void Paint() {} }\n`,
    'Form.Designer.cs': 'partial class Form { void Lay() {} }\n',
    'FormTests.cs': `using Xunit;\npublic class FormTests { [Fact] public void Opens() { var form = new Form(); ${use} } }\n`,
    'PlainTests.cs':
      'using Xunit;\npublic class PlainTests { [Fact] public void Paints() { ((IView) new Plain()).Paint(); } }\n',
  };
  expect(await filesFor(files, 'Form.Paint')).toEqual(['FormTests.cs']);
});

test("a change to Go's init is one to top-level code", async () => {
  const source = (most) => `package pool\nvar most int\nfunc init() { most = ${most} }\n`;
  const repo = Repo.of({ 'pool.go': source(5), 'pool_test.go': 'package pool\nfunc TestIt(t *testing.T) {}\n' });
  const repository = await open(repo.write({ 'pool.go': source(6) }));
  expect((await repository.tests({ base: 'HEAD' })).warnings).toEqual([expect.stringContaining('Top-level code')]);
  expect((await repository.tests({ base: 'HEAD', safe: true })).test_files).toEqual(['pool_test.go']);
});

test.each([
  [
    'pool.go',
    { 'type.go': 'package a\ntype Pool struct{}\n', 'a_test.go': 'package a\nfunc TestIt(t *T) { print(Pool{}) }\n' },
    (name) => `package a\nfunc (Pool) ${name}() string { return "" }\n`,
    ['Label', 'String'],
  ],
  [
    'src/far.rs',
    {
      'Cargo.toml': '[package]\nname = "a"\n',
      'src/lib.rs': 'mod far;\npub struct Pool;\n#[test]\nfn it() { Pool; }\n',
    },
    (trait) => `use crate::Pool;\nimpl ${trait} Pool { fn drop(&mut self) {} }\n`,
    ['', 'Drop for'],
  ],
])('a type follows edits to its methods in %s', async (file, files, source, [idle, implicit]) => {
  const repo = Repo.of({ ...files, [file]: source(idle) });
  const repository = await open(repo);
  const testsOfMethod = async () =>
    Object.entries(await repository.export({ format: 'test-map' })).find(([name]) => name.startsWith(file))[1];
  expect(await testsOfMethod()).toHaveLength(0);
  repo.write({ [file]: source(implicit) });
  expect(await testsOfMethod()).toHaveLength(1);
  repo.write({ [file]: source(idle) });
  expect(await testsOfMethod()).toHaveLength(0);
});
