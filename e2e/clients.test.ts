import fs from 'node:fs';
import path from 'node:path';
import { writeFiles } from '@crg/testkit';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { parse } from 'jsonc-parser';
import * as toml from 'smol-toml';
import { crg, ENV, output, repositoryOf, scratch } from './scratch.js';

function setUp(projectFiles = {}, homeFiles = {}) {
  const [root, home] = [repositoryOf({ 'a.js': 'export const a = 1;\n' }, projectFiles), scratch()];
  writeFiles(home, homeFiles);
  const env = { HOME: home, XDG_CONFIG_HOME: '', CODEX_HOME: '' };
  const at = (file) => (file.startsWith('~/') ? path.join(home, file.slice(2)) : path.join(root, file));
  const filesIn = (folder) =>
    fs
      .readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => path.join(entry.parentPath, entry.name));
  return {
    root,
    at,
    read: (file) => fs.readFileSync(at(file), 'utf8'),
    written: () =>
      [...filesIn(root), ...filesIn(home)].filter((file) => !file.includes('/.git/') && !file.endsWith('a.js')),
    run: (...args) => output(root, args, env),
    attempt: (...args) => crg(root, args, env),
  };
}

test.each([
  ['claude-code', '.mcp.json', 'mcpServers'],
  ['cursor', '.cursor/mcp.json', 'mcpServers'],
  ['vscode', '.vscode/mcp.json', 'servers'],
  ['codex', '~/.codex/config.toml', 'mcp_servers'],
  ['gemini-cli', '.gemini/settings.json', 'mcpServers'],
  ['windsurf', '~/.codeium/windsurf/mcp_config.json', 'mcpServers'],
  ['zed', '~/.config/zed/settings.json', 'context_servers'],
  ['opencode', 'opencode.jsonc', 'mcp'],
  ['continue', '.continue/mcpServers/crg.json', 'mcpServers'],
])('%s gets an entry in %s and nowhere else', (client, file, key) => {
  const { at, read, written, run } = setUp();
  const entry = () => (file.endsWith('.toml') ? toml.parse : parse)(read(file))[key]?.crg;
  run('install', '--platform', client);
  expect(written()).toEqual([at(file)]);
  expect([entry().command, entry().args].flat()).toContain('serve');
  run('uninstall', client);
  expect(entry()).toBeUndefined();
});

test('the entry starts a server for the repository, from any folder, and asks for compact answers', async () => {
  const { read, run, root } = setUp();
  run('install', 'claude');
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ ...parse(read('.mcp.json')).mcpServers.crg, cwd: scratch(), env: ENV }),
  );
  const answer = await client
    .callTool({ name: 'get_impact_radius_tool', arguments: { changed_files: ['a.js'] } })
    .finally(() => client.close());
  expect(JSON.parse(answer.content[0].text)).toEqual({
    status: 'ok',
    summary: 'Blast radius: 0 impacted symbols in 0 files.',
    impacted_nodes: [],
    repo_root: root,
  });
});

test.each([
  [
    'zed',
    '~/.config/zed/settings.json',
    '\uFEFF// mine\r\n{\r\n\t"context_servers": {\r\n\t\t// the other\r\n' +
      '\t\t"other": {\r\n\t\t\t"command": "x"\r\n\t\t}, // keep\r\n\t},\r\n}\r\n',
  ],
  ['codex', '~/.codex/config.toml', '# mine\nmodel = "m"\n\n[mcp_servers.other] # the other\ncommand = "x"\n'],
])('%s keeps its other entries and comments, and a second run changes nothing', (client, file, text) => {
  const { read, run } = setUp({}, { [file.slice(2)]: text });
  run('install', client);
  const installed = read(file);
  for (const line of text.split('\n')) expect(installed).toContain(line.trim());
  expect(run('install', client)).toContain('already');
  expect(read(file)).toBe(installed);
  run('uninstall', client);
  expect(read(file)).toBe(text);
});

test("an entry that is there keeps the user's own fields", () => {
  const { read, run } = setUp({
    '.mcp.json': '{"mcpServers": {"crg": {"command": "old", "env": {"CRG_TOOLS": "all"}}}}',
  });
  run('install', 'claude-code');
  expect(parse(read('.mcp.json')).mcpServers.crg).toMatchObject({
    command: process.execPath,
    env: { CRG_TOOLS: 'all' },
  });
});

test('a dry run writes nothing', () => {
  const { written, run } = setUp();
  expect(run('install', 'cursor', '--dry-run')).toContain('would add');
  expect(written()).toEqual([]);
});

test.each([
  ['cursor', '.cursor/mcp.json', '{"mcpServers": {'],
  ['cursor', '.cursor/mcp.json', '{"mcpServers": []}'],
  ['codex', '~/.codex/config.toml', '[mcp_servers\n'],
  ['codex', '~/.codex/config.toml', 'mcp_servers = { other = { command = "x" } }\n'],
])('%s: a %s that cannot be edited is left alone', (client, file, text) => {
  const { read, attempt } = file.startsWith('~') ? setUp({}, { [file.slice(2)]: text }) : setUp({ [file]: text });
  expect(attempt('install', client)).toMatchObject({ status: 1, stderr: expect.stringContaining('left alone') });
  expect(read(file)).toBe(text);
});

test('a link out of the repository is not written through', () => {
  const { root, attempt } = setUp();
  const outside = scratch();
  fs.symlinkSync(outside, path.join(root, '.cursor'));
  expect(attempt('install', 'cursor').stderr).toContain('link out of the repository');
  expect(fs.readdirSync(outside)).toEqual([]);
});

test('without a known client nothing is touched', () => {
  const { written, attempt } = setUp();
  expect([attempt('install').status, attempt('install', 'all').status, written()]).toEqual([2, 2, []]);
});
