import type { Parser } from '@crg/core';
import { createTreeSitterParser } from '@crg/tree-sitter';
import { declarationRules } from './declarations.js';
import { expressionRules } from './expressions.js';
import { PhpExtractor } from './extractor.js';
import { CALLS, forms } from './forms.js';
import { disguise, repairs } from './repairs.js';
import { isTemplate, readTemplate } from './templates.js';

export const createParser = (): Promise<Parser> =>
  createTreeSitterParser({
    grammar: {
      wasm: new URL('../grammars/tree-sitter-php.wasm', import.meta.url),
      comments: ['comment'],
      strings: ['string', 'encapsed_string', 'heredoc', 'nowdoc', 'text'],
      leaves: ['name', 'variable_name', 'qualified_name', 'string', 'integer', 'named_type', 'primitive_type'],
      repairs,
      disguise,
      tokens: ['&&', '||', '??', 'instanceof'],
    },
    rules: { ...declarationRules, ...expressionRules },
    forms,
    calls: CALLS,
    extractor: PhpExtractor,
    file(x, root) {
      x.file.declaration.package = '';
      x.sequence(root.children);
      if (isTemplate(x.facts.path)) readTemplate(x);
    },
  });
