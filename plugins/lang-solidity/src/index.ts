import { posix } from 'node:path';
import {
  ancestorsOf,
  PLUGIN_API_VERSION,
  type Language,
  type ModuleTarget,
  type Plugin,
  type Project,
} from '@crg/core';

const CONFIGS = ['remappings.txt', 'foundry.toml'];
const REMAPPING = /(?:^|["'])([^\s="']+)=([^\s"']+)/gm;

/** Where an import may lead from one folder: through Foundry's remappings there, longest first, or as it is. */
function placesFrom(folder: string, specifier: string, project: Project): string[] {
  const remapped = CONFIGS.flatMap((name) => [...(project.read(posix.join(folder, name)) ?? '').matchAll(REMAPPING)])
    .filter(([, prefix]) => specifier.startsWith(prefix))
    .sort((a, b) => b[1].length - a[1].length)
    .map(([, prefix, target]) => target + specifier.slice(prefix.length));
  return [...remapped, specifier].map((path) => posix.join(folder, path));
}

function resolveModule(specifier: string, from: string, project: Project): ModuleTarget | undefined {
  const isRelative = specifier.startsWith('.');
  const places = isRelative
    ? [posix.join(from, '..', specifier)]
    : ancestorsOf(from).flatMap((folder) => placesFrom(folder, specifier, project));
  const file = places.find((path) => project.has(path));
  // A name that two imports bring is an error, so one from outside cannot stand in for a lost one: it is an empty
  // package.
  return file
    ? { file }
    : isRelative && !/(^|\/)(lib|node_modules)\//.test(specifier)
      ? { missing: true }
      : { package: specifier };
}

const solidity: Language = {
  id: 'solidity',
  extensions: ['.sol'],
  createParser: (tools) =>
    tools.fromQueries({
      grammar: new URL('../grammars/tree-sitter-solidity.wasm', import.meta.url),
      queries: [new URL('../grammars/solidity.scm', import.meta.url)],
      selfName: 'this',
      superName: 'super',
      // A mapping or an array stands for what it holds.
      typePrefix: /mapping\s*\([^=]*=>\s*/,
    }),
  semantics: {
    implicitThis: true,
    namesakesOverload: true,
    callConverts: true,
    convertsFreely: true,
    sharedStatics: true,
    importsAreMembers: true,
    delegateField: '[using]',
  },
  isConfig: (path) => CONFIGS.includes(posix.basename(path)),
  isTestFile: (path) => /(^|\/)tests?\/|\.t\.sol$/.test(path),
  resolveModule,
};

const plugin: Plugin = { name: '@crg/lang-solidity', apiVersion: PLUGIN_API_VERSION, languages: [solidity] };
export default plugin;
