import type { ParserTools } from '@crg/core';

/** What every language's `createParser` is given. Nothing heavy loads until it is used. */
export const parserTools: ParserTools = {
  fromQueries: async (source) => (await import('./queries/query-parser.js')).createQueryParser(source),
};
