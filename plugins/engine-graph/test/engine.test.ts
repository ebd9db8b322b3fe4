import { describeEngine, indexOf, OVERRIDING, request, spelled } from '../../../packages/testkit/test/engine-cases.js';
import { graphEngine } from '../src/index.js';

describeEngine(graphEngine);

test('it reads nothing of the store', async () => {
  const index = await indexOf(OVERRIDING);
  index.store.close();
  expect(spelled(await graphEngine.traverse(request(), index))).toEqual(['a 0.25 1 root']);
});
