// Runs the command that crg prints, with the real runner: it must pass at the base, and fail once the code is wrong.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { edited } from '../../packages/review/test/support.js';

const NPM = ['vitest@3', 'jest@29', 'mocha@11', 'ava@6', 'jasmine@5', 'tsx@4', '@playwright/test@1', 'bun@1', 'deno@2'];

let tools;
beforeAll(() => {
  tools = fs.mkdtempSync(`${os.tmpdir()}/crg-runners-`);
  const allowed = { allowScripts: { bun: true, deno: true, esbuild: true } };
  fs.writeFileSync(`${tools}/package.json`, JSON.stringify(allowed));
  execFileSync('npm', ['install', '--no-audit', '--no-fund', ...NPM], { cwd: tools, stdio: 'pipe' });
});
afterAll(() => fs.rmSync(tools, { recursive: true, force: true }));

const shell = (command, cwd?) =>
  spawnSync('sh', ['-c', command], {
    cwd,
    encoding: 'utf8',
    env: {
      ...process.env,
      JEST_WORKER_ID: undefined,
      NODE_OPTIONS: '',
      PYTHONDONTWRITEBYTECODE: '1',
      PATH: `${process.env.PATH}:${tools}/node_modules/.bin`,
    },
  });

/** The first file holds the code, whose `41` the test expects. */
async function expectToCatch(files) {
  const [[path, code]] = Object.entries(files);
  const repository = await edited({ ...files, '.gitignore': 'node_modules\n' }, { [path]: code.replace('41', '142') });
  fs.symlinkSync(`${tools}/node_modules`, `${repository.root}/node_modules`);
  const { commands } = await repository.tests();
  expect(commands).toHaveLength(1);
  expect(shell(commands[0], repository.root).status).toBeGreaterThan(0);
  fs.writeFileSync(`${repository.root}/${path}`, code);
  const { status, stdout, stderr } = shell(commands[0], repository.root);
  expect(status === 0 ? '' : `${commands[0]}\n${stdout}${stderr}`).toBe('');
}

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
  return expectToCatch({
    'answer.js': 'export const answer = () => 41;\n',
    [file]: `${head}\nimport { answer } from './answer.js';\ntest('answers', ${body});\n`,
    'package.json': JSON.stringify({ type: 'module', scripts: { test: script } }),
  });
});

const PYTHON = 'def answer():\n    return 41\n';
const GO = { 'm/a.go': 'package m\n\nfunc Answer() int { return 41 }\n', 'm/go.mod': 'module m\n\ngo 1.19\n' };
const goTest = (head, signature) =>
  `${head}package m\n\nimport "testing"\n\nfunc ${signature} {\n\tif Answer() != 41 {\n\t\tt.Fail()\n\t}\n}\n`;
const RUBY = { 'lib/a.rb': 'def answer\n  41\nend\n' };

const OTHERS = {
  'pytest, in a service of its own': [
    'python -m pytest --version',
    {
      'api/a.py': PYTHON,
      'api/pyproject.toml': '',
      'api/tests/test_a.py':
        'from a import answer\ndef test_a():\n    assert answer() == 41\nif False:\n    def test_b():\n        answer()\n',
    },
  ],
  Django: [
    'python -m django --version',
    {
      'shop/a.py': PYTHON,
      'shop/__init__.py': '',
      'shop/tests.py':
        'from django.test import SimpleTestCase\nfrom .a import answer\n' +
        'class A(SimpleTestCase):\n    def test_a(self):\n        assert answer() == 41\n',
      'manage.py':
        'from django.conf import settings\nfrom django.core import management\n' +
        'settings.configure()\nmanagement.execute_from_command_line()\n',
    },
  ],
  'a Go test with a build tag': [
    'go version',
    { ...GO, 'm/a_test.go': goTest('//go:build slow\n\n', 'TestA(t *testing.T)') },
  ],
  'a Go benchmark': ['go version', { ...GO, 'm/a_test.go': goTest('', 'BenchmarkA(t *testing.B)') }],
  'a Cargo test behind a feature': [
    'cargo --version',
    {
      'src/lib.rs': 'pub fn answer() -> u8 { 41 }\n',
      'tests/a.rs':
        '#![cfg(feature = "slow")]\n#[test]\nfn answers() { let got = a::answer(); assert_eq!(got, 41); }\n',
      'Cargo.toml': '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n[features]\nslow = []\n',
    },
  ],
  Minitest: [
    'ruby -rminitest -e 0',
    {
      ...RUBY,
      'test/a_test.rb':
        "require 'minitest/autorun'\nrequire 'a'\nclass ATest < Minitest::Test\n  def test_a\n    assert_equal 41, answer()\n  end\nend\n",
    },
  ],
  RSpec: [
    'rspec --version',
    {
      ...RUBY,
      'spec/a_spec.rb':
        "require 'a'\nRSpec.describe 'a' do\n  it 'answers' do\n    expect(answer()).to eq(41)\n  end\nend\n",
    },
  ],
};

for (const [name, [probe, files]] of Object.entries(OTHERS)) {
  const isThere = spawnSync('sh', ['-c', probe]).status === 0;
  (isThere ? test : test.skip)(isThere ? name : `${name} (\`${probe}\` fails)`, () => expectToCatch(files));
}
