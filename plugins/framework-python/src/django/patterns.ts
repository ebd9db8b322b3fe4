import { UNKNOWN } from '@crg/core';

const MAX_PATHS = 8;
const TOKEN = /\\.|\[(?:\\.|[^\]\\])*\]|\((?:\?P<\w+>|\?<?[:=!]|\?[a-z]+(?=\)))?|\{[\d,]*\}|[^]/g;

function parameter(opening: string, body: string): string {
  const name = /<(\w+)>/.exec(opening)?.[1] ?? 'arg';
  return /^(\\d|\[0-9\])(\+|\{[\d,]+\})$/.test(body)
    ? `{${name}:int}`
    : /^\.[*+]\??$/.test(body)
      ? `{${name}:path}`
      : `{${name}}`;
}

/** Takes tokens up to the end of the group that they are in, and gives the paths that they spell. */
function readGroup(tokens: string[]): string[] {
  const finished: string[] = [];
  let paths = [''];
  for (let token = tokens.shift(); token && token !== ')'; token = tokens.shift()) {
    if (token === '|') {
      finished.push(...paths);
      paths = [''];
      continue;
    }
    let options = readAtom(token, tokens);
    const quantifier = /^([?*+]|\{.*\})$/.test(tokens[0] ?? '') ? tokens.shift() : undefined;
    if (quantifier && tokens[0] === '?') tokens.shift();
    // A request fits with or without the last slash anyway.
    if (quantifier === '?' && token !== '/') options = ['', ...options];
    else if (quantifier && token !== '/') options = [UNKNOWN];
    paths = paths.flatMap((head) => options.map((tail) => head + tail)).slice(0, MAX_PATHS);
  }
  return [...finished, ...paths].slice(0, MAX_PATHS);
}

function readAtom(token: string, tokens: string[]): string[] {
  if (/^([$^]|\\[AZ])$/.test(token)) return [''];
  if (/^(\\[dws]|\[.*)$/is.test(token) || (token === '.' && /^[*+]$/.test(tokens[0] ?? ''))) return [UNKNOWN];
  if (!token.startsWith('(')) return [token.replace(/^\\/, '')];
  const before = [...tokens];
  const inside = readGroup(tokens);
  if (token === '(?:') return inside;
  const isCapture = token === '(' || token.startsWith('(?P');
  return [isCapture ? parameter(token, before.slice(0, -tokens.length - 1).join('')) : ''];
}

/** The paths that a regular expression of `re_path` stands for: one for each way through its optional parts. */
export function pathsOfRegex(regex: string): string[] {
  const paths = [...new Set(readGroup([...(regex.match(TOKEN) ?? [])]))];
  // Leaving out a group between two slashes gives no path that anyone sends.
  return paths.filter((path) => paths.length === 1 || !path.includes('//'));
}
