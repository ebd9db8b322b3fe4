import { createResolver } from '@crg/resolver';
import { worldOf } from '@crg/testkit';
import { describeSample } from '../../../packages/testkit/test/marked-sample.js';
import plugin from '../src/index.js';

const { testFilesAmong } = describeSample(plugin, import.meta.url);

test('tells test code from code that ships', async () => {
  const paths = ['tests/helpers.py', 'src/shop/till.py', 'src/shop/test/client.py', 'src/shop/till_test.py'];
  expect(await testFilesAmong(paths)).toEqual(['tests/helpers.py', 'src/shop/till_test.py']);
});

test('only a base from outside may call back any method', async () => {
  const source = [
    'from html.parser import HTMLParser',
    'class Links(HTMLParser): pass',
    'class Deep(Links): pass',
    'class Bag:\n    def put(self, name):\n        setattr(self, name, 1)',
  ].join('\n');
  const world = await worldOf(plugin.languages, { 'a.py': source });
  const { possibleCalls } = createResolver(world).resolveFile('a.py');
  expect([...possibleCalls.values()].flat()).toEqual(['a.py::Links.*', 'a.py::Deep.*']);
});

test.each(['src/', ''])('a module that is named like its namespace package in "%s" does not hide it', async (root) => {
  const world = await worldOf(plugin.languages, {
    [`${root}shop/shop.py`]: 'class Shop: pass',
    [`${root}shop/till/drawer.py`]: 'def pull(): pass',
    [`${root}shop/day.py`]: 'from shop.shop import Shop\nfrom shop.till.drawer import pull',
    'tools/deploy/deploy.py': 'def run(): pass',
    'tools/deploy/check.py': 'import deploy',
  });
  const importsOf = (path) =>
    createResolver(world)
      .resolveFile(path)
      .edges.map(({ target }) => target.file);
  expect(importsOf(`${root}shop/day.py`)).toEqual([`${root}shop/shop.py`, `${root}shop/till/drawer.py`]);
  expect(importsOf('tools/deploy/check.py')).toEqual(['tools/deploy/deploy.py']);
});
