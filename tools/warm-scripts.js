// Saves the compiled form of the command's scripts, after runs that make V8 compile the functions which most questions
// need.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { cacheFileOf, loadScript, scripts } from '../packages/cli/bin/script.js';
import { ROOT } from './workspaces.js';

const SAMPLE = {
  'package.json': '{ "name": "tree", "main": "tree.ts" }',
  'till.py': `import os
from typing import Optional

class Till(dict):
    @property
    def total(self, rate: Optional[int] = None):
        with open(os.sep) as lines:
            return [line.strip() for line in lines if line and not rate] + self.get(f"{rate}", 0)[1:]

def test_total():
    for till in (Till(), {1: lambda: 2}):
        assert till.total == 1
`,
  'tree.ts': fs.readFileSync(path.join(ROOT, 'packages/resolver/src/module.ts'), 'utf8'),
  'tree.test.ts': `import { Entity } from './tree.js';\ntest('has', () => { [new Entity()].map((entity) => entity.has(1)); });\n`,
};

function save() {
  for (const [name, script] of scripts) fs.writeFileSync(cacheFileOf(name), script.createCachedData());
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'crg-warm-'));
// Neither the user's settings nor the repository of a hook that runs the build may reach the sample.
for (const name of Object.keys(process.env)) if (/^(GIT|CRG)_/.test(name)) delete process.env[name];
Object.assign(process.env, {
  HOME: folder,
  XDG_CONFIG_HOME: folder,
  XDG_DATA_HOME: folder,
  LOCALAPPDATA: folder,
  GIT_CONFIG_NOSYSTEM: '1',
});
const git = (...args) =>
  spawnSync('git', ['-c', 'user.name=crg', '-c', 'user.email=crg@example.com', ...args], { cwd: folder });

try {
  const parts = loadScript('crg.script.js');
  const { main, run } = await parts.cli();
  const crg = (...args) => run([...args, '--repo-root', folder]);
  for (const [file, text] of Object.entries(SAMPLE)) fs.writeFileSync(path.join(folder, file), text);
  const { parse } = await parts.parseWorker();
  await parse(
    Object.entries(SAMPLE)
      .filter(([file]) => !file.endsWith('.json'))
      .map(([file, text]) => ({ path: file, text, languageId: file.endsWith('.py') ? 'python' : 'typescript' })),
  );
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Sample']]) git(...args);
  await crg('build');
  for (const [file, text] of Object.entries(SAMPLE))
    fs.writeFileSync(path.join(folder, file), text.replace('!== 0', '> 0').replace('[1:]', ''));
  await crg('detect-changes', '--base', 'HEAD');
  await crg('impact', 'tree.ts');
  // A review of a change that deletes, breaks and imports goes through most of what the others leave out.
  for (const [file, text] of Object.entries(SAMPLE))
    fs.writeFileSync(
      path.join(folder, file),
      text.replace('has(flags', 'holds(flags').replace('import os', 'import sys').replace('rate:', 'tax:'),
    );
  await crg('review', '--base', 'HEAD', '--json');
  // The command loads with V8's own flags and then tunes them, so its workers and libraries load with others. The
  // library never does.
  save();
  await main(['status', '--repo-root', folder]);
  save();
  // An install that has not compiled SQLite yet cannot answer. What ran is saved all the same.
  process.exitCode = 0;
} finally {
  fs.rmSync(folder, { recursive: true, force: true });
}
