import { PLUGIN_API_VERSION, type Language, type Plugin } from '@crg/core';
import { library } from './library.js';

const csharp: Language = {
  id: 'csharp',
  extensions: ['.cs'],
  createParser: async () => (await import('./parser.js')).createParser(),
  semantics: {
    implicitThis: true,
    separateTypes: true,
    overloads: true,
    sharedStatics: true,
    ownConstructors: true,
    rootType: 'Object',
  },
  library,
  prelude: 'System.cs',
  isTestFile: (path) => /(^|\/)([Tt]ests?|[^/]*\.\w*(Tests?|Specs))\/|[a-z]Tests\.cs$/.test(path),
  publicApi: {
    manifest: /\.csproj$/,
    entries: ({ path }, { text }) =>
      /<IsPackable>\s*false|<OutputType>\s*(Win)?Exe|Sdk\.(Web|Worker|BlazorWebAssembly)/i.test(text) &&
      !/<IsPackable>\s*true/i.test(text)
        ? {}
        : { [path]: path },
    namesArguments: true,
  },
};

const plugin: Plugin = { name: '@crg/lang-csharp', apiVersion: PLUGIN_API_VERSION, languages: [csharp] };
export default plugin;
