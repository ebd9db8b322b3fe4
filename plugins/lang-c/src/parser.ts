import type { Parser } from '@crg/core';
import { createTreeSitterParser } from '@crg/tree-sitter';
import { declarationRules } from './declarations.js';
import { expressionRules, visitItems } from './expressions.js';
import { CExtractor } from './extractor.js';
import { prepare, preprocessorRules } from './preprocessor.js';
import { repairs } from './repairs.js';

const GRAMMARS = {
  c: new URL('../grammars/tree-sitter-c.wasm', import.meta.url),
  cpp: new URL('../grammars/tree-sitter-cpp.wasm', import.meta.url),
};
const strings = ['string_literal', 'raw_string_literal', 'char_literal'];

export const createParser = (dialect: keyof typeof GRAMMARS): Promise<Parser> =>
  createTreeSitterParser({
    grammar: {
      wasm: GRAMMARS[dialect],
      comments: ['comment'],
      strings,
      leaves: [...strings, 'identifier', 'field_identifier', 'type_identifier', 'number_literal', 'primitive_type'],
      tokens: ['->', '...'],
      prepare,
      repairs,
    },
    rules: { ...declarationRules, ...expressionRules, ...preprocessorRules },
    extractor: CExtractor,
    file(x, root) {
      x.file.declaration.package = '';
      visitItems(x, root);
      // Top-level namespaces are found here, after whatever `using namespace` brings.
      if (x.isCpp) x.wildcard(x.package(''));
    },
  });
