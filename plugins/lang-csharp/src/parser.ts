import type { Parser } from '@crg/core';
import { blank, createTreeSitterParser, Extractor } from '@crg/tree-sitter';
import { expressionRules } from './expressions.js';
import { memberRules } from './members.js';
import { namespaceRules, visitFile } from './namespaces.js';
import { typeRules } from './types.js';

const strings = ['string_literal', 'verbatim_string_literal', 'raw_string_literal', 'character_literal'];

export const createParser = (): Promise<Parser> => createTreeSitterParser({
  grammar: {
    wasm: new URL('../grammars/tree-sitter-c_sharp.wasm', import.meta.url),
    comments: ['comment', 'preproc_region', 'preproc_endregion'],
    strings: [...strings, 'interpolated_string_expression'],
    leaves: [...strings, 'identifier', 'modifier', 'integer_literal', 'predefined_type'],
    tokens: ['this', 'base'],
    // Without its `#if` and `#endif`, a lone branch is ordinary code wherever it stands.
    prepare: (text) => text.replace(/^([ \t]*#if\b.*)((?:\n(?![ \t]*#(?:if|el|endif)).*)*\n)([ \t]*#endif\b.*)/gm,
      (_, open: string, code: string, close: string) => blank(open) + code + blank(close)),
  },
  rules: { ...expressionRules, ...memberRules, ...namespaceRules, ...typeRules },
  extractor: Extractor,
  file: visitFile,
});
