import type { Framework } from '@crg/core';
import { entriesIn, keysIn, parseJson, tableIn, valuesIn } from './formats.js';
import { lockfile, manifest, type Ecosystem } from './manifest.js';

/** A package's namespace is mostly its vendor and its name, or one of them. */
const COMPOSER: Ecosystem = {
  family: 'php',
  importsOf(name) {
    if (name === 'laravel/framework') return ['Illuminate.'];
    const [vendor, own] = name
      .replace(/(?<=\/)(laravel|php)-|-php$/g, '')
      .replace(/[-_]/g, '')
      .split('/');
    return [`${vendor}.${own}.`, `${vendor}.component.${own}.`, `${vendor}.bundle.${own}.`, `${own}.`, `${vendor}.`];
  },
};

export const composer: Framework = {
  id: 'composer',
  files: [
    manifest(COMPOSER, /(^|\/)composer\.json$/, async (text) => {
      const table = await parseJson(text);
      // A name without a vendor is PHP itself, or one of its extensions.
      return ['require', 'require-dev'].flatMap((section) =>
        entriesIn(table, section)
          .filter(([name]) => name.includes('/'))
          .map(([name, version]) => ({
            name,
            version: String(version),
            isDevelopment: section !== 'require' || undefined,
          })),
      );
    }),
  ],
  lockfiles: [
    lockfile(COMPOSER, /(^|\/)composer\.lock$/, async (text) => {
      const lock = await parseJson(text);
      return [...valuesIn(lock, 'packages'), ...valuesIn(lock, 'packages-dev')].map((entry) => ({
        name: String(tableIn(entry).name),
        version: String(tableIn(entry).version),
        dependencies: keysIn(entry, 'require'),
      }));
    }),
  ],
};
