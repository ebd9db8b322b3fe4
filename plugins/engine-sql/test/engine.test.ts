import { describeEngine, indexOf, OVERRIDING, request, spelled } from '../../../packages/testkit/test/engine-cases.js';
import { sqlEngine } from '../src/index.js';

describeEngine(sqlEngine);

test('it needs only the documented tables, and no index', async () => {
  const index = await indexOf(OVERRIDING);
  const { sql } = index.store;
  index.store.edgeTypes();
  for (const [table] of sql.run("SELECT name FROM sqlite_schema WHERE type = 'table'")) {
    const isShared = ['edges', 'tests', 'undispatched'].includes(table);
    sql.run(`CREATE TABLE plain AS SELECT * FROM ${table}`);
    sql.run(`DROP TABLE ${table}`);
    sql.run(isShared ? `ALTER TABLE plain RENAME TO ${table}` : 'DROP TABLE plain');
  }
  expect(sql.run('SELECT name FROM sqlite_schema ORDER BY name').flat()).toEqual(['edges', 'tests', 'undispatched']);
  expect(spelled(await sqlEngine.traverse(request(), index))).toEqual(['a 0.25 1 root']);
  index.store.close();
});

test('on the built-in store no step reads all edges', async () => {
  const { store, graph } = await indexOf(OVERRIDING);
  const steps = new Set<string>();
  const run = (text, values) => {
    for (const step of store.sql.run(`EXPLAIN QUERY PLAN ${text}`, values)) steps.add(step.at(-1));
    return store.sql.run(text, values);
  };
  await sqlEngine.traverse(request(), { graph, store: { sql: { run }, edgeTypes: () => store.edgeTypes() } });
  expect([...steps].filter((step) => /\be\b/.test(step)).sort()).toEqual([
    expect.stringMatching(/^SEARCH e USING COVERING INDEX edges_overriding \(source=\?/),
    'SEARCH e USING PRIMARY KEY (target=?)',
  ]);
  store.close();
});
