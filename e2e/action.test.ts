import { execFile } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { Repo, scratch } from '../packages/review/test/support.js';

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
  if (request.method === 'POST') comments.push({ id: comments.length, user: { type: 'Bot' }, body });
  else comments[Number(pathname.split('/').at(-1))].body = body;
  return send(200, {});
});
beforeAll(() => new Promise((resolve) => api.listen(0, '127.0.0.1', resolve)));
afterAll(() => api.close());
beforeEach(() => void ([comments, writes, refuse] = [[], [], () => undefined]));

async function run(inputs = {}, event = PULL_REQUEST) {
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
    execFile('node', [MAIN], { cwd: repo.root, env }, (error, log) => resolve({ status: error?.code ?? 0, log })),
  );
  return {
    ...result,
    summary: fs.readFileSync(runner.at('summary'), 'utf8'),
    output: fs.readFileSync(runner.at('output'), 'utf8'),
  };
}

test('it writes the summary, the outputs, a SARIF log and one comment', async () => {
  const sarif = `${scratch()}/crg.sarif`;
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
