import { describeSample } from '../../../packages/testkit/test/marked-sample.js';
import plugin from '../src/index.js';

const { testFilesAmong } = describeSample(plugin, import.meta.url);

test('tells test code from code that ships', async () => {
  const paths = ['main.go', 'store/store_test.go', 'store/testdata/a.go'];
  expect(await testFilesAmong(paths)).toEqual(['store/store_test.go', 'store/testdata/a.go']);
});
