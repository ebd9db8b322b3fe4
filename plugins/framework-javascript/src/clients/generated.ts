import { HTTP_METHODS, UNKNOWN, type Framework, type Value, type Wires } from '@crg/core';
import { FAMILIES } from '../project.js';
import { methodIn, under, withoutParameters } from './http.js';

/** Generators fill parameters in with `replace`. */
const templateOf = (path: Value): Value => (path.method === 'replace' ? templateOf(path.receiver) : path);

function send(method: string, path: Value, w: Wires, base = UNKNOWN): void {
  const { pattern } = templateOf(path);
  if (pattern.startsWith('/')) w.request({ method, url: under(base, withoutParameters(pattern)) });
}

/** A generated client brings its own runtime, so it is known by its shape and not by an import. */
export const generatedClients: Framework = {
  id: 'openapi-clients',
  families: FAMILIES,
  aliases: { 'openapi-fetch.client': 'openapi-fetch{,.Client}()' },
  calls: {
    [`openapi-fetch.client.${HTTP_METHODS.toUpperCase()}`]: (call, w) =>
      send(call.method, call.arg(0), w, call.receiver.arg(0).get('baseUrl').pattern || UNKNOWN),
    // hey-api
    [`*.${HTTP_METHODS}`](call, w) {
      if (/\.gen\.[jt]s$/.test(w.file)) send(call.method, call.arg(0).get('url'), w);
    },
    '*.request'(call, w) {
      if (call.arg(0).kind !== 'map' && call.arg(1).kind !== 'map') return;
      // openapi-typescript-codegen
      if (call.arg(0).name === 'OpenAPI' || call.owner.owner.members.some(({ name }) => name === 'httpRequest'))
        return send(methodIn(call.arg(-1)), call.arg(-1).get('url'), w);
      // openapi-generator's typescript-fetch
      if (call.owner.owner.bases.some(({ name }) => name === 'BaseAPI'))
        send(methodIn(call.arg(0)), call.arg(0).get('path'), w);
    },
    // openapi-generator's typescript-axios
    URL(call, w) {
      if (call.arg(1).name !== 'DUMMY_BASE_URL') return;
      const results = call.owner.result.entries.map(([, operation]) => operation.result);
      const own = results.find((result) => result.get('url').arg(0).id === call.id);
      send(own ? methodIn(own.get('options')) : UNKNOWN, call.arg(0), w);
    },
  },
};
