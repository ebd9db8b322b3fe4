import { diffArrays } from 'diff';
import { clip, type OwnLine, type SymbolTexts } from '@crg/reports';
import { TOKEN } from '../change/signatures.js';

/** Past these, an edit is too large to be a repeated one. */
const MOST = { lines: 12, tokens: 40, kinds: 2 };
const QUOTE_LENGTH = 60;

const isComment = (token: string): boolean => /^(\/[/*]|#\s)/.test(token);

/** A sentence in quotes is split, so that one word replaced in many sentences is one edit. */
const wordsOf = (token: string): string[] => (/^["'].*\s/.test(token) ? token.match(/[\w$]+|[^]/g)! : [token]);

/** The tokens of the lines that the other side lacks, each with the space before it. */
function tokensOnlyIn(lines: readonly OwnLine[], others: readonly OwnLine[]): string[] | undefined {
  const shared = new Set(others.map(({ text }) => text.trim()));
  const own = lines.map(({ text }) => text.trim()).filter((text) => !shared.has(text) && !/^(\*|\/\*)/.test(text));
  if (own.length > MOST.lines) return undefined;
  const tokens = (own.join('\n').match(TOKEN) ?? []).flatMap(wordsOf);
  return tokens.flatMap((token, at) =>
    token.trim() && !isComment(token) ? [tokens[at - 1]?.trim() === '' ? ` ${token}` : token] : [],
  );
}

/** A small edit in words that do not depend on where it was made: `400 → 403`, `adds readonly`. */
export function smallEdit({ before, after }: SymbolTexts): { key: string; words: string } | undefined {
  const [was, is] = [tokensOnlyIn(before, after), tokensOnlyIn(after, before)];
  const comparator = (a: string, b: string): boolean => a.trim() === b.trim();
  const parts = was && is && diffArrays(was, is, { comparator, maxEditLength: MOST.tokens });
  if (!parts) return undefined;
  const textAt = (at: number): string => parts[at].value.join('').trim();
  const steps = parts.flatMap(({ added, removed }, at) => {
    if (removed) return parts[at + 1]?.added ? `${textAt(at)} → ${textAt(at + 1)}` : `removes ${textAt(at)}`;
    return added && !parts[at - 1]?.removed ? `adds ${textAt(at)}` : [];
  });
  const kinds = [...new Set(steps)].sort();
  if (kinds.length === 0 || kinds.length > MOST.kinds) return undefined;
  return { key: kinds.join('\n'), words: kinds.map((kind) => clip(kind, QUOTE_LENGTH)).join(' and ') };
}
