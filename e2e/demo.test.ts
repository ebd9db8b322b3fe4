import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { ENV } from './scratch.js';

test('the demo prints what the README shows, in a pipe too', () => {
  const root = new URL('..', import.meta.url);
  const [, shown] = /```text\n(.*?)```/s.exec(fs.readFileSync(new URL('README.md', root), 'utf8'))!;
  expect(execFileSync(process.execPath, ['tools/demo.js'], { cwd: root, env: ENV, encoding: 'utf8' })).toContain(shown);
});
