import type { Parser } from '@crg/core';
import { createTreeSitterParser } from '@crg/tree-sitter';
import { expressionRules } from './expressions.js';
import { RustExtractor } from './extractor.js';
import { importRules } from './imports.js';
import { itemRules, visitItems } from './items.js';
import { repairs } from './repairs.js';
import { typeRules } from './types.js';

const strings = ['string_literal', 'raw_string_literal', 'char_literal'];

export const createParser = (): Promise<Parser> =>
  createTreeSitterParser({
    grammar: {
      wasm: new URL('../grammars/tree-sitter-rust.wasm', import.meta.url),
      comments: ['line_comment', 'block_comment'],
      strings,
      leaves: [
        ...strings,
        'identifier',
        'field_identifier',
        'type_identifier',
        'integer_literal',
        'lifetime',
        'visibility_modifier',
      ],
      repairs,
      tokens: ['_'],
    },
    rules: { ...expressionRules, ...importRules, ...itemRules, ...typeRules },
    extractor: RustExtractor,
    file: (x, root) => void visitItems(x, root.children),
  });
