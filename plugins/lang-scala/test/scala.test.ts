import { describeSample } from '../../../packages/testkit/test/marked-sample.js';
import plugin from '../src/index.js';

const { testFilesAmong } = describeSample(plugin, import.meta.url);

test('tells test code from code that ships', async () => {
  expect(await testFilesAmong(['src/main/scala/Till.scala', 'src/test/scala/TillSuite.scala'])).toEqual([
    'src/test/scala/TillSuite.scala',
  ]);
});
