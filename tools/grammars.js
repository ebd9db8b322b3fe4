/**
 * The WebAssembly files that each workspace needs, by their paths under node_modules. The build copies each one to the
 * root's `grammars/` and to that workspace's, so `new URL('../grammars/NAME',
 * import.meta.url)` finds it from `dist/` and `src/` alike. The workspace's `queries/` go with them.
 */
export const GRAMMARS = {
  // The sample language of `crg plugins new`.
  'packages/cli': ['@tree-sitter-grammars/tree-sitter-lua/tree-sitter-lua.wasm'],
  'packages/tree-sitter': ['web-tree-sitter/web-tree-sitter.wasm'],
  'plugins/lang-bash': ['tree-sitter-bash/tree-sitter-bash.wasm'],
  'plugins/lang-c': [
    'tree-sitter-c/tree-sitter-c.wasm',
    'tree-sitter-cpp/tree-sitter-cpp.wasm',
    'tree-sitter-objc/tree-sitter-objc.wasm',
  ],
  'plugins/lang-csharp': ['tree-sitter-c-sharp/tree-sitter-c_sharp.wasm'],
  'plugins/lang-dart': ['tree-sitter-dart-orchard/tree-sitter-dart_orchard.wasm'],
  'plugins/lang-elixir': ['tree-sitter-elixir/tree-sitter-elixir.wasm'],
  'plugins/lang-go': ['tree-sitter-go/tree-sitter-go.wasm'],
  'plugins/lang-java': ['tree-sitter-java/tree-sitter-java.wasm'],
  'plugins/lang-kotlin': ['@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm'],
  'plugins/lang-lua': ['@tree-sitter-grammars/tree-sitter-lua/tree-sitter-lua.wasm'],
  'plugins/lang-php': ['tree-sitter-php/tree-sitter-php.wasm'],
  'plugins/lang-python': ['tree-sitter-python/tree-sitter-python.wasm'],
  'plugins/lang-r': ['@davisvaughan/tree-sitter-r/tree-sitter-r.wasm'],
  'plugins/lang-ruby': ['tree-sitter-ruby/tree-sitter-ruby.wasm'],
  'plugins/lang-rust': ['tree-sitter-rust/tree-sitter-rust.wasm'],
  'plugins/lang-scala': ['tree-sitter-scala/tree-sitter-scala.wasm'],
  'plugins/lang-solidity': ['tree-sitter-solidity/tree-sitter-solidity.wasm'],
  'plugins/lang-terraform': ['@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-terraform.wasm'],
  'plugins/lang-zig': ['@tree-sitter-grammars/tree-sitter-zig/tree-sitter-zig.wasm'],
};
