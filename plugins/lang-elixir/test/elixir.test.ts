import { describeSample } from '../../../packages/testkit/test/marked-sample.js';
import plugin from '../src/index.js';

const { testFilesAmong } = describeSample(plugin, import.meta.url);

test('tells test code from code that ships', async () => {
  expect(await testFilesAmong(['lib/shop/test/case.ex', 'test/till_test.exs'])).toEqual(['test/till_test.exs']);
});
