import { posix } from 'node:path';
import {
  ancestorsOf,
  PLUGIN_API_VERSION,
  type Language,
  type ModuleTarget,
  type Plugin,
  type Project,
} from '@crg/core';

/** What testthat's files import without saying so: the package, and the helpers beside them. */
const IMPLIED: Record<string, ((path: string) => string) | undefined> = {
  '<package>': (path) => path.replace(/(^|\/)tests\/.*/, '$1R'),
  '<helpers>': posix.dirname,
};

/** The files of a package's `R` folder share their names, and so do testthat's helpers. */
const packageOf = (path: string): string | undefined =>
  /(^|\/)R\/[^/]*$|(^|\/)testthat\/(helper|setup)[^/]*$/.test(path) ? posix.dirname(path) : undefined;

/** A specifier is a sourced path, or the name of a package. */
function resolveModule(specifier: string, from: string, project: Project): ModuleTarget | undefined {
  const implied = IMPLIED[specifier.startsWith('<') ? specifier : ''];
  if (implied) return { package: /(^|\/)tests\//.test(from) ? implied(from) : '' };
  if (/\.r$/i.test(specifier)) {
    const file = ancestorsOf(from)
      .map((folder) => posix.join(folder, specifier))
      .find((path) => project.has(path));
    return file ? { file } : undefined;
  }
  const manifest = project
    .filesNamed('DESCRIPTION')
    .find((path) => /^Package:\s*(\S+)/m.exec(project.read(path) ?? '')?.[1] === specifier);
  return manifest ? { package: posix.join(manifest, '../R') } : undefined;
}

const r: Language = {
  id: 'r',
  extensions: ['.r'],
  createParser: (tools) =>
    tools.fromQueries({
      grammar: new URL('../grammars/tree-sitter-r.wasm', import.meta.url),
      queries: [new URL('../grammars/r.scm', import.meta.url)],
      selfName: 'self',
      superName: 'super',
      word: /[\p{L}\p{N}_.]+|%[^%]*%|`[^`]+`/u,
      packageOf,
    }),
  semantics: { separateMethods: true, duckTyped: true },
  isConfig: (path) => posix.basename(path) === 'DESCRIPTION',
  isTestFile: (path) => /(^|\/)(tests|tinytest)\//.test(path),
  resolveModule,
};

const plugin: Plugin = { name: '@crg/lang-r', apiVersion: PLUGIN_API_VERSION, languages: [r] };
export default plugin;
