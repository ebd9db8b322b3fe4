import type { Parser } from '@crg/core';
import { createTreeSitterParser, type Extraction } from '@crg/tree-sitter';
import { declarationRules } from './declarations.js';
import { expressionRules, visitItems } from './expressions.js';
import { CExtractor } from './extractor.js';
import { ObjectiveCExtractor, objectiveCRules, prepareObjectiveC } from './objective-c.js';
import { prepare, preprocessorRules } from './preprocessor.js';
import { repairs } from './repairs.js';

const strings = ['string_literal', 'raw_string_literal', 'char_literal'];

const c: Extraction<CExtractor> = {
  grammar: {
    wasm: new URL('../grammars/tree-sitter-c.wasm', import.meta.url),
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
};

const objc: Extraction<CExtractor> = {
  ...c,
  grammar: {
    ...c.grammar,
    wasm: new URL('../grammars/tree-sitter-objc.wasm', import.meta.url),
    prepare: prepareObjectiveC,
  },
  rules: { ...c.rules, ...objectiveCRules },
  extractor: ObjectiveCExtractor,
};

const cpp: Extraction<CExtractor> = {
  ...c,
  grammar: { ...c.grammar, wasm: new URL('../grammars/tree-sitter-cpp.wasm', import.meta.url) },
  // A header of Objective-C.
  variant: { fits: /^[ \t]*(?:@(?:interface|protocol|class|import)\b|#import\b)/m, extraction: objc },
};

const DIALECTS = { c, cpp, objc };

export const createParser = (dialect: keyof typeof DIALECTS): Promise<Parser> =>
  createTreeSitterParser(DIALECTS[dialect]);
