import { HTTP_METHODS, type Framework, type Value, type Wires } from '@crg/core';

function send(method: string, address: Value, client: Value, w: Wires): void {
  const app = client.arg('app').or(client.arg('transport').arg(0, 'app'));
  const base = client.arg('base_url').pattern.replace(/\/$/, '');
  for (const path of address.patterns) {
    const url = base && !/^\w+:\/\//.test(path) && !app.exists ? `${base}/${path.replace(/^\//, '')}` : path;
    w.request({ method, url, app: app.exists ? app : undefined });
  }
}

export const clients: Framework = {
  id: 'python-clients',
  families: ['python'],
  aliases: {
    'python.client': 'requests.{Session,session,sessions.Session}() httpx.{,Async}Client() aiohttp.ClientSession()',
  },
  calls: {
    [`{requests,httpx,python.client}.${HTTP_METHODS}`]: (call, w) =>
      send(call.method, call.arg(0, 'url'), call.receiver, w),
    '{requests,httpx,python.client}.{request,stream}': (call, w) =>
      send(call.arg(0, 'method').pattern, call.arg(1, 'url'), call.receiver, w),
  },
};
