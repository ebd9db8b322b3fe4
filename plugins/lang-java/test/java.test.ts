import { describeSample } from '../../../packages/testkit/test/marked-sample.js';
import plugin from '../src/index.js';

const { testFilesAmong } = describeSample(plugin, import.meta.url);

test('tells test code from code that ships', async () => {
  const paths = ['src/main/java/test/LoadTest.java', 'src/test/java/Helper.java'];
  expect(await testFilesAmong(paths)).toEqual(['src/test/java/Helper.java']);
});
