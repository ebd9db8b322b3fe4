import { posix } from 'node:path';
import { CHANNELS, type Framework, type Value, type Wires } from '@crg/core';

const STUB = /_pb2(_grpc)?$/;

/** Stubs may be put under any package, so the longest end of the module's name that a schema has is taken. */
function useSchema(module: readonly string[], w: Wires, from?: Value): void {
  const parts = module.filter(Boolean).map((part) => part.replace(STUB, ''));
  // The compiler writes `_` for `-`.
  for (const name of new Set([parts.at(-1)!, parts.at(-1)!.replaceAll('_', '-')])) {
    const schemas = w.project.filesNamed(`${name}.proto`);
    const keys = parts.map((_, at) => [...parts.slice(at, -1), name].join('/'));
    w.use(
      CHANNELS.proto,
      keys.find((key) => schemas.some((schema) => `/${schema}`.endsWith(`/${key}.proto`))),
      from,
    );
  }
}

/** The modules that protoc writes, whether or not they are checked in. */
export const protobuf: Framework = {
  id: 'python-protobuf',
  families: ['python'],
  imports({ specifier, name = '' }, w) {
    const base = specifier.startsWith('.') ? posix.dirname(w.file).split('/') : [];
    const parts = [...base, ...specifier.split('.'), name];
    const at = parts.findIndex((part) => STUB.test(part));
    if (at >= 0) useSchema(parts.slice(0, at + 1), w);
  },
  modules: [
    [
      /_pb2(_grpc)?\.pyi?$/,
      (module, w) => {
        const parts = w.file.replace(/\.pyi?$/, '').split('/');
        for (const user of [undefined, ...module.members.filter(({ kind }) => kind === 'class')])
          useSchema(parts, w, user);
      },
    ],
  ],
};
