import { once } from 'node:events';
import http from 'node:http';
import { checkPlugin } from '../../preset/src/testkit.js';
import { functions, names, numberedNames, open, Repo, scratch, tokensOf } from './support.js';

const APP = {
  'api.py': `from fastapi import APIRouter, FastAPI
from deps import current_user
router = APIRouter(prefix="/api/v1/users")
@router.post("/signup")
def register(): return current_user()
@router.delete("/{id}")
def remove(id): pass
app = FastAPI()
app.include_router(router)
`,
  'deps.py': `class Account:
    email: str
# Validates the bearer's claims.
def current_user():
    return jwt.decode("expired credentials")
def mail(account: Account):
    return account.email
`,
  'test_deps.py': `from deps import current_user, mail\n${functions(['test_a', 'test_b'], 'current_user()')}def test_c(): mail(1)\n`,
};
const first = async (repository, query) => (await repository.search({ query })).results[0]?.name;

test('search reads comments, strings, bodies and URLs, and a refreshed index ranks like a cold one', async () => {
  const repo = Repo.of(APP);
  const repository = await open(repo);
  for (const query of ['where is the JWT validated', 'claim', 'credentials expire', 'currentUser'])
    expect(await first(repository, query)).toBe('current_user');
  expect(await first(repository, '/users/signup')).toBe('POST /api/v1/users/signup');
  repo.write({ 'deps.py': APP['deps.py'].replace('claims', 'promises'), 'test_deps.py': null });
  expect([await first(repository, 'claim'), await first(repository, 'promise')]).toEqual([undefined, 'current_user']);
  const cold = await open(repo, { dataDir: scratch() });
  expect(await repository.search({ query: 'user account' })).toEqual(await cold.search({ query: 'user account' }));
});

test('before an edit: a symbol, a field and a URL', async () => {
  const repository = await open(Repo.of(APP));
  const reached = async (symbol) =>
    (await repository.impact({ symbol, maxDepth: 1 })).impacted_nodes.map(({ name }) => name);
  expect(await reached('current_user')).toEqual(['register', 'test_a', 'test_b']);
  expect(await reached('Account.email')).toEqual(['mail']);
  expect(names((await repository.tests({ symbol: 'Account.email' })).tests)).toEqual(['test_deps.py::test_c']);
  for (const target of ['/users/signup', 'post http://localhost:8000/api/v1/users/signup?a=1'])
    expect(names((await repository.query({ pattern: 'handlers_of', target })).results)).toEqual(['api.py::register']);
  await expect(repository.impact({ symbol: 'curent_user' })).rejects.toThrow('deps.py::current_user');
});

test('a member is found through a type that inherits it, and the nearest one wins', async () => {
  const heirs = 'from deps import Account\nclass Staff(Account):\n    def pay(self): pass\nclass Boss(Staff): pass\n';
  const repository = await open(Repo.of({ ...APP, 'staff.py': `${heirs}class Own(Staff):\n    pay = 1\n` }));
  const targetOf = async (target) => (await repository.query({ pattern: 'references_to', target })).target;
  expect(await targetOf('Boss.email')).toBe('deps.py::Account.email');
  expect(await targetOf('Boss.pay')).toBe('staff.py::Staff.pay');
  expect(await targetOf('Own.pay')).toBe('staff.py::Own.pay');
  expect(await targetOf('Boss.absent')).toBeUndefined();
});

test('a compact search lists five results unless told, and a compact rename every file', async () => {
  const many = functions(numberedNames('send_', 8), 'mail(1)');
  const repository = await open(Repo.of({ ...APP, 'a.py': `from deps import mail\n${many}` }));
  const listed = async (options) => (await repository.search({ query: 'send', ...options })).results.length;
  const detailLevel = 'compact';
  expect([await listed(), await listed({ detailLevel }), await listed({ detailLevel, limit: 7 })]).toEqual([8, 5, 7]);
  const { edits } = await repository.refactor({ oldName: 'mail', newName: 'post', maxResults: 3, detailLevel });
  expect(edits.map((line) => line.split(':')[0])).toEqual(['a.py', 'deps.py', 'test_deps.py']);
});

test('a compact answer has a line of at most 40 tokens for each result, with tests folded', async () => {
  const long = `${numberedNames('深い', 12).join('/')}/m.py`;
  const repository = await open(
    Repo.of({ ...APP, [long]: `from deps import mail\n${functions([numberedNames('x', 40).join('_')], 'mail(1)')}` }),
  );
  const ask = (target) => repository.query({ pattern: 'callers_of', target, detailLevel: 'compact' });
  expect((await ask('current_user')).results).toEqual(['register api.py:5', 'test_deps.py:3 (2 places in tests)']);
  const [line] = (await ask('mail')).results;
  expect([line.endsWith('/m.py:3'), tokensOf(JSON.stringify(line)) <= 40]).toEqual([true, true]);
  expect(tokensOf(JSON.stringify(await ask('nowhere')))).toBeLessThan(40);
});

describe('embeddings', () => {
  let server, requests, reply;
  /** A model that knows one synonym. */
  const model = ({ input }) => ({
    data: input.map((text, index) => ({ index, embedding: /mail|postage/.test(text) ? [1, 0] : [0, 1] })).reverse(),
  });
  beforeEach(async () => {
    [requests, reply] = [[], (body) => [200, model(body)]];
    server = http.createServer(async (request, response) => {
      const body = JSON.parse(Buffer.concat(await request.toArray()));
      requests.push({ ...body, url: request.url, authorization: request.headers.authorization });
      const [status, answer] = reply(body);
      response.writeHead(status, { 'retry-after': '0', location: '/moved' }).end(JSON.stringify(answer));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    Object.assign(process.env, {
      CRG_OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1/`,
      CRG_OPENAI_MODEL: 'toy',
      CRG_OPENAI_API_KEY: 'sesame',
      XDG_CACHE_HOME: scratch(),
    });
  });
  afterEach(() => {
    server.close().closeAllConnections();
    for (const name of ['CRG_OPENAI_BASE_URL', 'CRG_OPENAI_MODEL', 'CRG_OPENAI_API_KEY', 'XDG_CACHE_HOME'])
      delete process.env[name];
  });

  test('add meaning once asked for, and only what was edited is sent again', async () => {
    const repo = Repo.of(APP);
    const repository = await open(repo);
    expect([await first(repository, 'postage'), requests]).toEqual([undefined, []]);
    expect(await repository.embed()).toMatchObject({ newly_embedded: 7, total_embeddings: 7 });
    expect(requests).toMatchObject([{ url: '/v1/embeddings', model: 'toy', authorization: 'Bearer sesame' }]);
    expect(await first(repository, 'postage')).toBe('Account');
    repo.write({ 'new.py': functions(['stamp'], '"mail"') });
    const found = await repository.search({ query: 'postage', limit: 3 });
    expect([found.search_mode, ...found.results.map(({ name }) => name)]).toEqual([
      'hybrid',
      'Account',
      'mail',
      'stamp',
    ]);
    expect(requests.slice(1).map(({ input }) => input.length)).toEqual([1, 1, 1]);
  });

  test("may come from a stranger's provider, which the test kit checks", async () => {
    const pluginWith = (embed) => ({
      name: 'house',
      apiVersion: 1,
      embeddingProviders: [{ id: 'house', connect: async () => ({ identity: 'house', batchSize: 2, embed }) }],
    });
    const plugin = pluginWith(async (texts) => texts.map(({ length }) => [1, length]));
    await checkPlugin(plugin);
    await expect(checkPlugin(pluginWith(async () => []))).rejects.toThrow('one vector for each text');
    expect([(await (await open(Repo.of(APP), { plugins: [plugin] })).embed()).total_embeddings, requests]).toEqual([
      7,
      [],
    ]);
  });

  test("are off without an endpoint, whatever the repository's files say", async () => {
    const url = process.env.CRG_OPENAI_BASE_URL;
    delete process.env.CRG_OPENAI_BASE_URL;
    const repo = Repo.of({ ...APP, '.env': `CRG_OPENAI_BASE_URL=${url}\n` });
    await expect((await open(repo)).embed()).rejects.toThrow('Embeddings are off');
    repo.write({ 'crg.config.json': JSON.stringify({ endpoint: url }) });
    await expect((await open(repo)).embed()).rejects.toThrow('unknown key "endpoint"');
    expect(requests).toEqual([]);
  });

  test('go in bounded batches, wait for a busy server, and keep what came before a failure', async () => {
    const repository = await open(Repo.of({ 'a.py': functions(numberedNames('f', 70), `"${'x'.repeat(2000)}"`) }));
    reply = (body) => (requests.length === 2 ? [200, model(body)] : [429, 'slow down']);
    await expect(repository.embed()).rejects.toThrow('answered 429');
    expect(requests.map(({ input }) => input.length)).toEqual([64, 64, 6, 6, 6, 6]);
    expect(requests[0].input[0]).toHaveLength(1200);
    reply = (body) => [200, model(body)];
    expect(await repository.embed()).toMatchObject({ newly_embedded: 6, total_embeddings: 70 });
  });

  test('name the cause of a bad answer, and never the key', async () => {
    const repository = await open(Repo.of({ 'a.py': functions(['f', 'g'], 1) }));
    for (const [answer, reason] of [
      [[401, 'wrong key sesame'], 'answered 401: "wrong key [key]"'],
      [[307, ''], 'redirect'],
      [[200, { oops: 1 }], 'no list of embeddings'],
      [[200, { data: [{ index: 0, embedding: [1] }] }], 'one vector of numbers for each'],
      [[200, { data: [[1], [1, 2]].map((embedding, index) => ({ index, embedding })) }], 'differ in length'],
    ]) {
      reply = () => answer;
      await expect(repository.embed()).rejects.toThrow(reason);
    }
    await expect(repository.embed({ endpoint: 'localhost:1' })).rejects.toThrow('http or https URL');
  });
});
