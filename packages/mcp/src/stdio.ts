import { Writable } from 'node:stream';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { createServer, type ServerOptions } from './server.js';

/** How long calls may still take once the client has closed the input. */
const GRACE_MS = 3000;

/** Keeps standard output for the protocol: whatever else is written there, by a plugin say, goes to standard error. */
function claimStdout(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return new Writable({ write: (chunk: Buffer, _encoding, done) => void write(chunk, () => done()) });
}

/** Serves MCP on standard input and output, until the input closes. */
export async function serveStdio(options: ServerOptions): Promise<void> {
  const output = claimStdout();
  const calls = new Set<Promise<unknown>>();
  const track = (call: Promise<unknown>): void => {
    const settled: Promise<unknown> = call.catch(() => undefined).then(() => calls.delete(settled));
    calls.add(settled);
  };
  const server = createServer({ ...options, track });
  // The SDK's transport does not notice the end of its input.
  const inputEnded = new Promise((resolve) => process.stdin.once('end', resolve).once('close', resolve));
  await server.connect(new StdioServerTransport(process.stdin, output));
  await inputEnded;
  await nextTurn();
  await Promise.race([Promise.all(calls), sleep(GRACE_MS, undefined, { ref: false })]);
  await nextTurn();
  // Closing the server aborts the calls that are left.
  await server.close();
  await new Promise((resolve) => output.end(resolve));
}
