import type { Framework } from '@crg/core';
import { lockfile, manifest, type Declared, type Ecosystem } from './manifest.js';

const GO: Ecosystem = { family: 'go', importsOf: (name) => [`${name}/`] };

/** The words of each line of a directive, whether it stands alone or in a block. */
const directives = (text: string, name: string): string[][] =>
  [...text.replace(/\/\/.*/g, '').matchAll(new RegExp(`^${name}\\s*(?:\\(([^)]*)\\)|(.+))`, 'gm'))]
    .flatMap(([, block, line]) => (block ?? line).split('\n'))
    .map((line) => line.replaceAll('"', '').trim().split(/\s+/))
    .filter((words) => words.length > 1);

function goMod(text: string): Declared[] {
  const replaced = new Map(
    directives(text, 'replace').map((words) => [words[0], words.slice(words.indexOf('=>') + 1).join(' ')]),
  );
  return directives(text, 'require').map(([name, version]) => ({ name, version: replaced.get(name) ?? version }));
}

export const go: Framework = {
  id: 'go-modules',
  files: [manifest(GO, /(^|\/)go\.mod$/, goMod)],
  // It holds checksums, and go.mod the versions that are used.
  lockfiles: [lockfile(GO, /(^|\/)go\.sum$/, () => [])],
};
