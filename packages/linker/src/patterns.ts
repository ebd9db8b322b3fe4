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

/** Whether two texts, either of which may have unknown parts, may be the same. */
export function mayBeEqual(pattern: string, other: string): boolean {
  if (!other.includes(UNKNOWN)) return matcherOf(pattern)(other);
  if (!pattern.includes(UNKNOWN)) return matcherOf(other)(pattern);
  const [ours, theirs] = [pattern.split(UNKNOWN), other.split(UNKNOWN)];
  const [ourEnd, theirEnd] = [ours.at(-1)!, theirs.at(-1)!];
  return (
    (ours[0].startsWith(theirs[0]) || theirs[0].startsWith(ours[0])) &&
    (ourEnd.endsWith(theirEnd) || theirEnd.endsWith(ourEnd))
  );
}
