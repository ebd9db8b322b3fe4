import { createRequire } from 'node:module';
import path from 'node:path';
import { CrgError } from '@crg/core';
import Database from 'better-sqlite3';

/** npm 12 skips the script that makes the binding, and one that was made for another Node.js does not load. */
const lacksBinding = ({ code, message }: NodeJS.ErrnoException): boolean =>
  code === 'ERR_DLOPEN_FAILED' || /^Could not locate the bindings file|compiled against a different/.test(message);

export function openDatabase(file: string, options: Database.Options): Database.Database {
  try {
    return new Database(file, options);
  } catch (error) {
    if (!lacksBinding(error as Error)) throw error;
    // Unlike `npm rebuild`, this is the same under every npm, for a global install and a project's.
    const folder = path.dirname(createRequire(import.meta.url).resolve('better-sqlite3/package.json'));
    throw new CrgError(`SQLite is not built for this Node.js, so run: npm run install --prefix "${folder}"`);
  }
}
