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
  entry(launch: Launch): Record<string, unknown>;
}

const plain = ([command, ...args]: Launch): Record<string, unknown> => ({ command, args });
const stdio = (launch: Launch): Record<string, unknown> => ({ type: 'stdio', ...plain(launch) });
const inProject =
  (...parts: string[]) =>
  (root: string): string =>
    path.join(root, ...parts);

const perUser = (...parts: string[]) => ({
  file: () => path.join(os.homedir(), ...parts),
  key: 'mcpServers',
  isPerUser: true,
});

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
    aliases: ['claude', 'codebuddy'],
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
    entry: plain,
  },
  'gemini-cli': {
    title: 'Gemini CLI',
    aliases: ['gemini'],
    file: inProject('.gemini', 'settings.json'),
    key: 'mcpServers',
    entry: plain,
  },
  windsurf: { title: 'Windsurf', ...perUser('.codeium', 'windsurf', 'mcp_config.json'), entry: plain },
  zed: {
    title: 'Zed',
    file: () => path.join(zedFolder(), 'settings.json'),
    key: 'context_servers',
    isPerUser: true,
    entry: plain,
  },
  continue: {
    title: 'Continue',
    file: inProject('.continue', 'mcpServers', 'crg.json'),
    key: 'mcpServers',
    entry: plain,
  },
  kiro: { title: 'Kiro', file: inProject('.kiro', 'settings', 'mcp.json'), key: 'mcpServers', entry: stdio },
  qoder: { title: 'Qoder', file: inProject('.qoder', 'mcp.json'), key: 'mcpServers', entry: stdio },
  qwen: { title: 'Qwen Code', ...perUser('.qwen', 'settings.json'), entry: stdio },
  antigravity: { title: 'Antigravity', ...perUser('.gemini', 'antigravity', 'mcp_config.json'), entry: plain },
  'copilot-cli': {
    title: 'Copilot CLI',
    ...perUser('.copilot', 'mcp-config.json'),
    entry: (launch) => ({ type: 'local', ...plain(launch), tools: ['*'] }),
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
