import type { Framework } from '@crg/core';
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';

/** What can be read of a damaged config is used, so without a warning imports would fail in silence. */
export const configFaults: Framework = {
  id: 'typescript-configs',
  files: [
    {
      matches: (path) => /(^|\/)([jt]sconfig(\.[\w.-]+)?\.json|deno\.jsonc?)$/.test(path),
      parse(text) {
        const errors: ParseError[] = [];
        parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
        if (errors.length === 0) return;
        const [{ error, offset }] = errors;
        throw new Error(`${printParseErrorCode(error)} at line ${text.slice(0, offset).split('\n').length}`);
      },
      wire() {},
    },
  ],
};
