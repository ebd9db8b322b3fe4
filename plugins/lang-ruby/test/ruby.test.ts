import { describeSample } from '../../../packages/testkit/test/marked-sample.js';
import plugin from '../src/index.js';

const { commandsFor, testFilesAmong } = describeSample(plugin, import.meta.url);

test('tells test code from code that ships', async () => {
  const paths = ['lib/post/test/client.rb', 'spec/support/helper.rb'];
  expect(await testFilesAmong(paths)).toEqual(['spec/support/helper.rb']);
});

test('names the commands that run the selected tests', async () => {
  const commands = await commandsFor({ 'spec/letter_spec.rb': [], 'test/a_test.rb': [] });
  expect(commands).toEqual([
    { argv: ['bundle', 'exec', 'rspec', './spec/letter_spec.rb'] },
    { argv: ['bundle', 'exec', 'ruby', '-Ilib', '-Itest', './test/a_test.rb'] },
  ]);
});
