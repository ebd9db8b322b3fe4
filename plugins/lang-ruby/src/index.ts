import { posix } from 'node:path';
import {
  ancestorsOf,
  PLUGIN_API_VERSION,
  type Language,
  type ModuleTarget,
  type Plugin,
  type Project,
} from '@crg/core';
import { BUILTIN_NAMES, EXTENDED } from './names.js';
import { isTestFile } from './testing.js';

/**
 * `require` searches the `lib`, `test` and `spec` folders around a file, and then the `lib` of any gem in the
 * repository.
 */
function resolveModule(specifier: string, from: string, project: Project): ModuleTarget | undefined {
  const path = specifier.endsWith('.rb') ? specifier : `${specifier}.rb`;
  if (path.startsWith('./'))
    return project.has(posix.join(from, '..', path)) ? { file: posix.join(from, '..', path) } : undefined;
  const nearby = ancestorsOf(from).flatMap((folder) =>
    ['lib', 'test', 'spec'].map((root) => posix.join(folder, root, path)),
  );
  const file =
    nearby.find((candidate) => project.has(candidate)) ??
    project.filesNamed(posix.basename(path)).find((other) => other.endsWith(`/lib/${path}`));
  return file ? { file } : undefined;
}

/** Projects add their test helpers by opening these again. */
const testFrameworks = `
module Minitest
  module Assertions; end
  class Test; include Assertions; end
  class Spec; include Assertions; end
end
module RSpec
  module Core
    class ExampleGroup; end
  end
end
module ActiveSupport
  class TestCase; include Minitest::Assertions; end
end
`;

const ruby: Language = {
  id: 'ruby',
  extensions: ['.rb', '.rake'],
  createParser: async () => (await import('./parser.js')).createParser(),
  semantics: {
    builtinNames: BUILTIN_NAMES,
    restrictedTo: 'kin',
    keywordsMakeHash: true,
    reopensTypes: true,
    commonMethods: /^(to_s|inspect|hash|freeze|dup|clone|tap|new|(eql|equal|frozen|nil|is_a|kind_of|respond_to)\?)$/,
    implicitThis: true,
    implicitImports: true,
    duckTyped: true,
    separateTypes: true,
    delegateField: EXTENDED,
  },
  library: { 'frameworks.rb': testFrameworks },
  isConfig: (path) => posix.basename(path) === 'Gemfile',
  isTestFile,
  resolveModule,
  publicApi: {
    manifest: /\.gemspec$/,
    entries: ({ path }, manifest) => (path.startsWith(posix.join(manifest.path, '../lib/')) ? { [path]: path } : {}),
  },
};

const plugin: Plugin = { name: '@crg/lang-ruby', apiVersion: PLUGIN_API_VERSION, languages: [ruby] };
export default plugin;
