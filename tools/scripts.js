// Bundles the command and the parse workers as scripts, which packages/cli/bin/script.js runs from compiled code.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './workspaces.js';

/** Each part is evaluated when it is asked for. */
const PARTS = `
  export const cli = () => import('./packages/cli/src/index.ts');
  export const parseWorker = () => import('./packages/preset/src/parse-worker.ts');`;
const PARSE_WORKER = `import { createRequire } from 'node:module';
await createRequire(import.meta.url)('../packages/cli/bin/script.js').loadScript('crg.script.js').parseWorker();
`;
/**
 * Libraries that many runs do without, by the name of each one's script. The token patterns are small, but not ASCII,
 * and one such character makes the whole command slower to load.
 */
const APART = { 'web-tree-sitter': 'web-tree-sitter', 'token-patterns': 'gpt-tokenizer/encodingParams/constants' };
const WRAPPER = {
  banner: {
    js: `(function(require,__filename,scriptUrl,importNatively){'use strict';
      const module={},__dirname=require('node:path').dirname(__filename);`,
  },
  footer: { js: 'return module.exports})' },
};

const librariesApart = {
  name: 'libraries-apart',
  setup(bundler) {
    bundler.onResolve({ filter: /\.script\.js$/ }, () => ({ external: true }));
    for (const [name, library] of Object.entries(APART))
      bundler.onResolve({ filter: new RegExp(`^${library}$`) }, () => ({ path: `${name}.script.js`, external: true }));
    // As a module of its own, its members are read directly and not through esbuild's wrapper.
    bundler.onResolve({ filter: /^typescript$/ }, ({ path: name }) => ({ path: name, namespace: 'apart' }));
    bundler.onLoad({ filter: /./, namespace: 'apart' }, () => ({
      contents: "export default require('typescript.script.js');",
    }));
  },
};

/** esbuild would spell `import('fs')` as a call of `require`, which web-tree-sitter has a variable for. */
const builtinsByName = {
  name: 'builtins-by-name',
  setup(bundler) {
    bundler.onResolve({ filter: /^[\w:/]+$/ }, ({ path: name, kind }) =>
      kind === 'dynamic-import' && isBuiltin(name) ? { path: name, namespace: 'builtin' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'builtin' }, ({ path: name }) => ({
      contents: `module.exports = require('${name}');`,
    }));
  },
};

/** Returns esbuild's results. `shared` holds the options that the modules are built with too. */
export async function buildScripts(shared) {
  const script = (name, contents, plugins) =>
    build({
      ...shared,
      ...WRAPPER,
      stdin: { contents, resolveDir: ROOT },
      outfile: `dist/${name}.script.js`,
      format: 'cjs',
      supported: { 'dynamic-import': false },
      define: { ...shared.define, 'import.meta.url': 'scriptUrl' },
      plugins: [...plugins, builtinsByName, ...shared.plugins],
    });
  fs.writeFileSync(path.join(ROOT, 'dist/parse-worker.js'), PARSE_WORKER);
  return Promise.all([
    script('crg', PARTS, [librariesApart]),
    script('typescript', "import ts from 'typescript'; module.exports = ts;", []),
    ...Object.entries(APART).map(([name, library]) => script(name, `export * from '${library}';`, [])),
  ]);
}

export function compileScripts() {
  const options = { cwd: ROOT, env: { ...process.env, NODE_OPTIONS: '' }, stdio: ['ignore', 'ignore', 'inherit'] };
  execFileSync(process.execPath, ['tools/warm-scripts.js'], options);
}
