// The parts of the API report for the command and the MCP server.
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ROOT } from '../workspaces.js';

const block = (title, lines) => [title, ...lines.map((line) => `  ${line}`)].join('\n');

function flagLines([name, { type, options, helpValue, multiple, aliases, char, allowNo, required }]) {
  const value = type === 'boolean' ? '' : ` ${options?.join('|') ?? helpValue}${multiple ? '...' : ''}`;
  const spellings = [name, ...aliases, ...(allowNo ? [`no-${name}`] : [])].map((one) => `--${one}`);
  return [...spellings, ...(char ? [`-${char}`] : [])].map((flag) => `${flag}${value}${required ? ' (required)' : ''}`);
}

const argumentLine = ([name, { options, required }]) =>
  [name.toUpperCase(), options?.join('|'), required && '(required)'].filter(Boolean).join(' ');

/** `commands` are oclif's, by id. */
export const commandLines = (commands) =>
  Object.entries(commands).flatMap(([id, { flags, args, hiddenAliases }]) => [
    block(id, [...Object.entries(args).map(argumentLine), ...Object.entries(flags).flatMap(flagLines).sort()]),
    ...hiddenAliases.map((alias) => `${alias} = ${id}`),
  ]);

function toolLines({ name, inputSchema: { properties = {}, required = [] } }) {
  const lines = Object.entries(properties).map(([key, { type, enum: options, default: value }]) => {
    const fallback = value === undefined ? '' : ` = ${JSON.stringify(value)}`;
    return `${key}${required.includes(key) ? '' : '?'}: ${options?.join('|') ?? type}${fallback}`;
  });
  return block(name, lines.sort());
}

const promptLines = ({ name, arguments: parameters = [] }) =>
  block(
    name,
    parameters.map((parameter) => `${parameter.name}${parameter.required ? '' : '?'}`),
  );

/** Asks the built server. */
export async function mcpSections() {
  const client = new Client({ name: 'api-report', version: '1' });
  const args = [path.join(ROOT, 'packages/cli/bin/run.js'), 'serve', '--tools', 'all'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: ROOT }));
  const listing = Promise.all([client.listTools(), client.listPrompts()]);
  const [{ tools }, { prompts }] = await listing.finally(() => client.close());
  return { Tools: tools.map(toolLines), Prompts: prompts.map(promptLines) };
}
