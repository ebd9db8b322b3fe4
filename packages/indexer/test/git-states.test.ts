import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Git, findGitRoot } from '@crg/indexer';
import { EVENING_CALLS_GLOW, HOME, RULES, Repo, lamp, scratch } from './support.js';

const LAMP = 'home/lamp.py';
const SOURCES = Object.keys(HOME);

function cloneOf(origin: Repo, ...flags: string[]) {
  const clone = new Repo();
  origin.git('config', 'uploadpack.allowFilter', 'true');
  clone.git('clone', '-q', ...flags, `file://${origin.root}`, '.');
  return clone;
}

async function withEnvironment(variables: Record<string, string>, work: () => Promise<void>) {
  const saved = { ...process.env };
  Object.assign(process.env, variables);
  try {
    await work();
  } finally {
    for (const name of Object.keys(variables)) delete process.env[name];
    Object.assign(process.env, saved);
  }
}

test("a file that left only git's index is no change, even while its times prove nothing", async () => {
  const repo = Repo.of({ ...HOME, f: '1' });
  repo.git('rm', '-q', '--cached', 'f');
  // A time in whole seconds counts as recent for longest.
  fs.utimesSync(repo.at('f'), 1, 1);
  expect(await repo.changes()).toEqual([]);
});

test('staged, unstaged, untracked and deleted files are changes; ignored, touched and chmodded ones are not', async () => {
  const repo = Repo.of({ ...HOME, '.gitignore': '*.log\n', a: '1', b: '1', c: '1', d: '1', e: '1', f: '1', g: '1' });
  repo.write({ a: '2', b: '2', c: null, h: '1', 'x.log': '1', 'gone.py': '' }).git('add', 'a', 'gone.py');
  repo.git('rm', '-q', '--cached', 'f');
  repo.write({ 'gone.py': null, g: null }).write({ 'g/inner': '1' });
  fs.utimesSync(repo.at('d'), 1, 1);
  fs.chmodSync(repo.at('e'), 0o755);
  expect(await repo.changes()).toEqual([
    'modified a',
    'modified b',
    'deleted c',
    'deleted g',
    'added g/inner',
    'added h',
  ]);
  expect(repo.git('status', '--porcelain')).not.toContain('crg');
});

test('with no commit yet, everything is added to the empty tree', async () => {
  const repo = new Repo().write(HOME);
  repo.git('init', '-q');
  expect(await repo.changes(await new Git(repo.root).emptyTree())).toEqual(SOURCES.map((file) => `added ${file}`));
});

test('outside git, files are found by walking, less what .gitignore names', async () => {
  const repo = new Repo().write({
    ...HOME,
    '.gitignore': 'out/\n*.gen.py\n',
    'out/a.py': '',
    'a.gen.py': '',
    'node_modules/a.py': '',
  });
  repo.write({ 'kept/.gitignore': '!*.gen.py\n', 'kept/b.gen.py': '' });
  expect(findGitRoot(repo.root)).toBeUndefined();
  expect((await repo.look()).files).toEqual([...SOURCES, 'kept/b.gen.py']);
});

test('a linked worktree answers for itself', async () => {
  const repo = Repo.of().write({ [LAMP]: lamp(2) });
  const other = path.join(scratch(), 'other');
  repo.git('worktree', 'add', '-q', '--detach', other);
  expect(findGitRoot(path.join(other, 'home'))).toBe(other);
  expect([await repo.changes(), await new Repo(other).changes()]).toEqual([[`modified ${LAMP}`], []]);
});

test('a submodule is not indexed, and a move of its commit is a change', async () => {
  const [repo, library] = [Repo.of(), Repo.of()];
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.root, 'vendor.py');
  const base = repo.commit();
  const inner = new Repo(repo.at('vendor.py')).write({ [LAMP]: lamp(3) });
  expect(await repo.look()).toMatchObject({ files: SOURCES, skipped: [] });
  expect(await repo.changes()).toEqual([]);
  inner.commit();
  expect(await repo.changes()).toEqual(['modified vendor.py']);
  const commit = repo.commit();
  expect(await repo.changes(base, { commit })).toEqual(['modified vendor.py']);
  expect(await repo.look({ commit })).toMatchObject({ files: SOURCES, skipped: [] });
});

describe('a sparse checkout', () => {
  const files = { ...HOME, 'street/post.py': 'from home.lamp import glow\nglow()\n', 'street/map.txt': 'north' };

  test('has the callers that are not on disk, and nothing is deleted', async () => {
    const repo = Repo.of(files);
    repo.git('sparse-checkout', 'set', '--sparse-index', 'home');
    expect(fs.existsSync(repo.at('street'))).toBe(false);
    expect((await repo.look()).graph.edges).toContain('CALLS street/post.py home/lamp.py::glow street/post.py:2');
    expect(await repo.changes()).toEqual([]);
  });

  test('of a partial clone names what it lacks, and fetches nothing', async () => {
    const repo = cloneOf(Repo.of(files), '--filter=blob:none', '--sparse');
    repo.git('sparse-checkout', 'set', 'home');
    const objects = repo.git('count-objects', '-v');
    const skipped = [{ path: 'street/post.py', reason: 'is not in this partial clone' }];
    expect(await repo.look()).toMatchObject({ files: SOURCES, skipped });
    expect(repo.git('count-objects', '-v')).toBe(objects);
  });
});

test('a base that a partial clone lacks is an error with a cure that works', async () => {
  const origin = Repo.of();
  const base = origin.git('rev-parse', 'HEAD');
  origin.write({ [LAMP]: lamp(2) }).commit();
  const repo = cloneOf(origin, '--filter=blob:none');
  await expect(repo.changes(base)).rejects.toThrow(/partial clone.*git diff/);
  repo.git('diff', base);
  expect(await repo.changes(base)).toEqual([`modified ${LAMP}`]);
});

test.each(['merge', 'rebase'])('a %s that stopped at a conflict lists each file once', async (command) => {
  const repo = Repo.of({ ...HOME, notes: '0' });
  repo.git('checkout', '-qb', 'side');
  repo.write({ [LAMP]: lamp(2), notes: '1' }).commit();
  repo.git('checkout', '-q', 'main');
  repo.write({ [LAMP]: lamp(3), notes: '2' }).commit();
  expect(() => repo.git(command, 'side')).toThrow();
  expect((await repo.look()).files).toEqual(SOURCES);
  expect(await repo.changes()).toEqual([`modified ${LAMP}`, 'modified notes']);
});

test('an edit that git is told to overlook is a change', async () => {
  const repo = Repo.of();
  repo.git('update-index', '--assume-unchanged', LAMP);
  expect(await repo.write({ [LAMP]: lamp(2) }).changes()).toEqual([`modified ${LAMP}`]);
  expect(await repo.write({ [LAMP]: null }).changes()).toEqual([`deleted ${LAMP}`]);
});

test('a file rewritten with the same size and time is noticed', async () => {
  const repo = Repo.of();
  fs.utimesSync(repo.at(LAMP), 1000.5, 1000.5);
  await sleep(120);
  await repo.look();
  repo.write({ [LAMP]: lamp(1).replace('glow', 'fade') });
  fs.utimesSync(repo.at(LAMP), 1000.5, 1000.5);
  await sleep(120);
  expect((await repo.look()).graph.edges).not.toContain(EVENING_CALLS_GLOW);
});

test('line ends that git converts are no change; ones that it would commit are', async () => {
  const repo = Repo.of().write({ [LAMP]: lamp(1).replaceAll('\n', '\r\n') });
  expect(await repo.changes()).toEqual([`modified ${LAMP}`]);
  repo.git('config', 'core.autocrlf', 'true');
  expect(await repo.changes()).toEqual([]);
});

test('a SHA-256 repository compares like any other', async () => {
  const repo = new Repo().write(HOME);
  repo.git('init', '-q', '--object-format=sha256');
  const commit = repo.commit();
  expect(await repo.write({ [LAMP]: lamp(2) }).changes()).toEqual([`modified ${LAMP}`]);
  expect((await repo.look({ commit })).graph.edges).toContain(EVENING_CALLS_GLOW);
});

test('any file name works, and one that is not UTF-8 is named', async () => {
  const names = ['--help.py', ':(glob)*.py', 'a "b"\\c.py', 'a::b.py', 'line\nbreak\t.py', 'naïve 名.py'];
  const repo = Repo.of(Object.fromEntries(names.map((name) => [name, lamp(1)])));
  repo.write(Object.fromEntries(names.map((name) => [name, lamp(2)])));
  expect(await repo.changes()).toEqual(names.map((name) => `modified ${name}`));
  const found = await repo.index.read({ rules: RULES }, async ({ graph }) =>
    names.map((name) => graph.node(`${name}::glow`)?.file_path),
  );
  expect(found).toEqual(names);
  fs.writeFileSync(Buffer.concat([Buffer.from(repo.at('caf')), Buffer.from([0xe9]), Buffer.from('.py')]), lamp(1));
  expect((await repo.look()).skipped).toEqual([{ path: 'caf\uFFFD.py', reason: 'its name is not valid UTF-8' }]);
});

test("a hook's variables and a user's config change nothing", async () => {
  const [repo, other] = [Repo.of().write({ [LAMP]: lamp(2), 'né.txt': '' }), Repo.of({ 'other.py': '' })];
  const base = repo.git('rev-parse', 'HEAD');
  other.write({
    config: '[color]\nui=always\n[diff]\nrenames=copies\norderFile=/absent\n[status]\nshowUntrackedFiles=no\n',
  });
  const variables = {
    GIT_DIR: other.at('.git'),
    GIT_WORK_TREE: other.root,
    GIT_INDEX_FILE: other.at('.git/index'),
    GIT_CONFIG_GLOBAL: other.at('config'),
  };
  await withEnvironment(variables, async () =>
    expect(await repo.changes(base)).toEqual([`modified ${LAMP}`, 'added né.txt']),
  );
});

test('without git, the error says so', async () => {
  const repo = Repo.of();
  await withEnvironment({ PATH: scratch() }, () => expect(repo.look()).rejects.toThrow('git was not found'));
});

describe('a repository is only data', () => {
  test('no filter, diff driver, monitor or hook of its own runs', async () => {
    const repo = Repo.of({ ...HOME, notes: '1', '.gitattributes': '* filter=a=b diff=spy\n' });
    const base = repo.git('rev-parse', 'HEAD');
    const trace = path.join(scratch(), 'ran');
    repo.write({ '.git/hooks/post-index-change': `#!/bin/sh\ntouch ${trace}\nexit 1\n`, [LAMP]: lamp(2), notes: '2' });
    const spy = repo.at('.git/hooks/post-index-change');
    fs.chmodSync(spy, 0o755);
    for (const key of ['filter.a=b.clean', 'diff.spy.textconv', 'diff.external', 'core.fsmonitor'])
      repo.git('config', key, spy);
    repo.git('config', 'filter.a=b.required', 'true');
    expect(await repo.changes(base)).toEqual([`modified ${LAMP}`, 'modified notes']);
    for (const args of [['status'], ['diff'], ['log', '-p']]) await new Git(repo.root).text(args);
    expect(fs.existsSync(trace)).toBe(false);
    expect(() => repo.git('diff')).toThrow();
    expect(fs.existsSync(trace)).toBe(true);
  });

  test('no revision is taken for an option', async () => {
    const repo = Repo.of();
    const git = new Git(repo.root);
    for (const revision of ['--all', '--output=x', '-h', '^main', 'main..main', 'a\0b', '']) {
      expect(await git.commitOf(revision)).toBeUndefined();
    }
    expect(await git.commitOf(':/Change')).toBe(await git.commitOf('main'));
  });

  test('no link or path leads outside it', async () => {
    const outside = new Repo().write({ 'lamp.py': 'def secret(): pass\n' });
    const repo = Repo.of({ ...HOME, 'kept.py': '' });
    fs.symlinkSync(outside.at('lamp.py'), repo.at('link.py'));
    const commit = repo.commit();
    fs.rmSync(repo.at('home'), { recursive: true });
    fs.symlinkSync(outside.root, repo.at('home'));
    await repo.index.read({ rules: RULES }, async ({ graph, skipped, textOf }) => {
      expect(graph.files()).toEqual(['kept.py']);
      expect(skipped.map((file) => file.path)).toEqual([LAMP, 'link.py']);
      for (const file of [LAMP, 'link.py', outside.at('lamp.py'), path.relative(repo.root, outside.at('lamp.py'))]) {
        expect(textOf(file)).toBeUndefined();
      }
    });
    expect((await repo.look({ commit })).skipped).toMatchObject([{ path: 'link.py' }]);
  });
});
