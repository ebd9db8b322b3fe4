import type { PublicApi } from '@crg/core';
import { asObject, folderOf, readJson } from './modules/files.js';
import { exportedAs } from './modules/packages.js';
import { findEntry, findInFolder } from './modules/resolve-module.js';

/** What a `*` in `exports` may stand for, if it leads to this file. */
function starsFor(path: string): string[] {
  const parts = path.replace(/(\.d)?\.\w+$/, '').split('/');
  const ends = parts.map((_, at) => parts.slice(at).join('/'));
  return ends.flatMap((end) => [end, `${end}.js`, end.replace(/\/index$/, '')]);
}

export const publicApi: PublicApi = {
  manifest: /^package\.json$/,
  entries(file, manifest, project) {
    const { name, private: isPrivate, exports, main, module, types, files } = readJson(manifest.path, project) ?? {};
    if (typeof name !== 'string' || isPrivate || !(exports ?? main ?? module ?? types ?? files)) return {};
    const folder = folderOf(manifest.path);
    const patterns = Object.keys(asObject(exports)).filter((key) => key.startsWith('.'));
    const subpaths = patterns.flatMap((key) =>
      key.includes('*') ? starsFor(file.path).map((star) => key.replace('*', () => star)) : key,
    );
    return Object.fromEntries(
      ['.', ...subpaths].flatMap((subpath) => {
        const entry = project.cached(`entry ${folder}\0${subpath}`, () => {
          const targets = exportedAs(subpath, folder, project);
          return targets ? findEntry(folder, targets, project) : findInFolder(folder, project);
        });
        return entry ? [[name + subpath.slice(1), entry]] : [];
      }),
    );
  },
};
