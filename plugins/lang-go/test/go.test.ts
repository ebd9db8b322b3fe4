import { describeSample } from '../../../packages/testkit/test/marked-sample.js';
import plugin from '../src/index.js';

const { commandsFor, testFilesAmong } = describeSample(plugin, import.meta.url);

test('tells test code from code that ships', async () => {
  const paths = ['main.go', 'store/store_test.go', 'store/testdata/a.go'];
  expect(await testFilesAmong(paths)).toEqual(['store/store_test.go', 'store/testdata/a.go']);
});

test('names the commands that run the selected tests', async () => {
  const commands = await commandsFor({ 'store/store_test.go': ['TestWeigh'] });
  expect(commands).toEqual([{ argv: ['go', 'test', '-run', '^(TestWeigh)$', './store'] }]);
});
