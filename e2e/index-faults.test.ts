import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { HOME, Repo, lamp, scratch } from '../packages/indexer/test/support.js';
import { CRG, ENV as env } from './scratch.js';

const run = (repo: Repo, [command, ...args]: string[]) =>
  promisify(execFile)(command, args, { cwd: repo.root, env, maxBuffer: 1 << 28 });
const crg = async (repo: Repo, ...args: string[]) => (await run(repo, [CRG, ...args])).stdout;

/** Files that each call the one before. */
const chain = (length: number, name = 'step') =>
  Object.fromEntries(
    Array.from({ length }, (_, n) => [
      `m${n}.py`,
      `from m${n - 1} import ${name}${n - 1}\ndef ${name}${n}():\n${`    ${name}${n - 1}()\n`.repeat(20)}`,
    ]),
  );

test('a process that is killed in the middle of a refresh leaves an index that answers rightly', async () => {
  const repo = Repo.of(chain(150));
  const library = new URL('../dist/index.js', import.meta.url);
  for (const phase of ['parse', 'resolve']) {
    repo.write(chain(150, phase));
    const dies = `const repository = await (await import('${library}')).openRepository();
      const onProgress = (phase, done) => phase === '${phase}' && done === 100 && process.kill(process.pid, 'SIGKILL');
      await repository.update({}, { onProgress });`;
    await expect(run(repo, ['node', '--input-type=module', '-e', dies])).rejects.toMatchObject({ signal: 'SIGKILL' });
    expect(await crg(repo, 'export')).toBe(await crg(repo, 'export', '--data-dir', scratch()));
  }
});

test('first questions and rebuilds at once all get the same answer', async () => {
  const repo = Repo.of().write({ 'home/lamp.py': lamp(2) });
  const asked = ['detect-changes', 'build', 'detect-changes', 'detect-changes', 'build', 'detect-changes'];
  const results = await Promise.all(asked.map((command) => run(repo, [CRG, command])));
  const alone = await crg(repo, 'detect-changes');
  expect(JSON.parse(alone).changed_functions).toMatchObject([{ name: 'glow' }]);
  expect(results).toMatchObject(
    asked.map((command) => ({ stderr: '', ...(command !== 'build' && { stdout: alone }) })),
  );
});

test('when no file can grow, the answer comes from memory and says so', async () => {
  const repo = Repo.of(chain(100));
  const { stdout, stderr } = await run(repo, ['sh', '-c', 'trap "" XFSZ; ulimit -f 200; exec "$0" export', CRG]);
  expect(stderr).toContain('CRG_DATA_DIR');
  expect(stdout).toBe(await crg(repo, 'export'));
});

test('files past a limit are named, and cost only themselves, on a small heap', async () => {
  const repo = Repo.of().write({
    'home/lamp.py': lamp(2),
    'deep.ts': `export const deep = ${'['.repeat(200_000)}${']'.repeat(200_000)};\n`,
    'huge.js': `var a=[${'1,'.repeat(15_000_000)}];`,
    'video.ts': Buffer.alloc(4096, Buffer.from([0x47, 0, 0xff, 0x10])),
    'bundle.js': `(()=>{${Array.from({ length: 3000 }, (_, n) => `function f${n}(a){return f${n + 1}(a.b)||[a]}`).join('')}})()`,
  });
  const report = JSON.parse((await run(repo, ['node', '--max-old-space-size=200', CRG, 'detect-changes'])).stdout);
  expect(report.changed_functions.map((symbol: { name: string }) => symbol.name)).toContain('glow');
  expect(report.unanalysed_files).toMatchObject([
    { file_path: 'deep.ts', reason: 'nested too deeply' },
    { file_path: 'huge.js', reason: 'larger than 4 MiB' },
    { file_path: 'video.ts', reason: expect.stringContaining('binary') },
  ]);
});

test.each(['.crgignore', 'crg.config.json'])('a link named %s is refused, not followed', async (name) => {
  const repo = Repo.of();
  fs.symlinkSync(new Repo().write({ outside: '{}' }).at('outside'), repo.at(name));
  await expect(crg(repo, 'status')).rejects.toMatchObject({
    stderr: expect.stringContaining(`${name} must be a plain file`),
  });
});

test('an ignore file counts with any line ends, and is refused as UTF-16', async () => {
  const repo = Repo.of({ 'a.py': '', 'b.py': '', 'c.py': '', '.crgignore': '\uFEFFa.py\rb.py\r\n' });
  expect(JSON.parse(await crg(repo, 'export')).nodes.map(({ name }) => name)).toEqual(['c.py']);
  fs.writeFileSync(repo.at('.crgignore'), '\uFEFFa.py\n', 'utf16le');
  await expect(crg(repo, 'status')).rejects.toMatchObject({
    stderr: expect.stringContaining('.crgignore is not UTF-8'),
  });
});

test('watch follows edits and new folders, leaves ignored trees alone, and ends on a signal', async () => {
  const repo = Repo.of({
    ...HOME,
    '.gitignore': 'out/\n',
    '.crgignore': 'vendor/\n',
    'out/a.py': '',
    'vendor/a.py': '',
  });
  const child = spawn(CRG, ['watch'], { cwd: repo.root, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const next = async () => (await lines.next()).value;
  try {
    expect(await next()).toBe('2 files indexed: 2 parsed, 2 resolved.');
    if (process.platform === 'linux') {
      const descriptors = fs.readdirSync(`/proc/${child.pid}/fdinfo`).map((fd) => `/proc/${child.pid}/fdinfo/${fd}`);
      const texts = await Promise.all(descriptors.map((file) => fs.promises.readFile(file, 'utf8').catch(() => '')));
      // The root and home/.
      expect(texts.join('').match(/^inotify wd/gm)).toHaveLength(2);
    }
    repo.write({ 'home/lamp.py': lamp(2) });
    expect(await next()).toBe('2 files indexed: 1 parsed, 1 resolved.');
    fs.mkdirSync(repo.at('street'));
    await sleep(300);
    repo.write({ 'street/post.py': lamp(1) });
    expect(await next()).toBe('3 files indexed: 1 parsed, 1 resolved.');
    expect(JSON.parse(await crg(repo, 'update')).files_parsed).toBe(0);
  } finally {
    child.kill('SIGINT');
  }
  expect(await once(child, 'exit')).toEqual([0, null]);
});
