import {
  type Analysis,
  type Plugin,
  PLUGIN_API_VERSION,
  SECURITY_KEYWORDS,
  type SecurityKeywords,
  splitWords,
} from '@crg/core';

const defaults = {
  keywords: [
    'admin',
    'auth',
    'connect',
    'credential',
    'crypt',
    'decrypt',
    'encrypt',
    'execute',
    'hash',
    'http',
    'login',
    'password',
    'permission',
    'privilege',
    'query',
    'request',
    'sanitize',
    'secret',
    'session',
    'sign',
    'socket',
    'sql',
    'token',
    'validate',
    'verify',
  ],
  /** Match anywhere in the qualified name, so that `author` holds `auth`. */
  substring: false,
};

const ENDINGS = 'es|ed|ing|ers?|ors?|ions?|ations?|able';
const PREFIXES = 'un|re|de|dis|in|pre';

/** Stems that no rule derives from their keyword. */
const OTHER_STEMS: Readonly<Record<string, readonly string[]>> = {
  admin: ['administrate', 'administer', 'administrative', 'sysadmin', 'superadmin'],
  auth: ['authenticate', 'authorize', 'authorise', 'authn', 'authz', 'oauth'],
  crypt: ['crypto', 'cryptography', 'cryptographic', 'bcrypt', 'scrypt'],
  execute: ['exec'],
  login: ['logon'],
  password: ['passwd'],
  query: ['subquery', 'queryset', 'querystring'],
  sanitize: ['sanitise'],
  sign: ['signature', 'signin', 'signup', 'signout'],
  socket: ['websocket'],
  sql: ['sqlite', 'mysql', 'postgresql', 'mssql', 'nosql'],
  verify: ['verification'],
};

/** Words that the rules derive, and that mean something else. */
const FALSE_FRIENDS = /^(authors?|(de|re)sign(s|ed|ing|ers?|ations?)?)$/;

function formsOf(keyword: string): RegExp {
  const stems = [splitWords(keyword).join(''), ...(Object.hasOwn(OTHER_STEMS, keyword) ? OTHER_STEMS[keyword] : [])];
  const roots = stems.flatMap((stem) => [stem, stem.replace(/e$/, ''), stem.replace(/y$/, 'i')]);
  return new RegExp(`^(${PREFIXES})?((${stems.join('|')})s?|(${roots.join('|')})(${ENDINGS}))$`);
}

/** Finds the keywords among the words of a text. A keyword of several words, `api_key`, matches them in a row. */
function wordMatcher(keywords: readonly string[]): (text: string) => string[] {
  const forms = keywords
    .filter((keyword) => splitWords(keyword).length > 0)
    .map((keyword) => ({ keyword, pattern: formsOf(keyword) }));
  const known = new Map(keywords.map((keyword) => [splitWords(keyword).join(''), [keyword]]));
  function keywordsOf(word: string): string[] {
    if (!known.has(word)) {
      const matching = FALSE_FRIENDS.test(word) ? [] : forms.filter(({ pattern }) => pattern.test(word));
      known.set(
        word,
        matching.slice(-1).map(({ keyword }) => keyword),
      );
    }
    return known.get(word)!;
  }
  const phrases = keywords.map(splitWords).filter((words) => words.length > 1);
  return (text) => {
    const words = splitWords(text);
    const joined = phrases.flatMap((phrase) =>
      words.flatMap((word, at) => (word === phrase[0] ? words.slice(at, at + phrase.length).join('') : [])),
    );
    return [...words, ...joined].flatMap(keywordsOf);
  };
}

const securityKeywords: Analysis<SecurityKeywords, typeof defaults> = {
  id: SECURITY_KEYWORDS,
  defaults,
  run({ settings: { keywords, substring } }) {
    const match = substring
      ? (text: string) => keywords.filter((keyword) => text.toLowerCase().includes(keyword.toLowerCase()))
      : wordMatcher(keywords);
    const inPath = new Map<string, string[]>();
    return {
      in({ file_path: path, qualified_name: name }) {
        if (!inPath.has(path)) inPath.set(path, match(path));
        return [...new Set([...inPath.get(path)!, ...match(name.slice(path.length))])].sort();
      },
    };
  },
};

const plugin: Plugin = {
  name: '@crg/analysis-security-keywords',
  apiVersion: PLUGIN_API_VERSION,
  analyses: [securityKeywords],
};
export default plugin;
