import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeFiles } from '@crg/testkit';
import { buildSync } from 'esbuild';
import { output, repositoryOf, scratch } from './scratch.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));

test("a stranger's copy of a built-in language works through the public entries alone", () => {
  const folder = scratch();
  writeFiles(folder, {
    'package.json': JSON.stringify({ name: 'copy', type: 'module', oclif: {} }),
    'core.js': "export * from 'crg'; export * from 'crg/language'; export * from 'crg/toolkit';",
    'index.js': `import { default as go } from './dist/go.js';
      export default { ...go, name: 'copy', languages: [{ ...go.languages[0], id: 'og', extensions: ['.og'] }] };`,
  });
  buildSync({
    entryPoints: { go: path.join(ROOT, 'plugins/lang-go/src/index.ts') },
    outdir: path.join(folder, 'dist'),
    bundle: true,
    format: 'esm',
    platform: 'node',
    tsconfigRaw: '{}',
    alias: { '@crg/core': path.join(folder, 'core.js'), '@crg/tree-sitter': 'crg/tree-sitter' },
    external: ['crg', '@crg/*'],
  });
  fs.mkdirSync(path.join(folder, 'node_modules'));
  fs.symlinkSync(ROOT, path.join(folder, 'node_modules/crg'));
  fs.symlinkSync(path.join(ROOT, 'grammars'), path.join(folder, 'grammars'));

  const env = { CRG_PLUGINS_DIR: scratch() };
  const root = repositoryOf({ 'a.og': 'package a\ntype T struct{}\nfunc (T) m() {}\nfunc f(t T) { t.m() }\n' });
  output(root, ['plugins', 'link', folder], env);
  expect(JSON.parse(output(root, ['export', '--format', 'json'], env)).edges).toContainEqual(
    expect.objectContaining({ kind: 'CALLS', source: 'a.og::f', target: 'a.og::T.m' }),
  );
});
