import { describeSample } from '../../../packages/testkit/test/marked-sample.js';
import plugin from '../src/index.js';

const { commandsFor, testFilesAmong } = describeSample(plugin, import.meta.url);

test('tells test code from code that ships', async () => {
  const paths = ['src/main/java/test/LoadTest.java', 'src/test/java/Helper.java'];
  expect(await testFilesAmong(paths)).toEqual(['src/test/java/Helper.java']);
});

test('names the commands that run the selected tests', async () => {
  const commands = await commandsFor({
    'shop/src/test/java/TillTest.java': ['TillTest.sums'],
    'app/src/test/java/AppTest.java': [],
  });
  expect(commands).toEqual([
    { argv: ['mvn', 'test', '-pl', './shop', '-am', '-Dsurefire.failIfNoSpecifiedTests=false', '-Dtest=TillTest'] },
    { cwd: 'app', argv: ['gradle', 'test', '--tests', 'AppTest*'] },
  ]);
});
