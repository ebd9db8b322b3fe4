// Bundles the workspaces into dist/, and copies the grammars beside it.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { GRAMMARS } from './grammars.js';
import { noticesFor } from './notices.js';
import { buildScripts, compileScripts } from './scripts.js';
import { typescriptParserOnly } from './typescript-parser.js';
import { writeVocabulary } from './vocabulary.js';
import { ROOT, buildId, publicEntries, queriesOf, readJson, sourcesOf, workspaceDirs } from './workspaces.js';

const ENTRIES = {
  'oclif-commands': 'packages/cli/src/oclif-commands.ts',
  ...Object.fromEntries(publicEntries().map(({ bundle, file }) => [bundle, file])),
};

function copyGrammars() {
  for (const [workspace, files] of Object.entries(GRAMMARS)) {
    for (const dir of [path.join(ROOT, 'grammars'), path.join(ROOT, workspace, 'grammars')]) {
      fs.mkdirSync(dir, { recursive: true });
      for (const file of [...files.map((wasm) => path.join(ROOT, 'node_modules', wasm)), ...queriesOf(workspace)])
        fs.copyFileSync(file, path.join(dir, path.basename(file)));
    }
  }
}

/** Flow's parser, found like a grammar. */
async function buildFlowReader() {
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ['flow-remove-types'],
    outfile: 'grammars/flow.cjs',
    bundle: true,
    minify: true,
    platform: 'node',
    metafile: true,
  });
  fs.cpSync(path.join(ROOT, 'grammars/flow.cjs'), path.join(ROOT, 'plugins/lang-typescript/grammars/flow.cjs'));
  return Object.keys(metafile.inputs);
}

/** The HTML report's script and style, found like the grammars: in `../assets` from `dist/` and `src/` alike. */
async function buildReportPage() {
  const entryPoints = ['packages/reports/src/page/browser/page.ts', 'packages/reports/src/page/browser/page.css'];
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints,
    outdir: 'assets',
    bundle: true,
    minify: true,
    metafile: true,
  });
  fs.cpSync(path.join(ROOT, 'assets'), path.join(ROOT, 'packages/reports/assets'), { recursive: true });
  return Object.keys(metafile.inputs);
}

copyGrammars();
writeVocabulary(path.join(ROOT, 'assets/o200k_base.bin'));
const flowInputs = await buildFlowReader();
const pageInputs = await buildReportPage();
fs.rmSync(path.join(ROOT, 'dist'), { recursive: true, force: true });
const shared = {
  absWorkingDir: ROOT,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  tsconfig: 'tsconfig.base.json',
  mainFields: ['module', 'main'],
  external: Object.keys(readJson('package.json').dependencies),
  minify: !process.argv.includes('--readable'),
  plugins: [typescriptParserOnly(workspaceDirs().flatMap(sourcesOf))],
  define: { CRG_BUILD_ID: JSON.stringify(buildId()) },
  logLevel: 'warning',
  metafile: true,
};
// Every file sits directly in dist/, so a URL relative to `import.meta.url` means the same in all of them.
const results = [
  await build({
    ...shared,
    entryPoints: ENTRIES,
    outdir: 'dist',
    splitting: true,
    format: 'esm',
    // What bundled CommonJS packages expect to find.
    banner: {
      js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
    },
    define: { ...shared.define, __filename: 'import.meta.filename', __dirname: 'import.meta.dirname' },
  }),
  ...(await buildScripts(shared)),
];
compileScripts();
const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const shipped = [
  ...inputs,
  ...flowInputs,
  ...pageInputs,
  ...Object.values(GRAMMARS)
    .flat()
    .map((file) => `node_modules/${file}`),
];
fs.writeFileSync(path.join(ROOT, 'dist/THIRD-PARTY-NOTICES.txt'), noticesFor(shipped));
