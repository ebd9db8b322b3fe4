import { PLUGIN_API_VERSION, type Language, type Plugin } from '@crg/core';

const elixir: Language = {
  id: 'elixir',
  extensions: ['.ex', '.exs'],
  createParser: (tools) =>
    tools.fromQueries({
      grammar: new URL('../grammars/tree-sitter-elixir.wasm', import.meta.url),
      queries: [new URL('../grammars/elixir.scm', import.meta.url)],
      selfName: '__MODULE__',
      word: /[\p{L}_][\p{L}\p{N}_]*[?!]?/u,
    }),
  semantics: { namesakesOverload: true },
  isTestFile: (path) => /(^|\/)test\/|_test\.exs$/.test(path) && !/(^|\/)lib\/(.*\/)?test\/.*\.ex$/.test(path),
};

const plugin: Plugin = { name: '@crg/lang-elixir', apiVersion: PLUGIN_API_VERSION, languages: [elixir] };
export default plugin;
