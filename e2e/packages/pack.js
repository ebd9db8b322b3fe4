// Packing and publishing both rebuild dist/. With the tarball made first, the suites can run side by side.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export default function pack({ rootDir }) {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'crg-pack-'));
  process.once('exit', () => fs.rmSync(dir, { recursive: true, force: true }));
  execFileSync('npm', ['pack', '--pack-destination', dir], { cwd: rootDir, stdio: 'pipe' });
  process.env.CRG_TARBALL = path.join(dir, fs.readdirSync(dir)[0]);
}
