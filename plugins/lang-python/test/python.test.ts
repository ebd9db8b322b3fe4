import { describeSample } from '../../../packages/testkit/test/marked-sample.js';
import plugin from '../src/index.js';

const { testFilesAmong } = describeSample(plugin, import.meta.url);

test('tells test code from code that ships', async () => {
  const paths = ['tests/helpers.py', 'src/shop/till.py', 'src/shop/test/client.py', 'src/shop/till_test.py'];
  expect(await testFilesAmong(paths)).toEqual(['tests/helpers.py', 'src/shop/till_test.py']);
});
