import type { Parser } from '@crg/core';
import { createTreeSitterParser, Extractor } from '@crg/tree-sitter';
import { declarationRules } from './declarations.js';
import { forms } from './forms.js';
import { repairs } from './repairs.js';
import { statementRules } from './statements.js';
import { typeRules } from './types.js';

const strings = ['interpreted_string_literal', 'raw_string_literal', 'rune_literal'];

export const createParser = (): Promise<Parser> =>
  createTreeSitterParser({
    grammar: {
      wasm: new URL('../grammars/tree-sitter-go.wasm', import.meta.url),
      comments: ['comment'],
      strings,
      leaves: [...strings, 'identifier', 'field_identifier', 'type_identifier', 'int_literal'],
      repairs,
      tokens: [':=', '<-'],
    },
    rules: { ...declarationRules, ...statementRules, ...typeRules },
    forms,
    calls: ['call_expression', 'composite_literal'],
    extractor: Extractor,
  });
