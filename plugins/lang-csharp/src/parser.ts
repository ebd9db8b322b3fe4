import type { Parser } from '@crg/core';
import { createTreeSitterParser, Extractor, flattenConditionals } from '@crg/tree-sitter';
import { expressionRules } from './expressions.js';
import { forms } from './forms.js';
import { memberRules } from './members.js';
import { namespaceRules, visitFile } from './namespaces.js';
import { disguise, repairs } from './repairs.js';
import { typeRules } from './types.js';

const strings = ['string_literal', 'verbatim_string_literal', 'raw_string_literal', 'character_literal'];

export const createParser = (): Promise<Parser> =>
  createTreeSitterParser({
    grammar: {
      wasm: new URL('../grammars/tree-sitter-c_sharp.wasm', import.meta.url),
      comments: ['comment', 'preproc_region', 'preproc_endregion'],
      strings: [...strings, 'interpolated_string_expression'],
      leaves: [...strings, 'identifier', 'modifier', 'integer_literal', 'predefined_type'],
      repairs,
      disguise,
      tokens: ['this', 'base'],
      prepare: flattenConditionals,
    },
    rules: { ...expressionRules, ...memberRules, ...namespaceRules, ...typeRules },
    forms,
    calls: ['invocation_expression', 'object_creation_expression'],
    extractor: Extractor,
    file: visitFile,
  });
