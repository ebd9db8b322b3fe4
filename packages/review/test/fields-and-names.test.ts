import { withRepository } from '../../preset/src/testkit.js';

const ask = (files, change, use) => withRepository([], { files, change }, use);
const reportOn = (files, change) => ask(files, change, (repository) => repository.detectChanges({ base: 'HEAD' }));
const placesOf = (uses) => uses.flatMap(({ sites }) => sites.map(({ file_path, line }) => `${file_path}:${line}`));

describe.each([
  [
    'm.py',
    'class Box:\n    size: int = 1\n    tint: int = 1\n',
    'u.py',
    'from m import Box\ndef read(b: Box): return b.size\n' +
      'def write(b: Box): b.size = 2\ndef other(b: Box): return b.tint\ndef make(): return Box()\n',
  ],
  [
    'm.ts',
    'export class Box {\n  size = 1;\n  tint = 1;\n}\n',
    'u.ts',
    "import { Box } from './m';\nfunction read(b: Box) { return b.size; }\nfunction write(b: Box) { b.size = 2; }\n" +
      'function other(b: Box) { return b.tint; }\nfunction make() { return new Box(); }\n',
  ],
  [
    'Box.java',
    'class Box {\n  int size = 1;\n  int tint = 1;\n}\n',
    'U.java',
    'class U {\n int read(Box b) { return b.size; }\n void write(Box b) { b.size = 2; }\n' +
      ' int other(Box b) { return b.tint; }\n Box make() { return new Box(); }\n}\n',
  ],
  [
    'm.go',
    'package m\ntype Box struct {\n  size int `a:"1"`\n  tint int\n}\n',
    'u.go',
    'package m\nfunc read(b Box) int { return b.size }\nfunc write(b *Box) { b.size = 2 }\n' +
      'func other(b Box) int { return b.tint }\nfunc make() Box { return Box{} }\n',
  ],
])('a field in %s', (path, text, userPath, user) => {
  test.each([
    ['edited', text.replace('1', '7')],
    ['renamed', text.replace('size', 'bulk')],
  ])('%s impacts its readers and writers first', async (_, edited) => {
    const { impacted_nodes } = await ask({ [path]: text, [userPath]: user }, { [path]: edited }, (r) =>
      r.impact({ base: 'HEAD' }),
    );
    const best = impacted_nodes.filter(({ impact_score }) => impact_score === impacted_nodes[0].impact_score);
    expect(best.map(({ name }) => name)).toEqual(['read', 'write']);
  });

  test('has references', async () => {
    const { results } = await ask({ [path]: text, [userPath]: user }, {}, (r) =>
      r.query({ pattern: 'references_to', target: 'Box.size' }),
    );
    expect(results.map(({ name }) => name)).toEqual(['read', 'write']);
  });
});

test('a chain past the depth limit is an unknown, and leaves nothing dead', async () => {
  const library = 'class A:\n    def step(self): return A()\n    def last(self): pass\ndef wrap(a): pass\n';
  const user = `from a import A, wrap\ndef run():\n    wrap(A()${'.step()'.repeat(250)}.last())\n`;
  await ask({ 'a.py': library }, { 'b.py': user }, async (repository) => {
    expect((await repository.deadCode({})).dead_code.map(({ name }) => name)).toEqual(['run']);
    expect((await repository.query({ pattern: 'callers_of', target: 'last' })).possible_callers).toBe(1);
    expect((await repository.detectChanges({ base: 'HEAD' })).unknowns).toEqual([
      { file_path: 'b.py', reason: 'inference reached its depth limit at line 3' },
    ]);
  });
});

test.each([
  ['b.py', `import outside\ndef run():\n    outside.builder()${'.step()'.repeat(250)}.last()\n`],
  ['src/lib.rs', `fn run() { outside::builder()${'.step()?'.repeat(150)}.last(); }\n`],
])('a long chain on a value from outside hides nothing, in %s', async (path, text) => {
  const { unknowns, warnings } = await reportOn({}, { [path]: text });
  expect([...unknowns.map(({ reason }) => reason), ...warnings].filter((one) => /depth/.test(one))).toEqual([]);
});

test('a lost fixture breaks its tests, unless pytest has one of that name', async () => {
  const fixtures = (...names) => ({
    'conftest.py': `import pytest\n${names.map((name) => `@pytest.fixture\ndef ${name}(): pass\n`).join('')}`,
  });
  const tests = {
    'test_a.py': 'def test_a(cart): cart.add()\ndef test_b(tmp_path): pass\ndef test_c(plugged): pass\n',
  };
  const report = await reportOn({ ...tests, ...fixtures('cart', 'tmp_path') }, fixtures('basket'));
  expect(placesOf(report.breaking_changes)).toEqual(['test_a.py:1']);
});

test('a task breaks the senders that no longer fit, and those that name it when it goes', async () => {
  const tasks = (...heads) => ({
    't.py': `from celery import shared_task\n${heads.map((head) => `@shared_task(bind=True)\ndef ${head}: pass\n`).join('')}`,
  });
  const senders = {
    's.py':
      'import celery\nfrom t import a\na.delay(1)\na.delay(1, y=2)\n' +
      "a.delay(*x)\ncelery.current_app.send_task('t.b')\ncelery.current_app.send_task('elsewhere.c')\n",
  };
  const report = await reportOn({ ...senders, ...tasks('a(self, x, y=0)', 'b(self)') }, tasks('a(self, x, y)'));
  expect(placesOf(report.breaking_changes).sort()).toEqual(['s.py:3', 's.py:6']);
});

test('a lost management command breaks its callers, unless Django has one of that name', async () => {
  const command =
    'from django.core.management.base import BaseCommand\nclass Command(BaseCommand):\n    def handle(self): pass\n';
  const paths = ['sweep', 'migrate'].map((name) => `app/management/commands/${name}.py`);
  const caller = {
    'c.py': "from django.core.management import call_command\ncall_command('sweep')\ncall_command('migrate')\n",
  };
  const all = (text) => Object.fromEntries(paths.map((path) => [path, text]));
  expect(placesOf((await reportOn({ ...caller, ...all(command) }, all(null))).breaking_changes)).toEqual(['c.py:2']);
});

describe("a page's scripts", () => {
  const files = {
    'static/clock.js': 'function tick() {}\n',
    'static/clock.min.js': 'function tick(){}\n',
    'static/page.js': '$(function () { tick(); });\n',
    'static/module.js': 'export const run = () => tick();\n',
    'tools/task.js': 'tick();\n',
  };

  test('see the names of each other, and of no other file', async () => {
    const { edges } = await ask(files, {}, (repository) => repository.export());
    const calls = edges.filter(({ kind }) => kind === 'CALLS');
    expect(calls.map(({ source, target }) => [source, target])).toEqual([['static/page.js', 'static/clock.js::tick']]);
  });

  test("share what they set on `window` as they load, but for the browser's own", async () => {
    const scripts = {
      'static/a.js':
        'this.Page = class Page {};\nwindow.Menu = { open() {} };\nwindow.onload = function () {};\n' +
        '(function () {\n  function ring() {}\n  window.ring = ring;\n})();\n' +
        'if (!window.console) window.console = { log() {} };\n' +
        'function later() { window.late = function () {}; }\n',
      'static/b.js': 'new Page();\nwindow.Menu.open();\nring();\nonload();\nconsole.log();\nlate();\n',
    };
    const { edges } = await ask(scripts, {}, (repository) => repository.export());
    const called = edges.filter(({ kind }) => kind === 'CALLS').map(({ target }) => target.split('::')[1]);
    expect(called.sort()).toEqual(['Menu.open', 'Page', 'ring']);
  });

  test('may get a lost name from elsewhere', async () => {
    const report = await reportOn(files, { 'static/clock.js': 'Object.assign(window, { tick() {} });\n' });
    expect([report.breaking_changes, placesOf(report.doubtful_uses)]).toEqual([[], ['static/page.js:1']]);
  });
});

test('a method of Ruby that is not found is no import of a file with its name', async () => {
  const service = (size) => ({ 'service.rb': `class Service\n  def size = ${size}\nend\n` });
  const files = { ...service(1), 'signing.rb': 'module Signing\n  def sign = service.token\nend\n' };
  expect((await reportOn(files, service(2))).unknowns).toEqual([]);
});

test('the imports that may mean a changed file are one unknown, however many they are', async () => {
  const user = 'local device = require("device")\ndevice.wake()\n';
  const device = (body) => ({ 'front/device.lua': `return { wake = function() return ${body} end }\n` });
  const { unknowns } = await reportOn({ ...device(1), 'a.lua': user, 'b.lua': user, 'c.lua': user }, device(2));
  expect(unknowns.map(({ reason }) => reason)).toEqual([
    'a.lua:2 and 2 other imports may mean it by device, which leads to no file and no declared package',
  ]);
});

test("renaming a Django model's field breaks the code that reads it from a query", async () => {
  const model = (field) => ({
    'blog/models.py': `from django.db import models\nclass Post(models.Model):\n    ${field} = models.TextField()\n`,
  });
  const view = {
    'blog/views.py': 'from blog.models import Post\ndef show():\n    return Post.objects.get(pk=1).title\n',
  };
  const report = await reportOn({ ...model('title'), ...view }, model('heading'));
  expect(placesOf(report.breaking_changes)).toEqual(['blog/views.py:3']);
});
