import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { expectToCatch } from './support.js';

const NPM = `vitest@3 jest@29 mocha@11 ava@6 jasmine@5 tsx@4 @playwright/test@1 bun@1 deno@2 tsd@0.33`.split(' ');

const top = fs.mkdtempSync(`${os.tmpdir()}/crg-runners-`);
afterAll(() => fs.rmSync(top, { recursive: true, force: true }));

/** Gives the command that lends the packages to a repository. */
function install(packages) {
  const cwd = fs.mkdtempSync(`${top}/`);
  fs.writeFileSync(`${cwd}/package.json`, JSON.stringify({ allowScripts: { bun: true, deno: true, esbuild: true } }));
  execFileSync('npm', ['install', '--no-audit', '--no-fund', ...packages], { cwd, stdio: 'pipe' });
  return `ln -s ${cwd}/node_modules`;
}

let link;
beforeAll(() => void (link = install(NPM)));

test.each([
  ['vitest --coverage', 'a.test.js', "import { test } from 'vitest';"],
  ['NODE_OPTIONS=--experimental-vm-modules jest', 'a.test.js', ''],
  ['mocha --ui tdd', 'a.test.js', ''],
  ['ava', 'a.test.js', "import test from 'ava';"],
  ['jasmine', 'a.spec.js', 'const test = it;'],
  ['tsx --test *.test.ts', 'a.test.ts', "import test from 'node:test';"],
  ['node --test', '[id].test.js', "import test from 'node:test';"],
  ['vitest', '[id].spec.js', "import { test } from '@playwright/test';"],
  ['vitest', 'a.test.ts', "import { test } from 'bun:test';"],
  ['vitest', 'a.test.js', 'const { test } = Deno; // Deno.test'],
])('the script %s, for %s with %j', (script, file, head) => {
  const check = "if (answer() !== 41) throw new Error('wrong');";
  const body = script === 'ava' ? `(t) => { ${check} t.pass(); }` : `() => { ${check} }`;
  const files = {
    'answer.js': 'export const answer = () => 41;\n',
    [file]: `${head}\nimport { answer } from './answer.js';\ntest('answers', ${body});\n`,
    'package.json': JSON.stringify({ type: 'module', scripts: { test: script } }),
  };
  return expectToCatch(files, link);
});

test('tsd', () =>
  expectToCatch(
    {
      'index.d.ts': 'export declare function answer(): 41;\n',
      'index.test-d.ts': "import { expectType } from 'tsd';\nimport { answer } from '.';\nexpectType<41>(answer());\n",
      'package.json': JSON.stringify({ name: 'a', types: 'index.d.ts', scripts: { test: 'tsd' } }),
    },
    link,
  ));

test('react-scripts', () =>
  expectToCatch(
    {
      'src/answer.js': 'export const answer = () => 41;\n',
      'src/a.test.js': "import { answer } from './answer';\ntest('answers', () => expect(answer()).toBe(41));\n",
      'package.json': JSON.stringify({ scripts: { test: 'react-scripts test' } }),
    },
    install(['react-scripts@5']),
  ));
