// Declares what each workspace imports in its package.json, and its entry in tsconfig.base.json.
// With --check, fails if either is out of date. Versions are the root's, so a workspace asks for "*".
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { format, resolveConfig } from 'prettier';
import { importedPackages } from './imports.js';
import { ROOT, readJson, workspaceDirs } from './workspaces.js';

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

async function keep(file, wanted) {
  if (isDeepStrictEqual(readJson(file), wanted)) return;
  if (process.argv.includes('--check')) return fail(`${file} does not match the code. Run "npm run sync".`);
  const filepath = path.join(ROOT, file);
  const options = { ...(await resolveConfig(filepath)), filepath };
  fs.writeFileSync(filepath, await format(JSON.stringify(wanted, null, 2), options));
}

const root = readJson('package.json');
const tsconfig = readJson('tsconfig.base.json');
const manifests = new Map(workspaceDirs().map((dir) => [dir, readJson(`${dir}/package.json`)]));
const known = new Set([
  ...Object.keys({ ...root.dependencies, ...root.devDependencies }),
  ...[...manifests.values()].map(({ name }) => name),
]);

for (const [dir, manifest] of manifests) {
  const names = importedPackages(dir);
  for (const name of names) if (!known.has(name)) fail(`${dir} imports ${name}, which the root does not install.`);
  const { dependencies: _declared, ...rest } = manifest;
  const dependencies = Object.fromEntries(names.map((name) => [name, '*']));
  await keep(`${dir}/package.json`, names.length > 0 ? { ...rest, dependencies } : rest);
  tsconfig.compilerOptions.paths[manifest.name] ??= [`./${dir}/src/index.ts`];
}
await keep('tsconfig.base.json', tsconfig);
