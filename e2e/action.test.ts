import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { functions, numberedNames, Repo, scratch } from '../packages/review/test/support.js';

const MAIN = fileURLToPath(new URL('../action/main.js', import.meta.url));
const MARKER = '<!-- code-review-graph-report -->';
const COMMENTS = '/repos/acme/home/issues/5/comments';

const repo = Repo.of();
const base = repo.git('rev-parse', 'HEAD');
const head = repo.write({ 'home/lamp.py': 'def glow(watts):\n    return watts\n' }).commit();
const PULL_REQUEST = { pull_request: { number: 5, base: { sha: base }, head: { sha: head } } };

/** A stand-in for GitHub's API. `refuse` gives the status with which a request fails, if it does. */
let comments, writes, refuse;
const api = http.createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://localhost');
  const send = (status, body) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  const status =
    request.headers.authorization !== 'Bearer secret' ? 401 : pathname === '/user' ? 403 : refuse(request.method);
  if (status) return send(status, { message: 'Refused\n::error::by the stand-in' });
  if (request.method === 'GET' && pathname === COMMENTS) {
    const [size, page] = ['per_page', 'page'].map((name) => Number(searchParams.get(name)));
    return send(200, comments.slice((page - 1) * size, page * size));
  }
  writes.push(`${request.method} ${pathname}`);
  const { body } = await json(request);
  if (body.length > 65_536) return send(422, { message: 'Body is too long (maximum is 65536 characters)' });
  if (request.method === 'POST') comments.push({ id: comments.length, user: { type: 'Bot' }, body });
  else comments[Number(pathname.split('/').at(-1))].body = body;
  return send(200, {});
});
beforeAll(() => new Promise((resolve) => api.listen(0, '127.0.0.1', resolve)));
afterAll(() => api.close());
beforeEach(() => void ([comments, writes, refuse] = [[], [], () => undefined]));

async function run(inputs = {}, event = PULL_REQUEST, cwd = repo.root) {
  const runner = new Repo().write({ event: JSON.stringify(event), summary: '', output: '' });
  const env = {
    PATH: process.env.PATH,
    RUNNER_TEMP: scratch(),
    GITHUB_API_URL: `http://127.0.0.1:${api.address().port}`,
    GITHUB_REPOSITORY: 'acme/home',
    GITHUB_EVENT_PATH: runner.at('event'),
    GITHUB_STEP_SUMMARY: runner.at('summary'),
    GITHUB_OUTPUT: runner.at('output'),
    INPUT_GITHUB_TOKEN: 'secret',
    ...inputs,
  };
  const result = await new Promise((resolve) =>
    execFile('node', [MAIN], { cwd, env }, (error, log) => resolve({ status: error?.code ?? 0, log })),
  );
  return {
    ...result,
    summary: fs.readFileSync(runner.at('summary'), 'utf8'),
    output: fs.readFileSync(runner.at('output'), 'utf8'),
  };
}

test('it writes the summary, the outputs, a SARIF log in a new folder, and one comment', async () => {
  const sarif = `${scratch()}/new/folder/crg.sarif`;
  const { status, summary, output } = await run({ INPUT_SARIF_FILE: sarif });
  expect([status, summary]).toEqual([0, expect.stringMatching(/1 broken use[^]*`home\/room.py:5`/)]);
  expect(fs.readFileSync(/^comment-file=(.*)\nverdict=broken\nrisk-level=medium\n/.exec(output)[1], 'utf8')).toBe(
    summary,
  );
  expect(JSON.parse(fs.readFileSync(sarif, 'utf8')).runs[0].results[0].ruleId).toBe('breaking-change');
  await run();
  expect([writes, comments[0].body, repo.git('status', '--porcelain')]).toEqual([
    [`POST ${COMMENTS}`],
    `${MARKER}\n${summary}`,
    '',
  ]);
});

test("it finds its comment on a later page after a server error, and leaves a person's copy of the marker alone", async () => {
  comments = Array.from({ length: 231 }, (_, id) => ({
    id,
    user: { type: id === 230 ? 'Bot' : 'User' },
    body: `${MARKER}\nOld`,
  }));
  const failures = [502];
  refuse = () => failures.pop();
  await run();
  expect([writes, comments[230].body]).toEqual([
    ['PATCH /repos/acme/home/issues/comments/230'],
    expect.stringContaining('broken use'),
  ]);
});

test('with a read-only token it warns, and still reports and gates', async () => {
  refuse = (method) => method !== 'GET' && 403;
  const { status, log, summary } = await run({ INPUT_FAIL_ON_BREAKING: 'true' });
  expect([status, summary]).toEqual([3, expect.stringContaining('Gate (breaking) failed')]);
  expect(log.match(/^::\w+::.{0,20}/gm)).toEqual(['::warning::The comment was not ', '::error::The gate (breaking) ']);
});

test('it applies several gates at once', async () => {
  const { status, summary } = await run({
    INPUT_FAIL_ON_BREAKING: 'true',
    INPUT_FAIL_ON_UNKNOWN: 'true',
    INPUT_FAIL_ON_RISK: 'high',
  });
  expect([status, summary]).toEqual([3, expect.stringContaining('Gate (breaking,unknown,high) failed')]);
});

test('it gates on risk, and reviews a push without a comment', async () => {
  const push = { before: base };
  expect([
    (await run({ INPUT_FAIL_ON_RISK: 'medium' }, push)).status,
    (await run({ INPUT_FAIL_ON_RISK: 'high' }, push)).status,
  ]).toEqual([3, 0]);
  expect(writes).toEqual([]);
});

test('a wrong input or base fails the job with the cause', async () => {
  expect(await run({ INPUT_FAIL_ON_RISK: 'severe' })).toMatchObject({
    status: 2,
    log: expect.stringMatching(/^::error::.*"severe"/),
  });
  expect(await run({ INPUT_BASE: 'nowhere' })).toMatchObject({
    status: 1,
    log: expect.stringMatching(/^::error::.*"nowhere"/),
  });
});

const pullRequest = (from, to) => ({ pull_request: { number: 5, base: { sha: from }, head: { sha: to } } });

function workspaceWith(clones, ...flags) {
  const workspace = scratch();
  for (const [folder, origin] of Object.entries(clones))
    repo.git('clone', '-q', ...flags, `file://${origin.root}`, `${workspace}/${folder}`);
  return workspace;
}

test('it reviews the merge that was checked out, with the lines of that commit', async () => {
  const uses = 'import lamp\n\ndef early():\n    return 1\n';
  const merged = Repo.of({ 'lamp.py': functions(['glow'], 1), 'use.py': uses, 'other.py': functions(['other'], 1) });
  const fork = merged.git('rev-parse', 'HEAD');
  const tip = merged.write({ 'lamp.py': functions(['shine'], 1) }).commit();
  merged.git('checkout', '-q', '--detach', fork);
  merged.write({ 'use.py': `${uses}\ndef late():\n    return lamp.glow()\n`, 'other.py': functions(['other'], 2) });
  merged.commit();
  merged.git('merge', '-q', '--no-edit', tip);
  const sarif = `${scratch()}/crg.sarif`;
  const inputs = { INPUT_FAIL_ON_BREAKING: 'true', INPUT_SARIF_FILE: sarif };
  const { status, summary } = await run(inputs, pullRequest(fork, tip), merged.root);
  expect([status, summary.includes('other.py')]).toEqual([3, false]);
  expect(JSON.parse(fs.readFileSync(sarif, 'utf8')).runs[0].results[0].locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: 'use.py' },
    region: { startLine: 7 },
  });
});

test("a new branch is reviewed from the event's default branch, and that branch from its last commit", async () => {
  const branch = Repo.of({ 'a.py': functions(['first'], 1), 'b.py': functions(['second'], 1) });
  branch.git('update-ref', 'refs/remotes/origin/develop', 'HEAD');
  branch.git('branch', '-m', 'feature');
  branch.write({ 'a.py': functions(['first'], 2) }).commit();
  branch.write({ 'b.py': functions(['second'], 2) }).commit();
  const push = { before: '0'.repeat(40), repository: { default_branch: 'develop' } };
  expect((await run({}, push, branch.root)).log).toContain('2 symbols changed');
  branch.git('update-ref', 'refs/remotes/origin/develop', 'HEAD');
  expect((await run({}, push, branch.root)).log).toContain('1 symbol changed');
});

test("a comment stays within GitHub's limit, and the job summary is whole", async () => {
  const users = functions(numberedNames('a_caller_whose_name_is_rather_long_', 450), `glow(), "${'long '.repeat(20)}"`);
  const wide = Repo.of({ 'lamp.py': functions(['glow'], 1), 'use.py': `from lamp import glow\n${users}` });
  const event = pullRequest(wide.git('rev-parse', 'HEAD'), wide.write({ 'lamp.py': '' }).commit());
  const { summary } = await run({ INPUT_MAX_TOKENS: '100000' }, event, wide.root);
  expect(summary.length).toBeGreaterThan(65_536);
  expect(comments.map(({ body }) => body)).toEqual([expect.stringMatching(/broken uses[^]*Left out/)]);
});

test("it finds a checkout with `path:` among other repositories', or is told which", async () => {
  const beside = workspaceWith({ 'src/home': repo, tools: Repo.of({ 'a.py': '' }) });
  expect((await run({}, PULL_REQUEST, beside)).summary).toContain('1 broken use');
  const twice = workspaceWith({ new: repo, old: repo });
  expect(await run({}, PULL_REQUEST, twice)).toMatchObject({ status: 2, log: expect.stringContaining('new, old') });
  expect((await run({ INPUT_PATH: 'new' }, PULL_REQUEST, twice)).summary).toContain('1 broken use');
});

test.each(['blob:none', 'tree:0'])('it fetches what a checkout with the filter %s lacks', async (filter) => {
  repo.git('config', 'uploadpack.allowFilter', 'true');
  const workspace = workspaceWith({ '.': repo }, `--filter=${filter}`);
  expect(repo.git('-C', workspace, 'rev-list', '--objects', '--missing=print', base)).toMatch(/^\?/m);
  expect(await run({}, PULL_REQUEST, workspace)).toMatchObject({
    status: 0,
    summary: expect.stringContaining('1 broken use'),
  });
});

test('it fetches a pull request that was not checked out', async () => {
  const origin = Repo.of();
  const workspace = workspaceWith({ '.': origin });
  const from = origin.git('rev-parse', 'HEAD');
  origin.git('update-ref', 'refs/pull/5/head', origin.write({ 'home/lamp.py': '' }).commit());
  const { summary } = await run({}, pullRequest(from, origin.git('rev-parse', 'HEAD')), workspace);
  expect(summary).toContain('broken use');
});

test('it reads a checkout that another user owns', async () => {
  // git's own switch for this test, since only root could give the folder away.
  const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  const bin = scratch();
  fs.writeFileSync(`${bin}/git`, `#!/bin/sh\nGIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec '${real}' "$@"\n`, { mode: 0o755 });
  const env = { PATH: `${bin}:${process.env.PATH}` };
  expect(() => execFileSync('git', ['status'], { cwd: repo.root, env, stdio: 'pipe' })).toThrow('dubious ownership');
  expect(await run(env)).toMatchObject({ status: 0, summary: expect.stringContaining('1 broken use') });
});
