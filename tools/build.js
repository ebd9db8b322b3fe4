// Bundles the workspaces into dist/, and copies the grammars beside it.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { GRAMMARS } from './grammars.js';
import { noticesFor } from './notices.js';
import { typescriptParserOnly } from './typescript-parser.js';
import { ROOT, buildId, readJson, sourcesOf, workspaceDirs } from './workspaces.js';

const ENTRIES = {
  cli: 'packages/cli/src/index.ts',
  'oclif-commands': 'packages/cli/src/oclif-commands.ts',
  index: 'packages/preset/src/index.ts',
  language: 'packages/preset/src/language.ts',
  plugins: 'packages/preset/src/plugins.ts',
  testkit: 'packages/preset/src/testkit.ts',
  'parse-worker': 'packages/preset/src/parse-worker.ts',
};

function copyGrammars() {
  for (const [workspace, files] of Object.entries(GRAMMARS)) {
    for (const dir of [path.join(ROOT, 'grammars'), path.join(ROOT, workspace, 'grammars')]) {
      fs.mkdirSync(dir, { recursive: true });
      for (const file of files) fs.copyFileSync(path.join(ROOT, 'node_modules', file), path.join(dir, path.basename(file)));
    }
  }
}

/** The HTML report's script and style, found like the grammars: in `../assets` from `dist/` and `src/` alike. */
async function buildReportPage() {
  const entryPoints = ['packages/review/page/page.ts', 'packages/review/page/page.css'];
  const { metafile } = await build({ absWorkingDir: ROOT, entryPoints, outdir: 'assets', bundle: true, minify: true, metafile: true });
  fs.cpSync(path.join(ROOT, 'assets'), path.join(ROOT, 'packages/review/assets'), { recursive: true });
  return Object.keys(metafile.inputs);
}

copyGrammars();
const pageInputs = await buildReportPage();
fs.rmSync(path.join(ROOT, 'dist'), { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: ROOT,
  entryPoints: ENTRIES,
  // Every chunk sits directly in dist/, so a URL relative to `import.meta.url` means the same in all of them.
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  tsconfig: 'tsconfig.base.json',
  mainFields: ['module', 'main'],
  external: Object.keys(readJson('package.json').dependencies),
  minify: !process.argv.includes('--readable'),
  // What bundled CommonJS packages expect to find.
  banner: { js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);" },
  define: { __filename: 'import.meta.filename', __dirname: 'import.meta.dirname', CRG_BUILD_ID: JSON.stringify(buildId()) },
  plugins: [typescriptParserOnly(workspaceDirs().flatMap(sourcesOf))],
  logLevel: 'warning',
  metafile: true,
});
const shipped = [...Object.keys(metafile.inputs), ...pageInputs, ...Object.values(GRAMMARS).flat().map((file) => `node_modules/${file}`)];
fs.writeFileSync(path.join(ROOT, 'dist/THIRD-PARTY-NOTICES.txt'), noticesFor(shipped));
