import type { Language, Parser } from '@crg/core';
import { parserTools } from '@crg/indexer';

const parsers = new WeakMap<Language, Parser>();

/** For texts that are no file of the index. */
export async function parserOf(language: Language): Promise<Parser> {
  if (!parsers.has(language)) parsers.set(language, await language.createParser(parserTools));
  return parsers.get(language)!;
}
