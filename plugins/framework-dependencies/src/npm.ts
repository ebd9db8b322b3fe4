import type { Framework, LockedPackage } from '@crg/core';
import { entriesIn, keysIn, parseJson, parseYaml, tableIn, valuesIn } from './formats.js';
import { lockfile, manifest, type Declared, type Ecosystem } from './manifest.js';

const NPM: Ecosystem = { family: 'typescript', importsOf: (name) => [`${name}/`] };
const SECTIONS = ['dependencies', 'optionalDependencies', 'devDependencies', 'peerDependencies'];
/** These lie in the repository, or have their version in the workspace's catalog. */
const NOT_FROM_HERE = /^(workspace|link|portal|catalog):/;

const declaredIn = (table: unknown, section: string): Declared[] =>
  entriesIn(table, section)
    .map(([name, version]) => ({
      name,
      version: String(version),
      isDevelopment: section === 'devDependencies' || undefined,
    }))
    .filter(({ version }) => !NOT_FROM_HERE.test(version));

const pulledIn = (entry: unknown): string[] =>
  ['dependencies', 'optionalDependencies', 'requires'].flatMap((key) => keysIn(entry, key));

/** `@scope/name@1.2.3(peer@2)`, and pnpm's older `/name/1.2.3_peer`. */
function splitKey(key: string): [name: string, version: string] {
  const [, name = key, version = ''] = /^\/?((?:@[^/]+\/)?[^/@]+)[@/]([^(_]*)/.exec(key) ?? [];
  return [name, version];
}

const nested = (table: unknown): LockedPackage[] =>
  entriesIn(table, 'dependencies').flatMap(([name, entry]) => [
    { name, version: String(tableIn(entry).version), dependencies: keysIn(entry, 'requires') },
    ...nested(entry),
  ]);

async function npmLock(text: string): Promise<LockedPackage[]> {
  const lock = await parseJson(text);
  if (!lock.packages) return nested(lock);
  return entriesIn(lock, 'packages')
    .filter(([path, entry]) => path.includes('node_modules/') && !tableIn(entry).link)
    .map(([path, entry]) => ({
      name: path.replace(/.*node_modules\//, ''),
      version: String(tableIn(entry).version),
      dependencies: pulledIn(entry),
    }));
}

async function pnpmLock(text: string): Promise<LockedPackage[]> {
  return (await parseYaml(text))
    .flatMap((lock) => entriesIn(lock, lock.snapshots ? 'snapshots' : 'packages'))
    .map(([key, entry]) => ({ name: splitKey(key)[0], version: splitKey(key)[1], dependencies: pulledIn(entry) }));
}

async function yarnLock(text: string): Promise<LockedPackage[]> {
  // Yarn 1 writes YAML, but for the colon between a key and its value and the quotes around a list of keys.
  const yaml = text.includes('\n__metadata:')
    ? text
    : text
        .replace(/^(\S.*):$/gm, (_, keys: string) => `${JSON.stringify(keys.replaceAll('"', ''))}:`)
        .replace(/^( +\S*[^\s:]) (?=\S)/gm, '$1: ');
  return entriesIn((await parseYaml(yaml))[0])
    .filter(([key]) => key !== '__metadata')
    .map(([key, entry]) => ({
      name: splitKey(key)[0],
      version: String(tableIn(entry).version),
      dependencies: pulledIn(entry),
    }));
}

const bunLock = async (text: string): Promise<LockedPackage[]> =>
  valuesIn(await parseJson(text), 'packages').map((entry) => {
    const [key, ...details] = valuesIn(entry);
    const [name, version] = splitKey(String(key));
    return { name, version, dependencies: details.flatMap(pulledIn) };
  });

export const npm: Framework = {
  id: 'npm',
  files: [
    manifest(NPM, /(^|\/)package\.json$/, async (text) => {
      const table = await parseJson(text);
      return SECTIONS.flatMap((section) => declaredIn(table, section));
    }),
    manifest(NPM, /(^|\/)pnpm-workspace\.yaml$/, async (text) => {
      const [table] = await parseYaml(text);
      return [
        ...declaredIn(table, 'catalog'),
        ...keysIn(table, 'catalogs').flatMap((name) => declaredIn(table.catalogs, name)),
      ];
    }),
  ],
  lockfiles: [
    lockfile(NPM, /(^|\/)(package-lock|npm-shrinkwrap)\.json$/, npmLock),
    lockfile(NPM, /(^|\/)pnpm-lock\.yaml$/, pnpmLock),
    lockfile(NPM, /(^|\/)yarn\.lock$/, yarnLock),
    lockfile(NPM, /(^|\/)bun\.lock$/, bunLock),
  ],
};
