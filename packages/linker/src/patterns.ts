import { UNKNOWN } from '@crg/core';

/** Tests texts against one with unknown parts. It never backtracks, whatever the pattern. */
export function matcherOf(pattern: string): (text: string) => boolean {
  const [first, ...rest] = pattern.split(UNKNOWN);
  const last = rest.pop();
  if (last === undefined) return (text) => text === first;
  return (text) => {
    let at = text.startsWith(first) ? first.length : -1;
    for (const part of rest) {
      const found = at < 0 ? -1 : text.indexOf(part, at);
      at = found < 0 ? -1 : found + part.length;
    }
    return at >= 0 && text.length - last.length >= at && text.endsWith(last);
  };
}
