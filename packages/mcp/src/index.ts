import os from 'node:os';
import path from 'node:path';
import { Writable } from 'node:stream';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { CrgError } from '@crg/core';
import { findRoot, type Repository } from '@crg/review';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { createServer } from './server.js';
import { selectTools } from './tools.js';

/** How long calls may still take once the client has closed the input, and how long giving up on them may take. */
const GRACE_MS = 3000;
const CLOSING_MS = 1000;
const OPEN_REPOSITORIES = 4;

export interface ServeOptions {
  version: string;
  /** The folder to answer for when a call names none. */
  folder: string;
  /** As `--tools` takes them. */
  tools?: string;
  open(root: string): Promise<Repository>;
}

/** Keeps standard output for the protocol: whatever else is written there, by a plugin say, goes to standard error. */
function claimStdout(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return new Writable({ write: (chunk: Buffer, _encoding, done) => void write(chunk, () => done()) });
}

/** Serves MCP on standard input and output, until the input closes. */
export async function serve({ version, folder, tools: toolList, open: openAt }: ServeOptions): Promise<void> {
  const tools = selectTools(toolList);
  const output = claimStdout();
  const repositories = new Map<string, Promise<Repository>>();
  const calls = new Set<Promise<unknown>>();
  const close = async (repository: Promise<Repository>): Promise<void> =>
    repository.then(
      (opened) => opened.close(),
      () => undefined,
    );

  /** Repositories stay open, so that their graphs and analyses stay warm. */
  function open(given?: string): Promise<Repository> {
    const root = findRoot(path.resolve(folder, given ?? '.'));
    if (!given && (root === os.homedir() || root === path.parse(root).root)) {
      throw new CrgError(
        `The server was started in ${root}, which is no project. Pass repo_root, or start it with --repo-root.`,
      );
    }
    const repository = repositories.get(root) ?? openAt(root);
    repository.catch(() => repositories.delete(root));
    repositories.delete(root);
    repositories.set(root, repository);
    for (const [oldest, idle] of [...repositories].slice(0, calls.size > 0 ? 0 : -OPEN_REPOSITORIES)) {
      repositories.delete(oldest);
      void close(idle);
    }
    return repository;
  }

  const track = (call: Promise<unknown>): void => {
    const settled: Promise<unknown> = call.catch(() => undefined).then(() => calls.delete(settled));
    calls.add(settled);
  };
  const server = createServer({ version, tools, open, track });
  server.onerror = (error) => process.stderr.write(`crg: ${error.message.split('\n')[0]}\n`);
  // The SDK's transport does not notice the end of its input.
  const inputEnded = new Promise((resolve) => process.stdin.once('end', resolve).once('close', resolve));
  await server.connect(new StdioServerTransport(process.stdin, output));
  await inputEnded;
  await nextTurn();
  await Promise.race([Promise.all(calls), sleep(GRACE_MS, undefined, { ref: false })]);
  await nextTurn();
  // Closing the server aborts the calls that are left.
  await server.close();
  await Promise.race([
    Promise.all([...repositories.values()].map(close)),
    sleep(CLOSING_MS, undefined, { ref: false }),
  ]);
  await new Promise((resolve) => output.end(resolve));
}
