import { describeSample } from '../../../packages/testkit/test/marked-sample.js';
import plugin from '../src/index.js';

const { commandsFor, testFilesAmong } = describeSample(plugin, import.meta.url);

test('tells test code from code that ships', async () => {
  const paths = ['src/Test/Client.php', 'tests/Helper.php'];
  expect(await testFilesAmong(paths)).toEqual(['tests/Helper.php']);
});

test('names the commands that run the selected tests', async () => {
  const commands = await commandsFor({ 'tests/TillTest.php': [] });
  expect(commands).toEqual([{ argv: ['vendor/bin/phpunit', '--filter', 'TillTest::'] }]);
});
