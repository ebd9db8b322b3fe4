import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { functions, numberedNames } from '../packages/review/test/support.js';
import { CRG, crg, ENV, git, output, repositoryOf, scratch } from './scratch.js';
import { writeFiles } from '@crg/testkit';

const FILES = {
  'lamp.py': 'def glow():\n    return 1\n',
  'room.py': 'from lamp import glow\n\ndef evening():\n    glow()\n',
};
const BREAK = { 'lamp.py': 'def glow(watts):\n    return 1\n' };
const HOME = { CRG_HOME: scratch() };

const closers = [];
afterAll(() => Promise.all(closers.map((close) => close())));

/** `roots` is read at each call. */
async function clientOf(transport, roots) {
  const client = new Client({ name: 'test', version: '1' }, { capabilities: roots ? { roots: {} } : {} });
  if (roots)
    client.setRequestHandler(ListRootsRequestSchema, () => ({
      roots: roots.map((root) => ({ uri: pathToFileURL(root).href })),
    }));
  closers.push(() => client.close());
  await client.connect(transport);
  return async (name, args = {}, options = {}) =>
    JSON.parse((await client.callTool({ name: `${name}_tool`, arguments: args }, undefined, options)).content[0].text);
}

/** Starts a command, and waits until it has said this. */
async function started(cwd, args, stream, expected, env = {}) {
  const child = spawn(CRG, args, { cwd, env: { ...ENV, ...HOME, ...env } });
  closers.push(() => child.kill());
  let said = '';
  while (!expected.test(said)) said += await once(child[stream], 'data');
  return { child, said };
}

describe('the right tree', () => {
  const stdio = (cwd, ...flags) => new StdioClientTransport({ command: CRG, args: ['serve', ...flags], cwd, env: ENV });
  let main, worktree, other;
  beforeAll(() => {
    [main, other, worktree] = [repositoryOf(FILES), repositoryOf(FILES), path.join(scratch(), 'feature')];
    git(main, 'worktree', 'add', worktree);
    writeFiles(worktree, BREAK);
  });

  test('a server that is pinned to the main checkout follows its client into a worktree, and says so', async () => {
    const roots = [worktree];
    const ask = await clientOf(stdio(main, '--repo', main), roots);
    expect(await ask('review_pr', { max_tokens: 300 })).toMatchObject({ verdict: 'broken', repo_root: worktree });
    roots[0] = path.dirname(main);
    expect((await ask('detect_changes')).repo_root).toBe(main);
    roots[0] = other;
    expect(await ask('review_pr', { base: 'HEAD' })).toMatchObject({ verdict: 'low', repo_root: main });
    const withoutRoots = await clientOf(stdio(worktree, '--repo', main));
    expect(await withoutRoots('detect_changes')).toMatchObject({ verdict: 'broken', repo_root: worktree });
  });

  test("one that is not pinned takes the client's root, and does not guess among several", async () => {
    const roots = [other];
    const ask = await clientOf(stdio(scratch()), roots);
    expect((await ask('detect_changes')).repo_root).toBe(other);
    roots.push(main);
    expect((await ask('detect_changes')).error).toMatch(/^Pass repo_root/);
  });
});

describe('over HTTP', () => {
  const serve = async (cwd, flags, env) => {
    const { child, said } = await started(cwd, ['serve', '--http', '--port', '0', ...flags], 'stderr', /\/mcp/, env);
    return { child, url: new URL(`http://127.0.0.1:${/:(\d+)\/mcp/.exec(said)[1]}/mcp`) };
  };
  async function statusOf(url, headers, body = '{}') {
    const accepted = { accept: 'application/json, text/event-stream', 'content-type': 'application/json' };
    const request = http.request(url, { method: 'POST', headers: { ...accepted, ...headers } }).end(body);
    const [response] = await once(
      request.on('error', () => {}),
      'response',
    );
    return response.resume().statusCode;
  }

  test('20 clients are answered at once, only about known repositories, and no web page is', async () => {
    const [own, known, stranger] = [repositoryOf(FILES, BREAK), repositoryOf(FILES), repositoryOf(FILES)];
    const { child, url } = await serve(own, []);
    output(known, ['register', '--alias', 'known'], HOME);
    const clients = await Promise.all(
      Array.from({ length: 20 }, () => clientOf(new StreamableHTTPClientTransport(url))),
    );
    const answers = await Promise.all(
      clients.map((ask, at) => ask('detect_changes', { base: 'HEAD', repo_root: at % 2 ? known : undefined })),
    );
    expect(answers.map(({ verdict }) => verdict)).toEqual(clients.map((_, at) => (at % 2 ? 'low' : 'broken')));
    const [ask] = clients;
    const inStranger = await clientOf(new StreamableHTTPClientTransport(url), [stranger]);
    for (const refused of [
      ask('review_pr', { repo_root: stranger }),
      ask('review_pr', { with: [stranger] }),
      inStranger('review_pr'),
    ])
      expect((await refused).error).toContain('only for its own and registered');
    expect((await ask('review_pr', { coverage: path.join(stranger, 'lamp.py') })).error).toContain(
      'outside the repository',
    );
    expect(await statusOf(url, { host: 'attacker.example' })).toBe(403);
    expect(await statusOf(url, { origin: 'https://attacker.example' })).toBe(403);
    expect(await statusOf(url, { 'mcp-session-id': 'gone' })).toBe(404);
    expect(await statusOf(url, { 'content-length': 2 << 20 })).toBe(413);
    child.kill();
    expect(await once(child, 'exit')).toEqual([0, null]);
  });

  test('after a cancelled call indexing goes on, and another client is answered from it', async () => {
    const files = numberedNames('m', 600).map((name) => [`${name}.py`, functions(numberedNames(name, 20), 'len([])')]);
    const { url } = await serve(repositoryOf(Object.fromEntries(files)), ['--tools', 'build_or_update_graph']);
    const [first, second] = await Promise.all([1, 2].map(() => clientOf(new StreamableHTTPClientTransport(url))));
    const controller = new AbortController();
    const options = { signal: controller.signal, onprogress: () => controller.abort() };
    await expect(first('build_or_update_graph', {}, options)).rejects.toThrow();
    expect(await second('build_or_update_graph')).toMatchObject({ total_nodes: 12_600, files_resolved: 0 });
  });

  test('beyond loopback it needs a token', async () => {
    const root = repositoryOf(FILES);
    expect(crg(root, ['serve', '--http', '--host', '0.0.0.0'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('CRG_HTTP_TOKEN'),
    });
    const { url } = await serve(root, ['--allow-host', 'crg.example'], { CRG_HTTP_TOKEN: 'sesame' });
    for (const headers of [{ host: 'crg.example' }, { authorization: 'Bearer barley' }])
      expect(await statusOf(url, headers)).toBe(401);
    const requestInit = { headers: { authorization: 'Bearer sesame' } };
    const ask = await clientOf(new StreamableHTTPClientTransport(url, { requestInit }));
    expect((await ask('query_graph', { pattern: 'callers_of', target: 'glow' })).result_count).toBe(1);
  });
});

test('registered repositories are listed, searched, followed into and watched', async () => {
  const env = { CRG_HOME: scratch() };
  const [lamp, room] = [repositoryOf({ 'lamp.py': FILES['lamp.py'] }), repositoryOf({ 'room.py': FILES['room.py'] })];
  for (const [alias, root] of Object.entries({ lamp, room })) output(lamp, ['register', root, '--alias', alias], env);
  const json = (...args) => JSON.parse(output(lamp, args, env));
  expect(json('impact', '--with', 'room', 'lamp.py').impacted_nodes).toMatchObject([
    { name: 'evening', repository: 'room' },
  ]);
  expect(json('search-repos', 'evening').results).toMatchObject([{ name: 'evening', repository: 'room' }]);
  const { child } = await started(lamp, ['watch', '--all'], 'stdout', /^(?=[^]*lamp: 1 file)(?=[^]*room: 1 file)/, env);
  child.kill();
  output(lamp, ['unregister', 'lamp'], env);
  expect(json('repos').repos).toEqual([{ alias: 'room', path: room, exists: true }]);
});

test("enrich adds callers to an agent's search, and never fails its hook", () => {
  const cwd = repositoryOf(FILES);
  const enrich = (input) => spawnSync(CRG, ['enrich'], { input, env: ENV, encoding: 'utf8' });
  for (const [tool_name, tool_input] of [
    ['Bash', { command: 'cd x && rg -t py "\\bglow\\(" . | head' }],
    ['Read', { file_path: path.join(cwd, 'lamp.py') }],
  ]) {
    const { hookSpecificOutput } = JSON.parse(enrich(JSON.stringify({ cwd, tool_name, tool_input })).stdout);
    expect(hookSpecificOutput.additionalContext).toContain('evening room.py:4');
  }
  expect(enrich('not JSON')).toMatchObject({ status: 0, stdout: '' });
  expect(crg(cwd, ['forget', 'a.py', '--dry-run'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('.crgignore'),
  });
});
