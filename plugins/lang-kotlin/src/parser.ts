import type { Parser } from '@crg/core';
import { createTreeSitterParser } from '@crg/tree-sitter';
import { declarationRules } from './declarations.js';
import { expressionRules } from './expressions.js';
import { KotlinExtractor, typeRules } from './extractor.js';
import { forms } from './forms.js';
import { declarationsOf, disguiseStrings, joinConstructors } from './misreadings.js';
import { repairs } from './repairs.js';
import { stringRules } from './strings.js';

export const createParser = (): Promise<Parser> =>
  createTreeSitterParser({
    grammar: {
      wasm: new URL('../grammars/tree-sitter-kotlin.wasm', import.meta.url),
      comments: ['line_comment', 'block_comment'],
      strings: ['string_literal', 'multiline_string_literal', 'character_literal'],
      leaves: ['identifier', 'number_literal', 'string_content'],
      tokens: ['interface', '!is'],
      repairs,
      prepare: joinConstructors,
      disguise: disguiseStrings,
    },
    rules: { ...declarationRules, ...expressionRules, ...stringRules, ...typeRules },
    forms,
    calls: ['call_expression'],
    extractor: KotlinExtractor,
    file(x, root) {
      x.file.declaration.package = '';
      x.sequence(declarationsOf(x, root, repairs));
    },
  });
