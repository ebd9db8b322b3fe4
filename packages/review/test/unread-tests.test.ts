import { edited, functions, lamp } from './support.js';

const MADE = `from home.lamp import glow
class TestGlow:
    pass
for watts in (40, 60):
    setattr(TestGlow, f"test_{watts}", lambda self: glow())
`;

describe('a test file that shows no test', () => {
  const withFiles = (files) => edited({ 'home/lamp.py': lamp(1), ...files }, { 'home/lamp.py': lamp(2) });

  test('is run whole, and closes a test gap', async () => {
    const repository = await withFiles({ 'tests/test_made.py': MADE });
    expect(await repository.tests()).toMatchObject({
      tests: [{ kind: 'File', file_path: 'tests/test_made.py' }],
      commands: ['python -m pytest tests/test_made.py'],
    });
    expect((await repository.detectChanges()).test_gaps).toEqual([]);
    expect((await repository.export({ format: 'test-map' }))['home/lamp.py::glow']).toEqual(['tests/test_made.py']);
  });

  test('is selected through a fixture that runs for its folder', async () => {
    const repository = await withFiles({
      'home/door.py': functions(['shut'], 1),
      'tests/conftest.py': `import pytest\nfrom home.lamp import glow\n@pytest.fixture(autouse=True)\n${functions(['lit'], 'glow()')}`,
      'tests/test_made.py': 'from home.door import shut\nglobals()["test_shut"] = shut\n',
    });
    expect((await repository.tests()).test_files).toEqual(['tests/test_made.py']);
  });

  test('is safely selected for what it only imports', async () => {
    const repository = await withFiles({ 'tests/test_made.py': 'import home.lamp\n' });
    expect((await repository.tests()).test_files).toEqual([]);
    expect((await repository.tests({ safe: true })).test_files).toEqual(['tests/test_made.py']);
  });

  test('is not run if it is a helper, or not named like a test', async () => {
    const repository = await withFiles({
      'tests/made.py': MADE,
      'tests/test_tools.py': MADE,
      'tests/test_user.py': `import tests.test_tools\n${functions(['test_it'], 1)}`,
    });
    expect((await repository.tests({ safe: true })).test_files).toEqual(['tests/test_user.py']);
  });
});

test.each([
  ['a module', (create) => `module.exports = { ${create} };`, (name) => `const rule = require('../lib/${name}');`],
  [
    "a factory's result",
    (create) => `import { createRule } from 'kit';\nexport default createRule({ ${create} });`,
    (name) => `import rule from '../lib/${name}';`,
  ],
])("a rule tester's run reaches its rule, which is %s", async (_, exporting, importing) => {
  const rule = (n) =>
    `function help() { return ${n}; }\n${exporting('create() { return { Program() { help(); } }; }')}\n`;
  const files = ['a', 'b'].flatMap((name) => [
    [`lib/${name}.js`, rule(1)],
    [`tests/${name}.js`, `${importing(name)}\nnew RuleTester().run('${name}', rule, { valid: [], invalid: [] });\n`],
  ]);
  const repository = await edited(Object.fromEntries(files), { 'lib/a.js': rule(2) });
  expect((await repository.tests()).tests).toMatchObject([{ qualified_name: 'tests/a.js::a' }]);
});

test('the safe selection has a test that reaches another part of a changed file without importing it', async () => {
  const plug = (n) => `class Plug:\n    def start(self):\n        pass\ndef spare():\n    return ${n}\n`;
  const repository = await edited(
    {
      'plug.py': plug(1),
      'app.py': 'def boot(plug):\n    plug.start()\n',
      'test_boot.py': `from app import boot\n${functions(['test_boot'], 'boot(None)')}`,
      'test_spare.py': `from plug import spare\n${functions(['test_spare'], 'spare()')}`,
    },
    { 'plug.py': plug(2) },
  );
  expect((await repository.tests()).test_files).toEqual(['test_spare.py']);
  expect((await repository.tests({ safe: true })).test_files).toEqual(['test_spare.py', 'test_boot.py']);
  const map = await repository.export({ format: 'test-map', safe: true });
  expect(map['plug.py::spare']).toEqual(['test_boot.py', 'test_spare.py']);
});
