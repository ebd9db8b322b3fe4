import { createHash, randomUUID, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import os from 'node:os';
import { CrgError } from '@crg/core';
import { messageOf } from '@crg/review';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createServer, type ServerOptions } from './server.js';

export interface HttpOptions {
  host: string;
  port: number;
  token?: string;
  /** Further names by which clients reach the server, as through a proxy. */
  allowedHosts?: readonly string[];
  /** Ends the server. */
  signal: AbortSignal;
}

const PATH = '/mcp';
const MAX_BODY_BYTES = 1 << 20;
/** A client need not say that it has left, so the session that was idle longest gives way. */
const MAX_SESSIONS = 256;
const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/;

const inUrl = (host: string): string => (isIPv6(host) ? `[${host}]` : host.toLowerCase());
const hostIn = (url: string): string => (URL.canParse(url) ? new URL(url).hostname : '');
const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();

type Refusal = [status: number, message: string];

/**
 * A page in a browser can send requests to loopback, under its own origin or under a name that it has pointed there.
 */
function guardFor({
  host,
  token,
  allowedHosts = [],
}: HttpOptions): (request: http.IncomingMessage) => Refusal | undefined {
  const isLocal = LOOPBACK.test(inUrl(host));
  if (!token && (!isLocal || allowedHosts.length > 0))
    throw new CrgError('To serve beyond this machine, set CRG_HTTP_TOKEN to a secret that clients must send.', 'usage');
  const addresses = Object.values(os.networkInterfaces()).flatMap((list = []) => list.map(({ address }) => address));
  const names = new Set([...allowedHosts, ...(isLocal ? [] : [host, os.hostname(), ...addresses])].map(inUrl));
  const isOurs = (url: string): boolean => LOOPBACK.test(hostIn(url)) || names.has(hostIn(url));
  return ({ headers, url = '' }) => {
    if (!isOurs(`http://${headers.host ?? ''}`)) return [403, 'This Host is not allowed. See --allow-host.'];
    if (headers.origin !== undefined && !isOurs(headers.origin)) return [403, 'This Origin is not allowed.'];
    const sent = /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
    if (token && !timingSafeEqual(digestOf(sent), digestOf(token))) return [401, 'Send the bearer token.'];
    return url.split('?')[0].replace(/\/$/, '') === PATH ? undefined : [404, `MCP is served at ${PATH}.`];
  };
}

function refuse(response: http.ServerResponse, [status, message]: Refusal): void {
  const challenge = status === 401 ? { 'www-authenticate': 'Bearer' } : {};
  if (!response.headersSent)
    response.writeHead(status, { 'content-type': 'application/json', connection: 'close', ...challenge });
  response.end(JSON.stringify({ jsonrpc: '2.0', error: { code: -32000, message }, id: null }));
}

/** Serves MCP by its streamable HTTP transport. Each client has a session, and all share the open repositories. */
export async function serveHttp(options: ServerOptions, where: HttpOptions): Promise<void> {
  const guard = guardFor(where);
  const sessions = new Map<string, StreamableHTTPServerTransport>();

  async function newSession(): Promise<StreamableHTTPServerTransport> {
    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      maxRequestBodySize: MAX_BODY_BYTES,
      onsessioninitialized(id) {
        sessions.set(id, transport);
        if (sessions.size > MAX_SESSIONS) void sessions.values().next().value!.close();
      },
    });
    transport.onclose = () => sessions.delete(transport.sessionId!);
    await createServer(options).connect(transport);
    return transport;
  }

  async function handle(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const refusal = guard(request);
    if (refusal) return refuse(response, refusal);
    const id = request.headers['mcp-session-id']?.toString();
    const transport = id === undefined ? await newSession() : sessions.get(id);
    if (!transport) return refuse(response, [404, 'This session has ended. Initialize again.']);
    if (id !== undefined && sessions.delete(id)) sessions.set(id, transport);
    await transport.handleRequest(request, response);
  }

  const listener = http.createServer((request, response) => {
    handle(request, response).catch((error: unknown) => refuse(response, [500, messageOf(error)]));
  });
  await once(listener.listen(where.port, where.host), 'listening').catch((error: unknown) => {
    throw new CrgError(`The server cannot start: ${messageOf(error)}. Choose another --port or --host.`);
  });
  process.stderr.write(`crg: serving http://${inUrl(where.host)}:${(listener.address() as AddressInfo).port}${PATH}\n`);
  if (!where.signal.aborted) await once(where.signal, 'abort');
  await Promise.all([...sessions.values()].map((transport) => transport.close()));
  listener.close().closeAllConnections();
}
