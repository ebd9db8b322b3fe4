import type { Parser } from '@crg/core';
import { createTreeSitterParser, type Extraction } from '@crg/tree-sitter';
import { assignmentRules } from './assignments.js';
import { controlFlowRules } from './control-flow.js';
import { definitionRules, visitBody } from './definitions.js';
import { expressionRules } from './expressions.js';
import { PythonExtractor } from './extractor.js';
import { forms } from './forms.js';
import { importRules } from './imports.js';
import { withNotebooks } from './notebook.js';
import { repairs } from './repairs.js';
import { disguiseTypeCalls, hoistStars } from './syntax/misreadings.js';
import { readPlain } from './syntax/statements.js';

export const extraction: Extraction<PythonExtractor> = {
  grammar: {
    wasm: new URL('../grammars/tree-sitter-python.wasm', import.meta.url),
    comments: ['comment', 'line_continuation'],
    strings: ['string'],
    leaves: ['identifier', 'integer', 'string_start', 'string_content', 'string_end', 'none', 'true', 'false'],
    repairs,
    tokens: ['and'],
    filler: ['(', ')'],
    disguise: disguiseTypeCalls,
    mend: hoistStars,
  },
  rules: { ...assignmentRules, ...controlFlowRules, ...definitionRules, ...expressionRules, ...importRules },
  forms,
  calls: ['call'],
  extractor: PythonExtractor,
  file(x, root) {
    // The grammar has no node for a continued line that goes on with a string.
    for (const { index } of x.facts.text.matchAll(/\\\n/g)) x.facts.ignore(index, index + 2);
    visitBody(x, root.children);
  },
};

export const createParser = async (): Promise<Parser> =>
  withNotebooks(await createTreeSitterParser({ ...extraction, shortcut: readPlain }));
