import { posix } from 'node:path';
import { PLUGIN_API_VERSION, type Language, type ModuleTarget, type Plugin, type Project } from '@crg/core';

/** The packages of the repository, from the name in each pubspec.yaml to its folder. */
const packagesIn = (project: Project): ReadonlyMap<string | undefined, string> =>
  project.cached(
    'dart packages',
    () =>
      new Map(
        project
          .filesNamed('pubspec.yaml')
          .map((path) => [/^name:\s*["']?(\w+)/m.exec(project.read(path) ?? '')?.[1], posix.dirname(path)]),
      ),
  );

function resolveModule(uri: string, from: string, project: Project): ModuleTarget {
  const [, name, path] = /^package:(\w+)\/(.*)/.exec(uri) ?? [];
  const folder = name && packagesIn(project).get(name);
  const file = folder ? posix.join(folder, 'lib', path) : posix.join(from, '..', uri);
  if (project.has(file)) return { file };
  // A name that two imports bring is an error, so one from outside cannot stand in for a lost one: it is an empty
  // package.
  const isOutside = (!folder && uri.includes(':')) || /\.\w+\.dart$/.test(uri);
  return isOutside ? { package: uri } : { missing: true };
}

const dart: Language = {
  id: 'dart',
  extensions: ['.dart'],
  createParser: (tools) =>
    tools.fromQueries({
      grammar: new URL('../grammars/tree-sitter-dart_orchard.wasm', import.meta.url),
      queries: [new URL('../grammars/dart.scm', import.meta.url)],
      selfName: 'this',
      superName: 'super',
      // The grammar cannot call a value that is asserted not to be null.
      repairs: [[/(?<=[\w)\]])!(?=\()/g, () => ' ']],
      typePrefix: /Future(?:Or)?</,
    }),
  semantics: {
    commonMethods: /^(toString|hashCode|runtimeType|noSuchMethod)$/,
    implicitThis: true,
    ownConstructors: true,
    callMethod: 'call',
  },
  isConfig: (path) => posix.basename(path) === 'pubspec.yaml',
  isStandardModule: (uri) => uri.startsWith('dart:'),
  isTestFile: (path) => /(^|\/)(integration_)?test\/|_test\.dart$/.test(path) && !/(^|\/)lib\//.test(path),
  resolveModule,
};

const plugin: Plugin = { name: '@crg/lang-dart', apiVersion: PLUGIN_API_VERSION, languages: [dart] };
export default plugin;
