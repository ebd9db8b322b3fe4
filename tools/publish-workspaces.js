// Publishes each workspace as a package of its own. Arguments go to `npm publish`: --registry URL, --dry-run, --tag
// NAME.
// @crg/cli is the whole bundled product. The others are unbundled, and depend on whatever their code imports.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { isBuiltin } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { build } from 'esbuild';
import { WORKSPACE_IMPORT, emitDeclarations, writeFile } from './declarations.js';
import { packageOf } from './imports.js';
import { ROOT, buildId, readJson, workspaceDirs } from './workspaces.js';

const CLI = 'packages/cli';
const root = readJson('package.json');
const { paths } = readJson('tsconfig.base.json').compilerOptions;
const stage = fs.mkdtempSync(path.join(os.tmpdir(), 'crg-publish-'));

const writeManifest = (dir, manifest) =>
  writeFile(path.join(stage, dir, 'package.json'), JSON.stringify(manifest, null, 2));

function copy(from, to) {
  if (fs.existsSync(path.join(ROOT, from))) fs.cpSync(path.join(ROOT, from), path.join(stage, to), { recursive: true });
}

/** A library that the product bundles is pinned to the version that it was tested with. */
const versionOf = (name) =>
  name.startsWith('@crg/')
    ? root.version
    : (root.dependencies[name] ?? readJson(`node_modules/${name}/package.json`).version);

function stageProduct() {
  const { scripts: _s, workspaces: _w, devDependencies: _d, bundleDependencies: _b, ...manifest } = root;
  for (const entry of [...root.files, 'README.md']) copy(entry, `${CLI}/${entry}`);
  writeManifest(CLI, { ...manifest, name: readJson(`${CLI}/package.json`).name });
}

async function stageLibrary(dir, typeImports) {
  const { nx: _nx, ...manifest } = readJson(`${dir}/package.json`);
  const entries = Object.entries(paths)
    .filter(([name]) => packageOf(name) === manifest.name)
    .map(([name, [file]]) => ({
      subpath: `.${name.slice(manifest.name.length)}`,
      file,
      base: path.basename(file, '.ts'),
    }));
  const worker = `./${dir}/src/parse-worker.ts`;
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: [...entries.map(({ file }) => file), ...(fs.existsSync(path.join(ROOT, worker)) ? [worker] : [])],
    outdir: path.join(stage, dir, 'dist'),
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    packages: 'external',
    tsconfigRaw: '{}',
    define: { CRG_BUILD_ID: JSON.stringify(buildId()) },
    metafile: true,
  });
  const imported = Object.values(metafile.outputs)
    .flatMap(({ imports }) => imports)
    .filter(({ external }) => external);
  const names = [...imported.map((entry) => entry.path), ...typeImports]
    .filter((name) => !isBuiltin(name))
    .map(packageOf)
    .sort();
  copy(`${dir}/grammars`, `${dir}/grammars`);
  copy(`${dir}/assets`, `${dir}/assets`);
  writeManifest(dir, {
    ...manifest,
    version: root.version,
    engines: root.engines,
    exports: Object.fromEntries(
      entries.map(({ subpath, base }) => [subpath, { types: `./src/${base}.d.ts`, default: `./dist/${base}.js` }]),
    ),
    dependencies: Object.fromEntries(names.map((name) => [name, versionOf(name)])),
  });
}

try {
  const declarations = [];
  emitDeclarations(stage, (file, text) => declarations.push({ file: path.resolve(file), text }));
  stageProduct();
  for (const dir of workspaceDirs().filter((other) => other !== CLI)) {
    const own = declarations.filter(({ file }) => file.startsWith(path.join(stage, dir, 'src') + path.sep));
    for (const { file, text } of own) writeFile(file, text);
    await stageLibrary(
      dir,
      own.flatMap(({ text }) => text.match(WORKSPACE_IMPORT) ?? []),
    );
  }
  for (const dir of workspaceDirs()) copy('LICENSE', `${dir}/LICENSE`);
  writeManifest('.', { private: true, workspaces: root.workspaces });
  const publish = [process.env.npm_execpath, 'publish', '--workspaces', '--access=public', ...process.argv.slice(2)];
  execFileSync(process.execPath, publish, { cwd: stage, stdio: 'inherit' });
} finally {
  fs.rmSync(stage, { recursive: true, force: true });
}
