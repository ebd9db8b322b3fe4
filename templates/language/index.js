// This plugin reads Lua. For another language, replace grammar.wasm and the queries.
// grammar.wasm is tree-sitter-lua, by Munif Tanjim, under the MIT licence.
const language = {
  id: 'lua',
  extensions: ['.lua'],
  createParser: (tools) =>
    tools.fromQueries({
      grammar: new URL('grammar.wasm', import.meta.url),
      queries: [new URL('symbols.scm', import.meta.url), new URL('uses.scm', import.meta.url)],
      selfName: 'self',
    }),
  isTestFile: (path) => /(^|\/)(spec|tests?)\/|_(spec|test)\.lua$/.test(path),
  resolveModule(specifier, _from, project) {
    const stem = specifier.replaceAll('.', '/');
    const file = ['', 'lua/', 'src/']
      .flatMap((root) => [`${root}${stem}.lua`, `${root}${stem}/init.lua`])
      .find(project.has);
    return file ? { file } : undefined;
  },
};

export default { name: 'PLUGIN_NAME', apiVersion: 1, languages: [language] };
