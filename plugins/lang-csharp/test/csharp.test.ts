import { describeSample } from '../../../packages/testkit/test/marked-sample.js';
import plugin from '../src/index.js';

const { testFilesAmong } = describeSample(plugin, import.meta.url);

test('tells test code from code that ships', async () => {
  const paths = ['Shop/Till.cs', 'Shop.UnitTests/Helper.cs'];
  expect(await testFilesAmong(paths)).toEqual(['Shop.UnitTests/Helper.cs']);
});
