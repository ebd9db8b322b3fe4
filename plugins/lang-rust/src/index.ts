import { posix } from 'node:path';
import { PLUGIN_API_VERSION, type Language, type Plugin } from '@crg/core';
import { DEREF_TARGET, library } from './library.js';
import { MANIFEST, resolveModule, resolveSubmodule } from './modules.js';

const rust: Language = {
  id: 'rust',
  extensions: ['.rs'],
  reservedWords:
    'Self as async await break const continue crate dyn else enum extern false fn for if impl in let loop match mod' +
    ' move mut pub ref return self static struct super trait true type unsafe use where while',
  createParser: async () => (await import('./parser.js')).createParser(),
  semantics: {
    builtinNames: 'Try(From|Into) FromIterator (Into)?Future AsyncFn\\w* (size|align)_of(_val)? matches todo dbg',
    commonMethods: /^((try_)?into|to_string|to_owned|borrow(_mut)?|type_id)$/,
    overloads: true,
    sharedStatics: true,
    importsAreMembers: true,
    ownConstructors: true,
    implementsSingly: true,
    extendsOutsideTypes: true,
    rootType: 'Anything',
    delegateField: DEREF_TARGET,
  },
  library,
  prelude: 'std.rs',
  isConfig: (path) => posix.basename(path) === MANIFEST,
  isTestFile: (path) => /(^|\/)((tests|benches)\/|tests?\.rs$)|_tests?\.rs$/.test(path),
  resolveModule,
  publicApi: {
    manifest: /^Cargo\.toml$/,
    entries(_, { path, text }) {
      const root = /^\[lib\][^[]*^path\s*=\s*"(.+?)"/m.exec(text)?.[1] ?? 'src/lib.rs';
      return /^publish\s*=\s*(false|\[\s*\])/m.test(text) ? {} : { [path]: posix.join(path, '..', root) };
    },
    // The parser's own names, for what goes by position and for what a trait supplies.
    isPublic: ({ name }) => /^\.?[\p{L}_][\p{L}\w]*!?$/u.test(name),
  },
  resolveSubmodule,
};

const plugin: Plugin = { name: '@crg/lang-rust', apiVersion: PLUGIN_API_VERSION, languages: [rust] };
export default plugin;
