import { posix } from 'node:path';
import { PLUGIN_API_VERSION, type Language, type ModuleTarget, type Plugin, type Project } from '@crg/core';

const TEST_FILE = /\.tftest\.hcl$/;

/** A folder is a module. A test in its `tests` folder belongs to it. */
const packageOf = (path: string): string => {
  const folder = posix.dirname(path);
  return TEST_FILE.test(path) && posix.basename(folder) === 'tests' ? posix.dirname(folder) : folder;
};

/** Only a source that starts with `./` or `../` lies in the repository. */
function resolveModule(source: string, from: string, project: Project): ModuleTarget | undefined {
  if (!/^\.\.?\//.test(source)) return undefined;
  const folder = posix.join(packageOf(from), source, '.').replace(/\/$/, '');
  return project.hasPackage(folder) ? { package: folder } : { missing: true };
}

const terraform: Language = {
  id: 'terraform',
  extensions: ['.tf', '.tofu', '.hcl'],
  createParser: (tools) =>
    tools.fromQueries({
      grammar: new URL('../grammars/tree-sitter-terraform.wasm', import.meta.url),
      queries: [new URL('../grammars/terraform.scm', import.meta.url)],
      word: /[\p{L}\p{N}_.-]+/u,
      packageOf,
    }),
  isTestFile: (path) => TEST_FILE.test(path),
  resolveModule,
};

const plugin: Plugin = { name: '@crg/lang-terraform', apiVersion: PLUGIN_API_VERSION, languages: [terraform] };
export default plugin;
