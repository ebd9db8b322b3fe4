import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

export const ROOT = path.dirname(import.meta.dirname);

export const readJson = (file) => JSON.parse(fs.readFileSync(path.resolve(ROOT, file), 'utf8'));

/** Each workspace's folder, relative to the root. */
export const workspaceDirs = () =>
  ['packages', 'plugins']
    .flatMap((group) =>
      fs
        .readdirSync(path.join(ROOT, group))
        .sort()
        .map((name) => `${group}/${name}`),
    )
    .filter((dir) => fs.existsSync(path.join(ROOT, dir, 'package.json')));

/** The absolute paths of a workspace's source files, without those that run in a browser. */
export function sourcesOf(dir) {
  const src = path.join(ROOT, dir, 'src');
  if (!fs.existsSync(src)) return [];
  return fs
    .readdirSync(src, { recursive: true })
    .filter((file) => file.endsWith('.ts') && !file.split(path.sep).includes('browser'))
    .sort()
    .map((file) => path.join(src, file));
}

/** The absolute paths of a workspace's tree-sitter queries. */
export function queriesOf(dir) {
  const folder = path.join(ROOT, dir, 'queries');
  return fs.existsSync(folder) ? fs.readdirSync(folder).map((file) => path.join(folder, file)) : [];
}

/** Changes with the code, so that no build reads an index that another one wrote. */
export function buildId() {
  const hash = createHash('sha1');
  for (const file of [
    path.join(ROOT, 'package-lock.json'),
    ...workspaceDirs().flatMap((dir) => [...sourcesOf(dir), ...queriesOf(dir)]),
  ])
    hash.update(fs.readFileSync(file));
  return hash.digest('hex');
}

/** What users import: each entry's specifier, its bundle's name in dist/, and its source file. */
export const publicEntries = () =>
  Object.entries(readJson('package.json').exports)
    .filter(([, target]) => target.types)
    .map(([subpath, target]) => ({
      specifier: path.posix.join('crg', subpath),
      bundle: path.basename(target.default, '.js'),
      file: target.types.replace('./dist/types/', '').replace('.d.ts', '.ts'),
    }));
