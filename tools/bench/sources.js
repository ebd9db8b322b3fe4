import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { ROOT } from '../workspaces.js';

/**
 * Loads a module that exports what the library does not. Its bundle lies in dist/ for a moment, from where it finds the
 * grammars.
 */
export async function loadFromSources(contents) {
  const outfile = path.join(ROOT, `dist/sources-${process.pid}.js`);
  await build({
    stdin: { contents, resolveDir: ROOT },
    tsconfig: path.join(ROOT, 'tsconfig.base.json'),
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    outfile,
  });
  return import(pathToFileURL(outfile)).finally(() => fs.rmSync(outfile));
}
