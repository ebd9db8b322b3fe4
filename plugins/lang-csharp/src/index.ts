import { PLUGIN_API_VERSION, type Language, type Plugin } from '@crg/core';
import { library } from './library.js';
import { impliedPackages, isProjectFile } from './project-usings.js';

const csharp: Language = {
  id: 'csharp',
  extensions: ['.cs'],
  reservedWords:
    'abstract as base bool break byte case catch char checked class const continue decimal default delegate do ' +
    'double else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface' +
    ' internal is lock long namespace new null object operator out override params private protected public ' +
    'readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try ' +
    'typeof uint ulong unchecked unsafe ushort using virtual void volatile while',
  createParser: async () => (await import('./parser.js')).createParser(),
  semantics: {
    commonMethods: /^(Deconstruct|MemberwiseClone)$/,
    implicitThis: true,
    separateTypes: true,
    overloads: true,
    sharedStatics: true,
    ownConstructors: true,
    rootType: 'Object',
  },
  library,
  prelude: 'System.cs',
  isConfig: isProjectFile,
  impliedPackages,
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
