import type { Parser } from '@crg/core';
import { createTreeSitterParser } from '@crg/tree-sitter';
import { definitionRules } from './definitions.js';
import { expressionRules } from './expressions.js';
import { RubyExtractor } from './extractor.js';
import { forms } from './forms.js';
import { disguise, repairs } from './repairs.js';

export const createParser = (): Promise<Parser> =>
  createTreeSitterParser({
    grammar: {
      wasm: new URL('../grammars/tree-sitter-ruby.wasm', import.meta.url),
      comments: ['comment'],
      strings: ['string', 'regex', 'heredoc_body', 'subshell', 'character'],
      leaves: ['identifier', 'constant', 'instance_variable', 'simple_symbol', 'string_content', 'integer'],
      repairs,
      disguise,
      tokens: ['||', '||='],
    },
    rules: { ...definitionRules, ...expressionRules },
    forms,
    extractor: RubyExtractor,
    file(x, root) {
      x.file.declaration.package = '';
      x.sequence(root.children);
    },
  });
