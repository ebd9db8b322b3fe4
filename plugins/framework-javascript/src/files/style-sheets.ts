import { posix } from 'node:path';
import type { Framework, Wires } from '@crg/core';
import { beside, packageFolder } from '../project.js';

const INCLUDE =
  /@(?:import|use|forward)\s+(?:\([\w, ]+\)\s*)?((?:["'][^"'\n]+["']\s*,?\s*)+)|\bfrom\s+(["'][^"'\n]+["'])/g;
const URL = /\burl\(\s*["']?([^"'()\s?#]{1,300})[?#"')]/g;
const COMMENT = /\/\*[^]*?(?:\*\/|$)|(?<=^|\n)[ \t]*\/\/.*/g;

/** Sass and Less let the extension, a partial's underscore and `index` be left out. */
function candidatesFor(path: string): string[] {
  const partial = posix.join(posix.dirname(path), `_${posix.basename(path)}`);
  const stems = [path, partial, `${path}/_index`, `${path}/index`];
  return [path, partial, ...stems.flatMap((stem) => ['scss', 'sass', 'less', 'css'].map((end) => `${stem}.${end}`))];
}

function placesOf(written: string, w: Wires): string[] {
  if (/^(\w+:|\/\/)/.test(written)) return [];
  const home = packageFolder(w);
  if (written.startsWith('/')) return ['public', ''].map((folder) => posix.join(home, folder, written));
  if (written.startsWith('.')) return [beside(written, w)];
  // Bundlers add the package and its sources to the places that are searched.
  const inPackage = written.replace(/^(~?@\/|~\/?)/, '');
  return [beside(written, w), posix.join(home, 'src', inPackage), posix.join(home, inPackage)];
}

export const styleSheets: Framework = {
  id: 'style-sheets',
  files: [
    {
      matches: (path) => /(?<!\.min)\.(css|scss|sass|less)$/.test(path),
      wire(text: string, w) {
        const code = text.replace(COMMENT, (comment) => ' '.repeat(comment.length));
        for (const match of code.matchAll(INCLUDE)) {
          w.atOffset(match.index);
          for (const [, path] of (match[1] ?? match[2]).matchAll(/["']([^"']+)["']/g))
            w.depend(placesOf(path, w).flatMap(candidatesFor));
        }
        for (const match of code.matchAll(URL)) {
          w.atOffset(match.index);
          w.depend(placesOf(match[1], w));
        }
      },
    },
  ],
};
