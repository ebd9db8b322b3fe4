import fs from 'node:fs';
import http from 'node:http';
import { GLOW, HOME, lamp, names, open, Repo, withEnvironment } from './support.js';

const detect = async (repo, options = {}) => (await open(repo)).detectChanges(options);

function cloneOf(origin, ...flags) {
  const clone = new Repo();
  clone.git('clone', '-q', ...flags, `file://${origin.root}`, '.');
  return clone;
}

function withPullRequest(ref, files = { 'home/lamp.py': lamp(2) }) {
  const origin = Repo.of();
  const clone = cloneOf(origin);
  origin.git('checkout', '-q', '--detach');
  origin.git('update-ref', ref, origin.write(files).commit());
  origin.git('checkout', '-q', 'main');
  return { origin, clone };
}

describe('the base', () => {
  test('of a branch, detached or not, is where it left the default branch', async () => {
    const repo = Repo.of();
    const fork = repo.git('rev-parse', 'HEAD');
    repo.write({ 'home/door.py': 'def shut():\n    return 1\n' }).commit();
    repo.git('checkout', '-qb', 'brighter', fork);
    for (const watts of [2, 3]) repo.write({ 'home/lamp.py': lamp(watts) }).commit();
    const reports = [await detect(repo), await detect(repo, { base: 'main' })];
    repo.git('checkout', '-q', '--detach');
    for (const report of [...reports, await detect(repo)])
      expect([report.base, names(report.changed_functions)]).toEqual([fork, [GLOW]]);
  });

  test('is HEAD only if a tracked file is modified or a source file is untracked', async () => {
    const repo = Repo.of({ ...HOME, '.crgignore': 'drafts/\n' });
    const [parent, head] = [repo.git('rev-parse', 'HEAD'), repo.write({ 'home/lamp.py': lamp(2) }).commit()];
    expect((await detect(repo.write({ 'notes.txt': 'x', 'drafts/a.py': lamp(1) }))).base).toBe(parent);
    expect((await detect(repo.write({ 'new.py': lamp(1) }))).base).toBe(head);
    expect((await detect(repo.write({ 'new.py': null, 'home/lamp.py': lamp(3) }))).base).toBe(head);
  });

  test('of a first commit, and before one, is the empty tree, which can be given back', async () => {
    const unborn = new Repo();
    unborn.git('init', '-q');
    for (const repo of [Repo.of(), unborn.write(HOME)]) {
      const report = await detect(repo);
      expect(names(report.changed_functions).sort()).toEqual([GLOW, 'home/room.py::evening']);
      expect(await detect(repo, { base: report.base })).toEqual(report);
    }
  });

  test('that is unknown, an option or beyond a shallow clone is an error that names the cure', async () => {
    const origin = Repo.of();
    origin.write({ 'home/lamp.py': lamp(2) }).commit();
    origin.git('branch', 'release');
    await expect(detect(origin, { base: 'nowhere' })).rejects.toThrow(/"nowhere" is not a commit.*fetch/);
    await expect(detect(origin, { base: '--all' })).rejects.toThrow(/is not a commit/);
    await expect(detect(cloneOf(origin), { base: 'release' })).rejects.toThrow(/origin\/release/);
    await expect(detect(cloneOf(origin, '--depth', '1'))).rejects.toThrow(/shallow.*fetch-depth/);
  });

  test('does not exist outside git, where the impact of a file still does', async () => {
    const repository = await open(new Repo().write(HOME));
    await expect(repository.detectChanges()).rejects.toThrow(/not in a git repository/);
    expect(names((await repository.impact({ changedFiles: ['home/lamp.py'] })).impacted_nodes)).toEqual([
      'home/room.py::evening',
    ]);
  });
});

describe('a head', () => {
  test('is read from objects, and the working tree answers for itself afterwards', async () => {
    const repo = Repo.of();
    const head = repo.write({ 'home/lamp.py': lamp(2) }).commit();
    const repository = await open(repo.write({ 'home/room.py': 'def night():\n    return 0\n' }));
    const before = await repository.detectChanges();
    const report = await repository.detectChanges({ head: 'HEAD' });
    expect([report.head, names(report.changed_functions), report.changed_functions[0].factors[4].value]).toEqual([
      head,
      [GLOW],
      1,
    ]);
    expect(await repository.detectChanges()).toEqual(before);
  });

  test('that the base contains is an error, not an empty change', async () => {
    const repo = Repo.of();
    repo.write({ 'home/lamp.py': lamp(2) }).commit();
    await expect(detect(repo, { head: 'HEAD~1', base: 'main' })).rejects.toThrow(/already contains/);
  });

  test('cannot set its own rules, nor can a gated change', async () => {
    const rules = {
      '.crgignore': 'home/\n',
      'crg.config.json': '{"risk_levels": {"medium": 1, "high": 1, "critical": 1}}',
    };
    const repo = Repo.of().write({ 'home/lamp.py': lamp(2), ...rules });
    expect((await detect(repo)).changed_functions).toEqual([]);
    expect((await detect(repo, { failOn: 'medium' })).gate.tripped).toBe(true);
    const report = await detect(repo, { head: repo.commit() });
    expect([report.risk_level, names(report.changed_functions)]).toEqual(['medium', [GLOW]]);
    expect(report.warnings.join()).toMatch(/\.crgignore.*crg\.config\.json/);
  });
});

describe('a pull request', () => {
  test.each(['refs/pull/7/head', 'refs/merge-requests/7/head'])(
    'at %s leaves files and refs as they were',
    async (ref) => {
      const { origin, clone } = withPullRequest(ref);
      origin.write({ 'home/door.py': 'def shut():\n    return 1\n' }).commit();
      const state = () => [
        clone.git('for-each-ref'),
        clone.git('status', '--porcelain'),
        fs.existsSync(clone.at('.git/FETCH_HEAD')),
      ];
      const before = state();
      expect(names((await (await open(clone)).review({ prNumber: 7 })).review_priorities)).toEqual([GLOW]);
      expect(state()).toEqual(before);
    },
  );

  test('that is missing, merged or out of reach is an error that says so', async () => {
    const { origin, clone } = withPullRequest('refs/pull/7/head');
    await expect(detect(clone, { prNumber: 8 })).rejects.toThrow(/no pull request 8/);
    origin.git('merge', '-q', 'refs/pull/7/head');
    await expect(detect(clone, { prNumber: 7 })).rejects.toThrow(/already contains/);
    await expect(detect(origin, { prNumber: 7 })).rejects.toThrow(/could not be fetched.*origin/);
  });

  test('behind a password fails without asking for one', async () => {
    const server = http.createServer((_, response) =>
      response.writeHead(401, { 'www-authenticate': 'Basic realm="test"' }).end(),
    );
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const repo = Repo.of();
    fs.writeFileSync(repo.at('.git/ask.sh'), `#!/bin/sh\ntouch "${repo.at('.git/asked')}"\n`, { mode: 0o755 });
    repo.git('remote', 'add', 'origin', `http://127.0.0.1:${server.address().port}/home.git`);
    await withEnvironment({ GIT_ASKPASS: repo.at('.git/ask.sh'), no_proxy: '127.0.0.1' }, () =>
      expect(detect(repo, { prNumber: 7 })).rejects.toThrow(/could not be fetched.*Username/),
    ).finally(() => server.close());
    expect(fs.existsSync(repo.at('.git/asked'))).toBe(false);
  });
});
