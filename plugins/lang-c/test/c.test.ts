import { describeSample } from '../../../packages/testkit/test/marked-sample.js';
import plugin from '../src/index.js';

const { testFilesAmong } = describeSample(plugin, import.meta.url);

test('tells test code from code that ships', async () => {
  const paths = ['src/latest.c', 'src/wait_test.c', 'test/main.c'];
  expect(await testFilesAmong(paths)).toEqual(['src/wait_test.c', 'test/main.c']);
});
