import { HTTP_METHODS, UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';
import { FAMILIES } from '../project.js';

const FETCH = `{,window.,globalThis.,self.,undici.}fetch {node,cross,isomorphic}-fetch $fetch useFetch ofetch.{ofetch,$fetch} ky got`;

/** `GET` where the options are seen to name no method. */
export function methodIn(options: Value): string {
  if (!options.exists) return 'GET';
  return options.kind === 'map' ? options.get('method').pattern || 'GET' : UNKNOWN;
}

/** `{id}` is a parameter that the client fills in. */
export const withoutParameters = (url: string): string => url.replace(/\{\w+\}/g, UNKNOWN);

/** A URL with a host of its own ignores the base. */
export const under = (base: string, url: string): string =>
  /^([a-z]+:)?\/\//i.test(url) ? url : `${base.replace(/\/$/, '')}/${url.replace(/^\//, '')}`;

/** `(url, options)`, or a `Request` that is made of them. */
export function sendLikeFetch(call: Value, w: Wires, app?: Value | true): void {
  // That is a file beside the module.
  if (call.arg(0).arg(1).is('import.meta.url')) return;
  const isRequest = call.arg(0).is('Request');
  const given = isRequest ? call.arg(0) : call;
  for (const url of given.arg(0).patterns) w.request({ method: methodIn(given.arg(1)), url, app });
}

/** Defaults may give any client a base. */
function sendByAxios(client: Value, method: string, url: Value, options: Value, w: Wires): void {
  const baseIn = (config: Value): string => (config.kind === 'map' ? config.get('baseURL').pattern : '');
  const base = baseIn(options) || (client.method === 'create' && baseIn(client.arg(0))) || UNKNOWN;
  for (const one of url.patterns) w.request({ method, url: under(base, one) });
}

function sendByConfig(call: Value, w: Wires): void {
  const hasUrl = call.arg(0).kind === 'text';
  const config = call.arg(hasUrl ? 1 : 0);
  sendByAxios(call.receiver, methodIn(config), hasUrl ? call.arg(0) : config.get('url'), config, w);
}

function sendByVerb(call: Value, w: Wires): void {
  for (const url of call.arg(0).patterns) w.request({ method: call.method, url });
}

export const httpClients: Framework = {
  id: 'http-clients',
  families: FAMILIES,
  aliases: {
    'axios.client': 'axios axios.client.create() axios.{AxiosInstance,Axios}() @nestjs/axios.HttpService()',
    // `inject(HttpClient)` gives the class itself.
    'angular.http': '@angular/common/http.HttpClient{,()}',
  },
  results: { '@angular/core.inject': (call) => call.arg(0) },
  calls: {
    [FETCH]: (call, w) => sendLikeFetch(call, w),
    [`{ky,got,superagent}.${HTTP_METHODS}`]: sendByVerb,
    'axios.client axios.client.request': sendByConfig,
    [`axios.client.{${HTTP_METHODS},{post,put,patch}Form}`](call, w) {
      const method = call.method.replace('Form', '');
      sendByAxios(call.receiver, method, call.arg(0), call.arg(method.startsWith('p') ? 2 : 1), w);
    },
    // An interceptor may add a base.
    [`angular.http.${HTTP_METHODS}`](call, w) {
      for (const url of call.arg(0).patterns) w.request({ method: call.method, url: under(UNKNOWN, url) });
    },
    'angular.http.request': (call, w) =>
      w.request({ method: call.arg(0).pattern, url: under(UNKNOWN, call.arg(1).pattern) }),
    'EventSource navigator.sendBeacon': (call, w) =>
      w.request({ method: call.method === 'sendBeacon' ? 'POST' : 'GET', url: call.arg(0).pattern }),
  },
};
