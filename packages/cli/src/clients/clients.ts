import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** The command line that starts the server. */
export type Launch = readonly [command: string, ...args: string[]];

/** Where an MCP client lists its servers, and how. */
export interface Client {
  title: string;
  aliases?: readonly string[];
  file(root: string): string;
  key: string;
  /** Its config lies outside the repository, and serves every project. */
  isPerUser?: boolean;
  /** It starts servers in the open one, so the entry names no repository. */
  followsProject?: boolean;
  entry(launch: Launch): Record<string, unknown>;
}

const plain = ([command, ...args]: Launch): Record<string, unknown> => ({ command, args });
const stdio = (launch: Launch): Record<string, unknown> => ({ type: 'stdio', ...plain(launch) });
const inProject =
  (...parts: string[]) =>
  (root: string): string =>
    path.join(root, ...parts);

function zedFolder(): string {
  if (process.platform === 'win32' && process.env.APPDATA) return path.join(process.env.APPDATA, 'Zed');
  return path.join(
    (process.platform === 'linux' && process.env.XDG_CONFIG_HOME) || path.join(os.homedir(), '.config'),
    'zed',
  );
}

export const CLIENTS: Record<string, Client> = {
  'claude-code': {
    title: 'Claude Code',
    aliases: ['claude'],
    file: inProject('.mcp.json'),
    key: 'mcpServers',
    entry: stdio,
  },
  cursor: { title: 'Cursor', file: inProject('.cursor', 'mcp.json'), key: 'mcpServers', entry: stdio },
  vscode: {
    title: 'VS Code',
    aliases: ['copilot'],
    file: inProject('.vscode', 'mcp.json'),
    key: 'servers',
    entry: stdio,
  },
  codex: {
    title: 'Codex',
    file: () => path.join(process.env.CODEX_HOME || path.join(os.homedir(), '.codex'), 'config.toml'),
    key: 'mcp_servers',
    isPerUser: true,
    followsProject: true,
    entry: plain,
  },
  'gemini-cli': {
    title: 'Gemini CLI',
    aliases: ['gemini'],
    file: inProject('.gemini', 'settings.json'),
    key: 'mcpServers',
    entry: plain,
  },
  windsurf: {
    title: 'Windsurf',
    file: () => path.join(os.homedir(), '.codeium', 'windsurf', 'mcp_config.json'),
    key: 'mcpServers',
    isPerUser: true,
    entry: plain,
  },
  zed: {
    title: 'Zed',
    file: () => path.join(zedFolder(), 'settings.json'),
    key: 'context_servers',
    isPerUser: true,
    followsProject: true,
    entry: plain,
  },
  opencode: {
    title: 'OpenCode',
    file: (root) =>
      ['opencode.jsonc', 'opencode.json'].map((name) => path.join(root, name)).find(fs.existsSync) ??
      path.join(root, 'opencode.jsonc'),
    key: 'mcp',
    entry: (launch) => ({ type: 'local', command: launch }),
  },
};
