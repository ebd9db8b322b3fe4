import { posix } from 'node:path';
import {
  ancestorsOf,
  PLUGIN_API_VERSION,
  type Language,
  type ModuleTarget,
  type Plugin,
  type Project,
} from '@crg/core';

/**
 * A sourced path often starts with a folder that is known only when the script runs. What follows that is looked for
 * around the script, and then as the end of one file's path.
 */
function resolveModule(specifier: string, from: string, project: Project): ModuleTarget | undefined {
  const tail = specifier.replace(/^.*(?:[)}`]|\$\w+)["']?\//s, '').replace(/["']/g, '');
  if (/^[/~]|[$`*]/.test(tail)) return undefined;
  // `load` in Bats adds the extension.
  const paths = [tail, `${tail}.bash`];
  const near = ancestorsOf(from)
    .flatMap((folder) => paths.map((path) => posix.join(folder, path)))
    .find((path) => project.has(path));
  if (near) return { file: near };
  const others = project.filesNamed(posix.basename(tail)).filter((path) => path.endsWith(`/${tail}`));
  return others.length === 1 ? { file: others[0] } : undefined;
}

const bash: Language = {
  id: 'bash',
  extensions: ['.sh', '.bash', '.bats'],
  createParser: (tools) =>
    tools.fromQueries({
      grammar: new URL('../grammars/tree-sitter-bash.wasm', import.meta.url),
      queries: [new URL('../grammars/bash.scm', import.meta.url)],
      word: /[\w:.@+-]+/,
      // A test of Bats reads as a command, and then a block.
      // The grammar knows only some arithmetic.
      repairs: [
        [/(?<=\$\(\()(?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*(?=\)\))/g, (sum) => '0'.padEnd(sum.length)],
        [/(?<=\$\{\w+:)(?![-=?+])(?:[^{}\n]|\{[^{}\n]*\})+(?=\})/g, (offset) => '0'.repeat(offset.length)],
      ],
      prepare: (text) =>
        text.replace(/^([ \t]*@test[ \t]+(?:"(?:\\.|[^"\\\n])*"|'[^'\n]*'|[^{\n]*?)[ \t]*)[ \t](?=\{\s)/gm, '$1;'),
    }),
  semantics: { separateMethods: true },
  isTestFile: (path) => /(^|\/)tests?\/|\.bats$|_test\.(ba)?sh$/.test(path),
  resolveModule,
};

const plugin: Plugin = { name: '@crg/lang-bash', apiVersion: PLUGIN_API_VERSION, languages: [bash] };
export default plugin;
