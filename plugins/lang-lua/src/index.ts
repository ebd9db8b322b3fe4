import { posix } from 'node:path';
import {
  ancestorsOf,
  PLUGIN_API_VERSION,
  type Language,
  type ModuleTarget,
  type Plugin,
  type Project,
} from '@crg/core';

/** `require` searches the usual source folders around a file, and then the one file whose path ends as written. */
function resolveModule(specifier: string, from: string, project: Project): ModuleTarget | undefined {
  const stem = specifier.replaceAll('.', '/');
  const paths = [`${stem}.lua`, `${stem}/init.lua`];
  const roots = ancestorsOf(from).flatMap((folder) => ['lua', 'src', 'lib'].map((root) => posix.join(folder, root)));
  const near = ['', ...roots]
    .flatMap((root) => paths.map((path) => posix.join(root, path)))
    .find((path) => project.has(path));
  if (near) return { file: near };
  // A name of one word is more likely a library's.
  const others = stem.includes('/')
    ? paths.flatMap((path) => project.filesNamed(posix.basename(path)).filter((other) => other.endsWith(`/${path}`)))
    : [];
  return others.length === 1 ? { file: others[0] } : undefined;
}

const lua: Language = {
  id: 'lua',
  extensions: ['.lua'],
  createParser: (tools) =>
    tools.fromQueries({
      grammar: new URL('../grammars/tree-sitter-lua.wasm', import.meta.url),
      queries: [new URL('../grammars/lua.scm', import.meta.url)],
      selfName: 'self',
      packageOf: () => '',
      // Lua 5.5's declarations of globals.
      repairs: [
        [/^[ \t]*global(?= +function\b)/gm, (word) => ' '.repeat(word.length)],
        [/\bglobal(?= +\w)/g, () => 'local '],
      ],
    }),
  isTestFile: (path) => /(^|\/)(spec|tests?)\/|_(spec|test)\.lua$/.test(path),
  resolveModule,
};

const plugin: Plugin = { name: '@crg/lang-lua', apiVersion: PLUGIN_API_VERSION, languages: [lua] };
export default plugin;
