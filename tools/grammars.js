/**
 * The WebAssembly files that each workspace needs, by their paths under node_modules. The build copies each one to the root's
 * `grammars/` and to that workspace's, so `new URL('../grammars/NAME', import.meta.url)` finds it from `dist/` and `src/` alike.
 */
export const GRAMMARS = {
  'packages/tree-sitter': ['web-tree-sitter/web-tree-sitter.wasm'],
};
