import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkPlugin, withRepository } from 'crg/testkit';
import plugin from './index.js';

const files = {
  'app.js': `import { createApp } from 'tinyweb';
function show() {}
const shop = createApp();
shop.get('/items/:id', show);
createApp().mount('/shop', shop);
`,
};

test('keeps the contract of a framework', () => checkPlugin(plugin, { files }));

test('finds a mounted route', async () => {
  const { routes } = await withRepository([plugin], { files }, (repository) => repository.routes());
  assert.deepEqual(
    routes.map(({ name, handlers }) => [name, handlers]),
    [['GET /shop/items/{id}', ['app.js::show']]],
  );
});
