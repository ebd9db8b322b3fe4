import { resolveFiles } from '@crg/testkit';
import { describeSample } from '../../../packages/testkit/test/marked-sample.js';
import plugin from '../src/index.js';

const { testFilesAmong } = describeSample(plugin, import.meta.url);

test('tells test code from code that ships', async () => {
  const paths = ['lib/post/test/client.rb', 'spec/support/helper.rb'];
  expect(await testFilesAmong(paths)).toEqual(['spec/support/helper.rb']);
});

test('names a group by its strings, joined', async () => {
  const { nodes } = await resolveFiles(plugin.languages, { 'spec/a_spec.rb': "describe 'a ' \\\n  'lamp' do\nend\n" });
  expect(nodes.map(({ name }) => name)).toContain('a lamp');
});
