// npm runs this after `npm ci`, before `npm pack`, and in its clone of a git dependency.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT, readJson } from './workspaces.js';

/** Standard output is left to npm, which may be asked for JSON. */
const node = (args, env = process.env) =>
  execFileSync(process.execPath, args, { cwd: ROOT, env, stdio: ['ignore', 2, 2] });

/**
 * `npm install -g GIT_URL` hands `--global` on to the install in its clone, which then installs nothing, and puts a
 * link to the clone in place of the folder that is being filled. The entry in `bundleDependencies` makes npm fill that
 * folder only after this has run.
 */
function undoGlobalInstall() {
  const prefix = process.env.npm_config_global_prefix;
  const link = path.join(
    prefix,
    process.platform === 'win32' ? '' : 'lib',
    'node_modules',
    readJson('package.json').name,
  );
  if (fs.lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink() && fs.realpathSync(link) === ROOT) {
    fs.unlinkSync(link);
    fs.mkdirSync(link);
  }
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(global|location)$/i.test(name)),
  );
  node([process.env.npm_execpath, 'ci', '--include=dev', '--ignore-scripts'], env);
}

if (process.env.npm_config_global === 'true' && !fs.existsSync(path.join(ROOT, 'node_modules/esbuild')))
  undoGlobalInstall();
node(['tools/build.js']);
node(['tools/declarations.js']);
