const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{N}+/gu;

/** The words of an identifier or path, in lower case: `parseHTTPHeader` has three. */
export const splitWords = (text: string): string[] => (text.match(WORD) ?? []).map((word) => word.toLowerCase());

/** `1 caller`, `2 callers`. */
export const counted = (count: number, singular: string, plural = `${singular}s`): string =>
  `${count} ${count === 1 ? singular : plural}`;

/** Scores have four places. */
export const roundScore = (score: number): number => Math.round(score * 10_000) / 10_000;

/** The method names that an entry of `GraphNode.possibleCalls` with a `*` stands for. */
export const reflectedNames = (pattern: string): RegExp =>
  new RegExp(`^${pattern.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}$`);

/** The entry of `GraphNode.possibleCalls` for outside code that may call any method of a class. */
export const anyMethodOf = (qualifiedName: string): string => `${qualifiedName}.*`;

/** The inverse of `anyMethodOf`. */
export const classCalledBack = (possibleCall: string): string | undefined =>
  possibleCall.endsWith('.*') && possibleCall.includes('::') ? possibleCall.slice(0, -2) : undefined;

/** Whether an entry of `GraphNode.possibleCalls` is a qualified name: a function's, or that of a part of the class. */
export const namesFunction = (possibleCall: string): boolean =>
  possibleCall.includes('::') && !possibleCall.endsWith('.*');
