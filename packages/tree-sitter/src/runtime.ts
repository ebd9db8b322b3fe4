import { fileURLToPath } from 'node:url';

async function load(): Promise<void> {
  const { Parser } = await import('web-tree-sitter');
  await Parser.init({ locateFile: () => fileURLToPath(new URL('../grammars/web-tree-sitter.wasm', import.meta.url)) });
}

let runtime: Promise<void> | undefined;

/** Sets up web-tree-sitter, once. */
export const loadRuntime = (): Promise<void> => (runtime ??= load());
