import { withRepository } from '../../preset/src/testkit.js';

test('a project whose router is not read has unknown routes, and one with routes has not', async () => {
  const files = {
    'api/Cargo.toml': '[package]\nname = "api"\n[dependencies]\naxum = "0.8"\nserde = "1"\n',
    'web/package.json': '{"dependencies": {"express": "4", "@trpc/server": "11"}}',
    'web/app.js': "import express from 'express';\nexpress().get('/', () => {});\n",
  };
  const { summary, warnings } = await withRepository([], { files }, (repository) => repository.routes({}));
  expect([summary, warnings]).toEqual(['1 route.', ['The routes of axum are unknown: no plugin reads them.']]);
});
