import { posix } from 'node:path';
import { PLUGIN_API_VERSION, type Language, type Plugin } from '@crg/core';
import { forNames } from '@crg/tree-sitter';
import { isTestFile } from './testing.js';

const generic = (names: string, parameter: string): string =>
  forNames(names, (name) => `/** @template T @param ${parameter} $items @return T */ function ${name}($items) {}`);

const prelude = `<?php
/** @template T */
class _array {
  ${forNames('current offsetGet', (name) => `/** @return T */ function ${name}() {}`)}
}
${generic('array_pop array_shift current end reset', 'T[]')}
${generic('array_filter array_merge array_reverse array_slice array_values', 'T')}
`;

const php: Language = {
  id: 'php',
  extensions: ['.php'],
  createParser: async () => (await import('./parser.js')).createParser(),
  semantics: {
    builtinNames:
      '(array|ctype|mb|hash|json|password|random)_[a-z_]+ str_(contains|starts_with|ends_with) ' +
      'is_(countable|iterable) get_debug_type intdiv fdiv Stringable Attribute Throwable WeakMap ' +
      '(Type|Value|UnhandledMatch)Error JsonException',
    sharedStatics: true,
    duckTyped: true,
    restrictedTo: 'kin',
    callMethod: '__invoke',
  },
  library: { 'prelude.php': prelude },
  prelude: 'prelude.php',
  isConfig: (path) => posix.basename(path) === 'composer.json',
  isTestFile,
  resolveModule(specifier, from, project) {
    const file = [posix.join(from, '..', specifier), posix.normalize(specifier)].find((candidate) =>
      project.has(candidate),
    );
    return file ? { file } : undefined;
  },
  publicApi: {
    manifest: /^composer\.json$/,
    entries: ({ path }, { text }) =>
      /"name"\s*:\s*"[^"]+\//.test(text) && !/"type"\s*:\s*"project"/.test(text) ? { [path]: path } : {},
    namesArguments: true,
  },
};

const plugin: Plugin = { name: '@crg/lang-php', apiVersion: PLUGIN_API_VERSION, languages: [php] };
export default plugin;
