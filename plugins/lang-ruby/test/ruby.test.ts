import { describeSample } from '../../../packages/testkit/test/marked-sample.js';
import plugin from '../src/index.js';

const { testFilesAmong } = describeSample(plugin, import.meta.url);

test('tells test code from code that ships', async () => {
  const paths = ['lib/post/test/client.rb', 'spec/support/helper.rb'];
  expect(await testFilesAmong(paths)).toEqual(['spec/support/helper.rb']);
});
