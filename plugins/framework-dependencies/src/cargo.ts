import type { Framework } from '@crg/core';
import { entriesIn, parseToml, tableIn, textsIn, valuesIn, versionIn } from './formats.js';
import { lockfile, manifest, type Declared, type Ecosystem } from './manifest.js';

/** A crate is named at the start of a path, or by the specifier `extern name`. */
const CARGO: Ecosystem = {
  family: 'rust',
  importsOf: (name) => [`${name}.`, `extern ${name}`].map((one) => one.replaceAll('-', '_')),
};

/** A crate of the repository is no Package, and the workspace declares those that a member inherits. */
const declaredIn = (table: unknown): Declared[] =>
  ['dependencies', 'build-dependencies', 'dev-dependencies'].flatMap((section) =>
    entriesIn(table, section)
      .filter(([, spec]) => !tableIn(spec).workspace && !tableIn(spec).path)
      .map(([name, spec]) => ({
        name,
        version: versionIn(spec),
        isDevelopment: section === 'dev-dependencies' || undefined,
      })),
  );

export const cargo: Framework = {
  id: 'cargo',
  files: [
    manifest(CARGO, /(^|\/)Cargo\.toml$/, async (text) => {
      const table = await parseToml(text);
      return [table, table.workspace, ...valuesIn(table, 'target')].flatMap(declaredIn);
    }),
  ],
  lockfiles: [
    lockfile(CARGO, /(^|\/)Cargo\.lock$/, async (text) =>
      valuesIn(await parseToml(text), 'package').map((entry) => ({
        name: String(tableIn(entry).name),
        version: String(tableIn(entry).version),
        dependencies: textsIn(entry, 'dependencies').map((one) => one.split(' ')[0]),
      })),
    ),
  ],
};
