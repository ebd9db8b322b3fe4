import { posix } from 'node:path';
import {
  nearestFolderWith,
  PLUGIN_API_VERSION,
  type Language,
  type ModuleTarget,
  type Plugin,
  type Project,
} from '@crg/core';

/** The root file of a module that a build.zig adds under this name. */
function namedModule(name: string, from: string, project: Project): string | undefined {
  const folder = nearestFolderWith(['build.zig'], from, project);
  const script = folder === undefined ? '' : (project.read(posix.join(folder, 'build.zig')) ?? '');
  const added = [...script.matchAll(/addModule\(\s*"([^"]+)"[^;]*?"([^"]+\.zig)"/g)].find((match) => match[1] === name);
  return added && posix.join(folder!, added[2]);
}

function resolveModule(specifier: string, from: string, project: Project): ModuleTarget | undefined {
  if (specifier === '@This') return { file: from };
  const file = specifier.endsWith('.zig') ? posix.join(from, '..', specifier) : namedModule(specifier, from, project);
  return file === undefined ? undefined : project.has(file) ? { file } : { missing: true };
}

const zig: Language = {
  id: 'zig',
  extensions: ['.zig'],
  createParser: (tools) =>
    tools.fromQueries({
      grammar: new URL('../grammars/tree-sitter-zig.wasm', import.meta.url),
      queries: [new URL('../grammars/zig.scm', import.meta.url)],
      selfName: '@This',
      // What Zig 0.15 changed: two keywords became names, and `asm` takes its clobbers as a struct.
      repairs: [
        [/\b(?:async|await)\b(?! +\w)/g, (word) => '_'.repeat(word.length)],
        [/(?<=\basm\b[^;]*:\s*)\.\{[^{}]*\}(?=\s*\))/g, (clobbers) => clobbers.replace(/./g, ' ')],
        // A container without a field.
        [/(?<=\b(?:struct|union|enum|opaque)(?:\([^()]*\))?) \{\}/g, () => '{a}'],
      ],
      typePrefix: /[\w.]*!|[?*]|const\s+|\[[^\]]*\]/,
    }),
  semantics: { implicitThis: true, sharedStatics: true, importsAreMembers: true, callConverts: true },
  isConfig: (path) => posix.basename(path) === 'build.zig',
  isStandardModule: (specifier) => ['std', 'builtin', 'root'].includes(specifier),
  isTestFile: (path) => /(^|\/)tests?\/|_test\.zig$/.test(path),
  resolveModule,
};

const plugin: Plugin = { name: '@crg/lang-zig', apiVersion: PLUGIN_API_VERSION, languages: [zig] };
export default plugin;
