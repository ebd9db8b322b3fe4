// Runs the examples of docs/plugins.md: each block of JavaScript that starts with a file name.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../../..', import.meta.url));
const examples = [
  ...fs.readFileSync(path.join(root, 'docs/plugins.md'), 'utf8').matchAll(/```js\n(\/\/ (\S+\.js)\n[^]*?)```/g),
];

test('the guide has an example of each kind, and its test passes', () => {
  expect(examples.map(([, , name]) => name)).toEqual([
    'factor.js',
    'defects.js',
    'analysis.js',
    'language.js',
    'framework.js',
    'engine.js',
    'store.js',
    'plugin.test.js',
  ]);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'crg-guide-'));
  try {
    for (const [, code, name] of examples) fs.writeFileSync(path.join(folder, name), code);
    fs.writeFileSync(path.join(folder, 'package.json'), '{"type": "module"}');
    fs.mkdirSync(path.join(folder, 'node_modules'));
    fs.symlinkSync(root, path.join(folder, 'node_modules/crg'));
    expect(
      execFileSync(process.execPath, ['--test', '--test-reporter=tap'], { cwd: folder, encoding: 'utf8' }),
    ).toMatch(/# pass 3\n# fail 0/);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
});
