import { describeSample } from '../../../packages/testkit/test/marked-sample.js';
import plugin from '../src/index.js';

const { commandsFor, testFilesAmong } = describeSample(plugin, import.meta.url);

test('tells test code from code that ships', async () => {
  const paths = ['farm/src/lib.rs', 'farm/tests/day.rs', 'farm/src/contest.rs'];
  expect(await testFilesAmong(paths)).toEqual(['farm/tests/day.rs']);
});

test('names the commands that run the selected tests', async () => {
  const commands = await commandsFor({ 'farm/src/lib.rs': ['does_chores'] });
  expect(commands).toEqual([{ cwd: 'farm', argv: ['cargo', 'test', '--', 'does_chores'] }]);
});
