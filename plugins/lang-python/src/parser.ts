import type { Parser } from '@crg/core';
import { createTreeSitterParser } from '@crg/tree-sitter';
import { assignmentRules } from './assignments.js';
import { controlFlowRules } from './control-flow.js';
import { definitionRules, visitBody } from './definitions.js';
import { expressionRules } from './expressions.js';
import { PythonExtractor } from './extractor.js';
import { importRules } from './imports.js';

export const createParser = (): Promise<Parser> => createTreeSitterParser({
  grammar: {
    wasm: new URL('../grammars/tree-sitter-python.wasm', import.meta.url),
    comments: ['comment', 'line_continuation'],
    strings: ['string'],
    leaves: ['identifier', 'integer', 'string_start', 'string_content', 'string_end', 'none', 'true', 'false'],
    tokens: ['and'],
    filler: ['(', ')'],
  },
  rules: { ...assignmentRules, ...controlFlowRules, ...definitionRules, ...expressionRules, ...importRules },
  extractor: PythonExtractor,
  file: (x, root) => visitBody(x, root.children),
});
