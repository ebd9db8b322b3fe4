import { type Analysis, type SecurityKeywords, splitWords } from '@crg/core';

const defaults = {
  keywords: [
    'admin', 'auth', 'connect', 'credential', 'crypt', 'decrypt', 'encrypt', 'execute', 'hash', 'http', 'login', 'password', 'permission',
    'privilege', 'query', 'request', 'sanitize', 'secret', 'session', 'sign', 'socket', 'sql', 'token', 'validate', 'verify',
  ],
  /** Match anywhere in the qualified name, so that `author` holds `auth`. */
  substring: false,
};

const ENDINGS = ['', 's', 'es', 'ed', 'ing', 'er', 'ers', 'or', 'ors', 'ion', 'ions', 'ation', 'ations', 'able'];
const PREFIXES = ['', 'un', 're', 'de', 'dis', 'in', 'pre'];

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

function formsOf(stem: string): string[] {
  const roots = [stem, stem.replace(/e$/, ''), stem.replace(/y$/, 'i')];
  const inflected = [stem, `${stem}s`, ...roots.flatMap((root) => ENDINGS.slice(2).map((ending) => root + ending))];
  return PREFIXES.flatMap((prefix) => inflected.map((form) => prefix + form)).filter((form) => form === stem || !FALSE_FRIENDS.test(form));
}

/** Finds the keywords among the words of a text. A keyword of several words, `api_key`, matches them in a row. */
function wordMatcher(keywords: readonly string[]): (text: string) => string[] {
  const keywordOf = new Map<string, string>();
  for (const keyword of keywords) {
    const stems = [splitWords(keyword).join(''), ...(Object.hasOwn(OTHER_STEMS, keyword) ? OTHER_STEMS[keyword] : [])];
    for (const form of stems.flatMap(formsOf)) keywordOf.set(form, keyword);
  }
  for (const keyword of keywords) keywordOf.set(splitWords(keyword).join(''), keyword);
  const phrases = keywords.map(splitWords).filter((words) => words.length > 1);
  return (text) => {
    const words = splitWords(text);
    const joined = phrases.flatMap((phrase) =>
      words.flatMap((word, at) => (word === phrase[0] ? words.slice(at, at + phrase.length).join('') : [])));
    return [...words, ...joined].flatMap((word) => keywordOf.get(word) ?? []);
  };
}

export const securityKeywords: Analysis<SecurityKeywords, typeof defaults> = {
  id: 'security-keywords',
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
