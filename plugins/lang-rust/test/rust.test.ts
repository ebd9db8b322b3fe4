import { describeSample } from '../../../packages/testkit/test/marked-sample.js';
import plugin from '../src/index.js';

const { testFilesAmong } = describeSample(plugin, import.meta.url);

test('tells test code from code that ships', async () => {
  const paths = ['farm/src/lib.rs', 'farm/tests/day.rs', 'farm/src/contest.rs'];
  expect(await testFilesAmong(paths)).toEqual(['farm/tests/day.rs']);
});
