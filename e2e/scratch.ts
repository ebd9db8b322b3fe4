import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeFiles } from '@crg/testkit';

export const CRG = fileURLToPath(new URL('../packages/cli/bin/run.js', import.meta.url));

const top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'crg-e2e-')));
afterAll(() => fs.rmSync(top, { recursive: true, force: true }));

export const scratch = () => fs.mkdtempSync(path.join(top, 'd-'));

/** No git config and no plugins of whoever runs the tests. */
export const ENV = { ...process.env, GIT_CONFIG_GLOBAL: os.devNull, CRG_PLUGINS_DIR: scratch() };

export function git(cwd, ...args) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  return execFileSync('git', [...identity, ...args], { cwd, env: ENV, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function commitAll(root) {
  git(root, 'add', '--all');
  git(root, 'commit', '--allow-empty', '--message', 'A step');
}

/** `files` are committed, and `change` is written over them. */
export function repositoryOf(files, change = {}) {
  const root = scratch();
  git(root, 'init', '--initial-branch=main');
  writeFiles(root, files);
  commitAll(root);
  writeFiles(root, change);
  return root;
}

export function crg(cwd, args, env = {}) {
  return spawnSync(process.execPath, [CRG, ...args], {
    cwd,
    env: { ...ENV, ...env },
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
}

/** The output of a command that must succeed. */
export function output(cwd, args, env = {}) {
  const { status, stdout, stderr } = crg(cwd, args, env);
  if (status !== 0) throw new Error(`crg ${args.join(' ')} gave status ${status}: ${stderr}`);
  return stdout;
}
