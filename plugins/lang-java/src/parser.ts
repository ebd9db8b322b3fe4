import type { Parser } from '@crg/core';
import { createTreeSitterParser, Extractor } from '@crg/tree-sitter';
import { declarationRules, MODIFIERS } from './declarations.js';
import { expressionRules } from './expressions.js';
import { forms } from './forms.js';
import { disguise, repairs } from './repairs.js';
import { typeRules } from './types.js';

const strings = ['string_literal', 'character_literal'];

export const createParser = (): Promise<Parser> =>
  createTreeSitterParser({
    grammar: {
      wasm: new URL('../grammars/tree-sitter-java.wasm', import.meta.url),
      comments: ['line_comment', 'block_comment'],
      strings,
      leaves: [...strings, 'identifier', 'type_identifier', 'decimal_integer_literal', 'integral_type'],
      repairs,
      disguise,
      tokens: Object.keys(MODIFIERS),
    },
    rules: { ...declarationRules, ...expressionRules, ...typeRules },
    forms,
    calls: ['method_invocation', 'object_creation_expression'],
    extractor: Extractor,
    file(x, root) {
      x.file.declaration.package = '';
      x.sequence(root.children);
    },
  });
