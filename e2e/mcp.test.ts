import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { functions, names, numberedNames, Repo, scratch, tokensOf } from '../packages/review/test/support.js';

const CRG = fileURLToPath(new URL('../packages/cli/bin/run.js', import.meta.url));
const env = { PATH: process.env.PATH, XDG_DATA_HOME: scratch(), XDG_CACHE_HOME: scratch(), CRG_HOME: scratch() };

const SHOP = {
  'shop/__init__.py': '',
  'shop/prices.py':
    'RATE = 2\n\ndef net_price(item):\n    return item * RATE\n\ndef unused_discount():\n    return 0\n',
  'shop/cart.py':
    'from shop.prices import net_price\n\nclass Cart:\n    def total(self):\n        return net_price(1)\n\n' +
    'class GiftCart(Cart):\n    def total(self):\n        return net_price(0)\n',
  'shop/till.py':
    'from shop.cart import Cart\n\ndef checkout(cart: Cart):\n    return cart.total()\n\ndef guess(thing):\n    return thing.total()\n',
  'tests/test_till.py':
    'from shop.cart import Cart\nfrom shop.till import checkout\n\ndef test_checkout():\n    assert checkout(Cart())\n',
  'web/log.ts': 'export function write() {}\nexport function flush() { write(); }\n',
  'web/page.ts': `import { write } from './log';\nexport function render() {\n${'  write();\n'.repeat(60)}}\n`,
};
const NET_PRICE = 'shop/prices.py::net_price';
const TOTALS = ['shop/cart.py::Cart.total', 'shop/cart.py::GiftCart.total'];
const shop = () => Repo.of(SHOP).write({ 'shop/prices.py': SHOP['shop/prices.py'].replace('(item)', '(item, tax)') });

const clients = [];
afterAll(() => Promise.all(clients.map((client) => client.close())));

async function connect(repo, ...flags) {
  const client = new Client({ name: 'test', version: '1' });
  clients.push(client);
  await client.connect(new StdioClientTransport({ command: CRG, args: ['serve', ...flags], cwd: repo.root, env }));
  const call = (name, args = {}, options = {}) =>
    client.callTool({ name: `${name}_tool`, arguments: args }, undefined, options);
  async function ask(name, args = {}, options = {}) {
    const { isError, content } = await call(name, args, options);
    if (isError) throw new Error(content[0].text);
    return JSON.parse(content[0].text);
  }
  return { client, call, ask };
}

describe('with every tool', () => {
  let repo, server;
  const endpoint = http.createServer(async (request, response) => {
    const { input } = JSON.parse(Buffer.concat(await request.toArray()));
    response.end(JSON.stringify({ data: input.map((text, index) => ({ index, embedding: [1, text.length] })) }));
  });
  beforeAll(async () => {
    await once(endpoint.listen(0, '127.0.0.1'), 'listening');
    Object.assign(env, { CRG_OPENAI_BASE_URL: `http://127.0.0.1:${endpoint.address().port}`, CRG_OPENAI_MODEL: 'toy' });
    spawnSync(CRG, ['register', (repo = shop()).root, '--alias', 'shop'], { env });
    server = await connect(repo, '--tools', 'all');
  });
  afterAll(() => endpoint.close().closeAllConnections());

  const some = (...items) =>
    expect.arrayContaining(items.map((item) => (typeof item === 'string' ? item : expect.objectContaining(item))));
  const CASES = [
    ['review_pr', {}, { breaking_changes: [{ qualified_name: NET_PRICE }], test_files: ['tests/test_till.py'] }],
    [
      'detect_changes',
      { include_source: true },
      { changed_functions: [{ change: 'signature', source: expect.stringContaining('tax') }] },
    ],
    ['get_impact_radius', { max_depth: 1 }, { impact_scores: { [NET_PRICE]: 1, [TOTALS[0]]: 0.5 }, total_impacted: 2 }],
    ['select_tests', {}, { commands: ['python -m pytest tests/test_till.py::test_checkout'] }],
    [
      'query_graph',
      { pattern: 'callers_of', target: 'GiftCart.total' },
      { results: [{ name: 'checkout' }], possible_callers: 1 },
    ],
    [
      'semantic_search_nodes',
      { query: 'netPrice', limit: 1 },
      { search_mode: 'keyword', results: [{ signature: 'def net_price(item, tax):' }] },
    ],
    ['get_hub_nodes', { top_n: 9 }, { hub_nodes: some({ qualified_name: NET_PRICE, in_degree: 2, blast_radius: 3 }) }],
    ['get_bridge_nodes', { top_n: 1 }, { bridge_nodes: [{ qualified_name: NET_PRICE }] }],
    [
      'build_or_update_graph',
      { full_rebuild: true, postprocess: 'full' },
      { build_type: 'full', files_parsed: 7, errors: [] },
    ],
    ['run_postprocess', {}, { flows_detected: 3, fts_indexed: 20 }],
    ['get_minimal_context', { task: 'fix a bug' }, { key_entities: ['net_price'], flows_affected: ['checkout'] }],
    [
      'get_review_context',
      {},
      { context: { source_snippets: { 'shop/prices.py': expect.stringMatching(/^3: def net_price/) } } },
    ],
    [
      'list_graph_stats',
      {},
      { files_count: 7, languages: ['python', 'typescript'], nodes_by_kind: { Class: 2, Test: 1 } },
    ],
    [
      'get_docs_section',
      { section_name: 'commands' },
      { content: expect.stringContaining('review_pr_tool, crg review') },
    ],
    ['find_large_functions', {}, { total_found: 1, results: [{ name: 'render', line_count: 62 }] }],
    [
      'list_flows',
      { sort_by: 'name' },
      { flows: [{ name: 'checkout', node_count: 4 }, { name: 'flush' }, { name: 'render' }] },
    ],
    [
      'get_flow',
      { flow_name: 'checkout', max_steps: 1 },
      { flow: { steps: [{ name: 'checkout' }], steps_total: 4 }, truncated: true },
    ],
    ['get_affected_flows', { changed_files: ['web/page.ts'] }, { affected_flows: [{ name: 'render' }] }],
    ['list_communities', {}, { communities: some({ name: 'web-write', size: 3, cohesion: 1 }) }],
    ['get_community', { community_name: 'web' }, { community: { members: some('web/page.ts::render') } }],
    ['get_architecture_overview', {}, { communities: some({ name: 'web-write' }), warnings: [] }],
    ['get_knowledge_gaps', {}, { gaps: { isolated_nodes: some({ name: 'unused_discount' }) } }],
    ['list_routes', {}, { status: 'ok', routes: [] }],
    ['get_surprising_connections', {}, { status: 'ok', total: 0 }],
    ['get_suggested_questions', {}, { questions: some({ category: 'bridge', target: NET_PRICE }) }],
    [
      'traverse_graph',
      { query: 'flush', depth: 1 },
      {
        traversal: [
          { name: 'flush', depth: 0 },
          { name: 'write', depth: 1 },
        ],
      },
    ],
    [
      'refactor',
      { mode: 'dead_code', file_pattern: 'shop/' },
      { dead_code: [{ name: 'unused_discount' }, { name: 'guess' }] },
    ],
    ['generate_wiki', {}, { pages_generated: 3 }],
    ['get_wiki_page', { community_name: 'web' }, { content: expect.stringContaining('`write` in `web/log.ts:1`') }],
    ['list_repos', {}, { repos: [{ alias: 'shop', exists: true }] }],
    ['cross_repo_search', { query: 'flush', limit: 1 }, { results: [{ name: 'flush', repository: 'shop' }] }],
    ['embed_graph', {}, { newly_embedded: 12, total_embeddings: 12 }],
  ];

  test('each one is checked below', async () => {
    const { tools } = await server.client.listTools();
    expect(tools.map(({ name }) => name).sort()).toEqual(CASES.map(([name]) => `${name}_tool`).sort());
  });

  test.each(CASES)('%s answers, in short too', async (name, args, expected) => {
    const whole = await server.ask(name, args);
    expect(whole).toMatchObject(expected);
    const { inputSchema } = (await server.client.listTools()).tools.find((tool) => tool.name === `${name}_tool`);
    if (!inputSchema.properties.detail_level) return;
    for (const detail_level of ['minimal', 'compact']) {
      const short = await server.ask(name, { ...args, detail_level });
      expect(short.summary).toEqual(whole.summary);
      expect(JSON.stringify(short).length).toBeLessThanOrEqual(JSON.stringify(whole).length);
    }
  });

  test('apply_refactor is served only by name, and writes what refactor planned', async () => {
    await expect(server.ask('apply_refactor', { refactor_id: 'x' })).rejects.toThrow('--tools all,apply_refactor_tool');
    await expect(server.ask('refactor', { old_name: 'write', new_name: 'emit', apply: true })).rejects.toThrow(
      'no parameter',
    );
    const { ask } = await connect(shop(), '--tools', 'all,apply_refactor', '--detail-level', 'compact');
    const { refactor_id, stats } = await ask('refactor', { old_name: 'net_price', new_name: 'price' });
    expect(await ask('apply_refactor', { refactor_id })).toMatchObject({ applied: true, edits_applied: stats.edits });
    expect((await ask('query_graph', { pattern: 'callers_of', target: 'price' })).results).toEqual([
      'Cart.total shop/cart.py:5',
      'GiftCart.total shop/cart.py:9',
    ]);
    expect((await ask('refactor', { mode: 'suggest', detail_level: 'standard' })).suggestions).toEqual(
      some({ type: 'remove', name: 'guess' }),
    );
  });

  test.each([
    ['callers_of', 'net_price', TOTALS],
    ['callees_of', 'shop/till.py::checkout', [TOTALS[0]]],
    ['references_to', 'RATE', [NET_PRICE]],
    ['imports_of', 'page.ts', ['web/log.ts']],
    ['importers_of', './web/log.ts', ['web/page.ts']],
    ['children_of', 'Cart', [TOTALS[0]]],
    ['tests_for', 'prices.py::net_price', ['tests/test_till.py::test_checkout']],
    ['inheritors_of', 'Cart', ['shop/cart.py::GiftCart']],
    ['file_summary', 'web/log.ts', ['web/log.ts', 'web/log.ts::write', 'web/log.ts::flush']],
  ])('%s %s', async (pattern, target, expected) => {
    expect(names((await server.ask('query_graph', { pattern, target })).results)).toEqual(expected);
  });

  test('an ambiguous name gets candidates, and an unknown one near matches', async () => {
    const ask = (target) => server.ask('query_graph', { pattern: 'callers_of', target });
    expect(await ask('total')).toMatchObject({
      status: 'ambiguous',
      candidates: TOTALS.map((qualified_name) => ({ qualified_name })),
    });
    expect(await ask('net_prise')).toMatchObject({ status: 'not_found', candidates: [{ qualified_name: NET_PRICE }] });
  });

  test('a search query is words, never syntax', async () => {
    expect(
      (await server.ask('semantic_search_nodes', { query: 'flush" OR name:* NEAR( \'; --' })).results[0].name,
    ).toBe('flush');
  });

  test("a result is the CLI's JSON", async () => {
    const { stdout } = spawnSync(CRG, ['detect-changes'], { cwd: repo.root, env, encoding: 'utf8' });
    expect(await server.ask('detect_changes')).toEqual(JSON.parse(stdout));
  });

  test.each([
    ['detect_changes', { base: 'nowhere' }, /nowhere.*fetch/],
    ['detect_changes', { max_results: 0 }, /max_results must be a whole number of at least 1/],
    ['get_impact_radius', { files: ['a.py'] }, /no parameter.*changed_files/],
    ['get_hub_nodes', { repo_root: 'absent' }, /no folder/],
    ['query_graph', { pattern: 'callers_of' }, /target is required/],
    ['embed_graph', { endpoint: 'http://127.0.0.1' }, /no parameter/],
  ])('%s refuses %j with an error result', (name, args, message) =>
    expect(server.ask(name, args)).rejects.toThrow(message),
  );

  test('the five prompts name only tools that are served', async () => {
    const { prompts } = await server.client.listPrompts();
    expect(prompts.map(({ name }) => name)).toEqual([
      'review_changes',
      'architecture_map',
      'debug_issue',
      'onboard_developer',
      'pre_merge_check',
    ]);
    for (const { name } of prompts) {
      const { text } = (await server.client.getPrompt({ name })).messages[0].content;
      expect(CASES.map(([tool]) => tool)).toEqual(expect.arrayContaining(text.match(/\w+(?=_tool)/g)));
    }
  });
});

describe('by default', () => {
  const users = numberedNames('呼び出し_', 40).map((name) => [
    `${name}.py`,
    `from hub import hub\n${functions(numberedNames(name, 10), 'hub()')}`,
  ]);
  const wide = () =>
    Repo.of({ 'hub.py': functions(['hub'], 1), ...Object.fromEntries(users) }).write({
      'hub.py': 'def hub(x):\n    pass\n',
    });

  test('seven read-only tools take at most 2,000 tokens, and every answer is fresh', async () => {
    const repo = shop();
    const { client, ask } = await connect(repo);
    const listing = await client.listTools();
    expect(listing.tools.map(({ annotations }) => annotations.readOnlyHint)).toEqual(Array(7).fill(true));
    expect(tokensOf(JSON.stringify(listing))).toBeLessThanOrEqual(2000);
    await expect(ask('list_flows')).rejects.toThrow(/--tools all/);
    expect((await ask('detect_changes')).breaking_changes).toHaveLength(1);
    repo.write(SHOP);
    expect((await ask('detect_changes', { base: 'HEAD' })).changed_functions).toEqual([]);
  });

  test('a first index reports rising progress, and no answer exceeds its budget', async () => {
    const { call, ask } = await connect(wide());
    const progress = [];
    const impact = await ask('get_impact_radius', {}, { onprogress: (update) => progress.push(update.progress) });
    expect(progress.length).toBeGreaterThan(1);
    expect(progress).toEqual([...new Set(progress)].sort((a, b) => a - b));
    expect(impact).toMatchObject({
      truncated: true,
      total_impacted: 400,
      nodes_omitted: 400 - impact.impacted_nodes.length,
    });
    expect(Object.keys(impact.impact_scores)).toHaveLength(impact.impacted_nodes.length + 1);
    const questions = {
      get_impact_radius: {},
      detect_changes: {},
      review_pr: {},
      query_graph: { pattern: 'callers_of', target: 'hub' },
    };
    for (const [name, args] of Object.entries(questions)) {
      for (const max_tokens of [300, 1000, undefined]) {
        const { content, isError } = await call(name, { ...args, max_tokens });
        expect([isError, tokensOf(content[0].text) <= (max_tokens ?? 8000)]).toEqual([undefined, true]);
      }
    }
  });

  test('after a cancelled call indexing goes on, and the next one is answered from it', async () => {
    const files = numberedNames('m', 600).map((name) => [`${name}.py`, functions(numberedNames(name, 20), 'len([])')]);
    const { ask } = await connect(Repo.of(Object.fromEntries(files)), '--tools', 'build_or_update_graph');
    const controller = new AbortController();
    await expect(
      ask('build_or_update_graph', {}, { signal: controller.signal, onprogress: () => controller.abort() }),
    ).rejects.toThrow();
    expect((await ask('build_or_update_graph')).files_resolved).toBe(0);
  });

  test('standard output holds only the protocol, and the server ends with its input', async () => {
    const server = spawn(CRG, ['mcp'], { cwd: shop().root, env });
    const clientInfo = { name: 'test', version: '1' };
    const initialize = {
      id: 1,
      method: 'initialize',
      params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo },
    };
    const lines = [initialize, { id: 2, method: 'tools/list' }].map((message) =>
      JSON.stringify({ jsonrpc: '2.0', ...message }),
    );
    server.stdin.end(`${lines[0]}\nnot JSON\n${lines[1]}\n`);
    const [output, [status]] = await Promise.all([server.stdout.toArray(), once(server, 'close')]);
    expect([
      status,
      output
        .join('')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).id),
    ]).toEqual([0, [1, 2]]);
  });
});
