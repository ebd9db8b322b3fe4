import { describeSample } from '../../../packages/testkit/test/marked-sample.js';
import plugin from '../src/index.js';

const { commandsFor, testFilesAmong } = describeSample(plugin, import.meta.url);

test('tells test code from code that ships', async () => {
  const paths = ['src/latest.c', 'src/wait_test.c', 'test/main.c'];
  expect(await testFilesAmong(paths)).toEqual(['src/wait_test.c', 'test/main.c']);
});

test('names the commands that run the selected tests', async () => {
  const commands = await commandsFor({ 'test/shape_test.cpp': [] });
  expect(commands).toEqual([{ argv: ['ctest', '--test-dir', 'build'] }]);
});
