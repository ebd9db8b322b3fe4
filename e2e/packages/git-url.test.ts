import fs from 'node:fs';
import path from 'node:path';
import { ROOT, SLOW, commitAll, expectMainJob, expectPluginsToWork, folderOf, run } from './support.js';

/** A repository of the checkout as it is now, with nothing built. */
function gitUrl() {
  const dir = folderOf();
  for (const file of run(ROOT, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']).split('\0')) {
    if (file && fs.existsSync(path.join(ROOT, file))) fs.cpSync(path.join(ROOT, file), path.join(dir, file));
  }
  return `git+file://${commitAll(dir)}`;
}

describe('a git URL, installed globally', () => {
  const prefix = folderOf();
  const crg = path.join(prefix, 'bin/crg');
  beforeAll(() => void run(prefix, ['npm', 'install', '--global', gitUrl()], { npm_config_prefix: prefix }), SLOW);

  test('does the main job', () => expectMainJob(crg));
  test('generates, installs, uses and removes plugins', () => expectPluginsToWork(crg));
});
