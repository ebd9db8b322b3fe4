// What the workspaces import, by their source and by their tests.
import fs from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import ts from 'typescript';
import { ROOT, readJson, workspaceDirs } from './workspaces.js';

export const packageOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];

const specifiersIn = (file) =>
  ts.preProcessFile(fs.readFileSync(file, 'utf8')).importedFiles.map(({ fileName }) => fileName);

/** The absolute paths of the TypeScript files in a folder, if it exists. */
function codeIn(...folder) {
  const top = path.join(ROOT, ...folder);
  const files = fs.existsSync(top) ? fs.readdirSync(top, { recursive: true }) : [];
  return files.filter((file) => file.endsWith('.ts') && !file.includes('fixtures')).map((file) => path.join(top, file));
}

/** The sorted names of the packages that a workspace's source imports. */
export function importedPackages(dir) {
  const specifiers = codeIn(dir, 'src').flatMap(specifiersIn);
  return [...new Set(specifiers.filter((name) => !name.startsWith('.') && !isBuiltin(name)).map(packageOf))].sort();
}

const RELATIVE_URL = /new URL\(\s*'(\.[^']*)',\s*import\.meta\.url/g;

/**
 * What a workspace's tests depend on: every workspace that they lead to, and the paths outside their own that they
 * import, or name in a `new URL`. Tests may combine any layers, so as declared dependencies these would have cycles.
 */
export function reachOfTests(dir) {
  const manifests = workspaceDirs().map((other) => ({ dir: other, ...readJson(`${other}/package.json`) }));
  const code = new Set(codeIn(dir, 'test'));
  const data = [];
  const reached = new Set();
  const reach = (isIt) => manifests.filter(isIt).forEach((manifest) => reached.add(manifest));
  const isIn = (file, ...folder) => file.startsWith(path.join(ROOT, ...folder, path.sep));
  for (const file of code) {
    const beside = (relative) => path.resolve(path.dirname(file), relative);
    for (const specifier of specifiersIn(file)) {
      const target = beside(specifier).replace(/\.js$/, '.ts');
      const holdsTarget = (other) => isIn(target, other.dir, 'src');
      if (!specifier.startsWith('.')) reach(({ name }) => name === packageOf(specifier));
      else if (manifests.some(holdsTarget)) reach(holdsTarget);
      else if (fs.existsSync(target)) code.add(target);
    }
    for (const [, relative] of fs.readFileSync(file, 'utf8').matchAll(RELATIVE_URL)) data.push(beside(relative));
  }
  if (data.some((file) => isIn(file, 'dist') || isIn(file, 'packages/cli/bin'))) reach(() => true);
  for (const { dependencies = {} } of reached) reach(({ name }) => name in dependencies);
  const paths = [...new Set([...code, ...data])].filter((file) => !isIn(file, dir) && !isIn(file, 'dist'));
  return { workspaces: [...reached].map(({ name }) => name), paths };
}
