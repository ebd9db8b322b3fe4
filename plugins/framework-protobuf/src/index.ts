import { CHANNELS, PLUGIN_API_VERSION, type Framework, type Plugin, type Wires } from '@crg/core';

/** Comments and other strings are matched only so that an import inside them is passed over. */
const IMPORT = /\/\/.*|\/\*[^]*?(?:\*\/|$)|\bimport\s+(?:(?:public|weak)\s+)?["']([^"'\n]+)\.proto["']|"[^"\n]*"/g;

function wire(text: string, w: Wires): void {
  // The compiler is told where paths start, so any folder above the file may be that place.
  const parts = w.file.replace(/\.proto$/, '').split('/');
  parts.forEach((_, at) => w.provide(CHANNELS.proto, parts.slice(at).join('/')));
  for (const { index, 1: imported } of text.matchAll(IMPORT)) {
    if (!imported) continue;
    w.atOffset(index);
    w.use(CHANNELS.proto, imported);
  }
}

/** Each language's own plugin joins the code that is generated from a schema to `CHANNELS.proto`. */
const protobuf: Framework = { id: 'protobuf', files: [{ matches: (path) => path.endsWith('.proto'), wire }] };

const plugin: Plugin = { name: '@crg/framework-protobuf', apiVersion: PLUGIN_API_VERSION, frameworks: [protobuf] };
export default plugin;
