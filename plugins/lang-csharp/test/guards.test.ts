import { resolveFiles } from '@crg/testkit';
import plugin from '../src/index.js';

test('a file-scoped namespace counts inside #if', async () => {
  const graph = await resolveFiles(plugin.languages, {
    'Log.cs': 'namespace Shop;\npublic interface ILog {}\n',
    'Fake.cs': '#if DEBUG\nusing System;\nnamespace Shop.Tests;\npublic class Fake : ILog {}\n#endif\n',
  });
  expect(graph.targetsOf('Fake.cs::Fake', 'IMPLEMENTS')).toEqual(['Log.cs::ILog']);
});
