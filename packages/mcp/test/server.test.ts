import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { createServer } from '../src/server.js';

/** A real client of a server whose one tool does `call`. */
async function clientOf(call) {
  const params = { maxDepth: { schema: { type: 'integer', minimum: 1, default: 2 } } };
  const tools = [{ name: 'probe_tool', description: 'A probe.', params, call }];
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createServer({ version: '1', tools }).connect(far);
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(near);
  return client;
}
const errorOf = ({ isError, content }) => isError && JSON.parse(content[0].text).error;

test('a tool gets checked arguments under their keys, with defaults', async () => {
  const client = await clientOf(async (args) => JSON.stringify(args));
  const ask = (args) => client.callTool({ name: 'probe_tool', arguments: args });
  expect((await ask({ max_depth: 5 })).content[0].text).toBe('{"maxDepth":5}');
  expect((await ask({ max_depth: null })).content[0].text).toBe('{"maxDepth":2}');
  expect(errorOf(await ask({ max_depth: 0 }))).toContain('max_depth');
  expect(errorOf(await ask({ maxDepth: 5 }))).toContain('The parameters are: max_depth');
});

test('a failure is a short result, and no fault of the protocol', async () => {
  const client = await clientOf(() => Promise.reject(new Error('x'.repeat(5000))));
  expect(errorOf(await client.callTool({ name: 'probe_tool' }))).toBe(`${'x'.repeat(600)}…`);
  expect(errorOf(await client.callTool({ name: 'detect_changes_tool' }))).toContain('is off');
  expect(errorOf(await client.callTool({ name: 'other' }))).toContain('The tools are: probe_tool.');
  await expect(client.getPrompt({ name: 'other' })).rejects.toThrow('There is no prompt other.');
});

test('progress only rises, across both phases', async () => {
  const client = await clientOf(async (_args, _open, { onProgress }) => {
    for (const done of [1, 1, 2]) onProgress('parse', done, 2);
    for (const done of [0, 4]) onProgress('resolve', done, 4);
    await new Promise(setImmediate);
    return '{}';
  });
  const seen = [];
  await client.callTool({ name: 'probe_tool' }, undefined, { onprogress: ({ progress }) => seen.push(progress) });
  expect(seen).toEqual([25, 50, 100]);
});

test("a client's cancellation reaches the tool", async () => {
  const cancel = new AbortController();
  let toolSignal;
  const client = await clientOf(async (_args, _open, { signal }) => {
    toolSignal = signal;
    cancel.abort();
    return new Promise(() => {});
  });
  await expect(client.callTool({ name: 'probe_tool' }, undefined, { signal: cancel.signal })).rejects.toThrow();
  await new Promise(setImmediate);
  expect(toolSignal.aborted).toBe(true);
});
