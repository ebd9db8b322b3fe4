import plugin from '../src/index.js';

const [securityKeywords] = plugin.analyses;

const found = (name, settings = {}) =>
  securityKeywords
    .run({ settings: { ...securityKeywords.defaults, ...settings } })
    .in({ file_path: name.split('::')[0], qualified_name: name });

test.each([
  ['authenticate', 'auth'],
  ['OAuthClient', 'auth'],
  ['isUnauthorized', 'auth'],
  ['signed', 'sign'],
  ['openConnection', 'connect'],
  ['parseHTTPHeader', 'http'],
  ['run_queries', 'query'],
  ['hashes', 'hash'],
  ['Validator', 'validate'],
  ['sanitizing', 'sanitize'],
  ['verified', 'verify'],
  ['DECRYPTION_KEY', 'decrypt'],
  ['SQLAlchemy', 'sql'],
  ['tokens2', 'token'],
])('%s holds %s', (name, keyword) => expect(found(`a.py::${name}`)).toEqual([keyword]));

test.each(['author', 'authors', 'design', 'designer', 'assign', 'signal', 'resign', 'secretary'])(
  '%s holds none',
  (name) => expect(found(`a.py::${name}`)).toEqual([]),
);

test('the path counts, and a keyword may have several words', () => {
  expect(found('auth/session.py::load')).toEqual(['auth', 'session']);
  expect(found('a.py::rotateApiKeys', { keywords: ['api_key', '(.'] })).toEqual(['api_key']);
});

test('substring matching is a setting', () => expect(found('a.py::author', { substring: true })).toEqual(['auth']));
