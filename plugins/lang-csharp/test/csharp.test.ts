import { describeSample } from '../../../packages/testkit/test/marked-sample.js';
import plugin from '../src/index.js';

const { commandsFor, testFilesAmong } = describeSample(plugin, import.meta.url);

test('tells test code from code that ships', async () => {
  const paths = ['Shop/Till.cs', 'Shop.UnitTests/Helper.cs'];
  expect(await testFilesAmong(paths)).toEqual(['Shop.UnitTests/Helper.cs']);
});

test('names the commands that run the selected tests', async () => {
  const commands = await commandsFor({ 'Shop.Tests/TillTests.cs': ['TillTests.Prices'] });
  expect(commands).toEqual([{ argv: ['dotnet', 'test', '--filter', 'FullyQualifiedName~TillTests'] }]);
});
