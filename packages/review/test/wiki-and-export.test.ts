import fs from 'node:fs';
import path from 'node:path';
import { parseXml } from '@rgrove/parse-xml';
import { open, Repo, scratch } from './support.js';

const ODD = 'a"b\\c`<i>&]';
const FILES = {
  [`${ODD}/api.py`]:
    'from flask import Flask\napp = Flask("a")\ndef rate(): pass\n@app.get("/price")\ndef price(): rate()\n',
  'other/log.py': 'def write(): pass\n',
};

test('the wiki has routes, hubs and a diagram, follows the code, and touches only its own pages', async () => {
  const repo = Repo.of(FILES);
  const repository = await open(repo);
  const output = scratch();
  fs.writeFileSync(path.join(output, 'notes.md'), 'mine');
  expect(await repository.wiki({ output })).toMatchObject({ pages_generated: 3 });
  const { content } = await repository.wikiPage({ communityName: '<i>' });
  expect(content).toContain(`- \`GET /price\`: \`price\` in \`\` ${ODD}/api.py:4 \`\``);
  expect(content).toMatch(/```mermaid\ngraph LR\n {2}c\d\["[\w#;]+"\]\n```[^]*## Hubs\n[^#]*`rate`/);
  repo.write({ 'other/log.py': null });
  expect(await repository.wiki({ output })).toMatchObject({ pages_generated: 0, pages_removed: 1 });
  expect(fs.readdirSync(output)).toEqual([expect.stringMatching(/^a-b-c-i-\w+\.md$/), 'index.md', 'notes.md']);
  fs.writeFileSync(path.join(output, 'index.md'), 'mine');
  await expect(repository.wiki({ output })).rejects.toThrow("is not crg's page");
  await repository.wiki();
  expect(repo.git('status', '--porcelain', '--untracked-files=all')).toBe('D other/log.py');
});

test('GraphML and Cypher hold the whole graph, with names as text', async () => {
  const repository = await open(Repo.of(FILES));
  const { nodes, edges, content } = await repository.export({ format: 'graphml' });
  const named = (element, name) => element.children.filter((child) => child.name === name);
  const [graph] = named(parseXml(content).root, 'graph');
  const byId = new Map(
    named(graph, 'node').map((node) => [
      node.attributes.id,
      node.children.find((data) => data.attributes.key === 'node_qualified_name').text,
    ]),
  );
  expect([...byId.values()]).toEqual(nodes.map(({ qualified_name }) => qualified_name));
  expect(named(graph, 'edge').map(({ attributes }) => byId.get(attributes.target))).toEqual(
    edges.map(({ target }) => target),
  );
  const statements = (await repository.export({ format: 'cypher' })).content.trim().split('\n').slice(1);
  expect(statements).toHaveLength(nodes.length + edges.length);
  for (const statement of statements)
    expect(statement.replace(/"([^"\\]|\\.)*"/g, 'S')).toMatch(/^(CREATE \(:Code:\w+|MATCH \(a:Code) \{[^"\\<&]*\);$/);
});
