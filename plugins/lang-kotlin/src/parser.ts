import type { Parser } from '@crg/core';
import { asName, blank, createTreeSitterParser, type Repair } from '@crg/tree-sitter';
import { declarationRules } from './declarations.js';
import { expressionRules } from './expressions.js';
import { KotlinExtractor, typeRules } from './extractor.js';
import { forms } from './forms.js';
import { declarationsOf, disguiseDollars, joinConstructors } from './misreadings.js';

const MODIFIERS =
  'abstract actual annotation companion const data enum expect external final infix inline inner internal open operator' +
  ' override private protected public sealed suspend value vararg';

const repairs: Repair[] = [
  // A modifier is an ordinary name wherever no declaration follows it.
  [new RegExp(String.raw`\b(?:${MODIFIERS.replaceAll(' ', '|')})(?=[ \t]*[-+*/=.?!:,)[])`, 'g'), asName],
  // A statement after a property is no accessor if it has arguments, and no `in` operator if its name only starts like
  // one.
  [/\b(?:get(?=\(\s*[^\s)]| *\{)|set(?=\((?!\w+(?::[^()]*)?\)\s*[{=]))|in(?=[\d_])|suspend(?= *\{))/g, asName],
  [/; *(?=(?:(?:private|protected|internal) +)?[gs]et\b)/g, blank],
  // Context parameters, and the guard of a branch of `when`.
  [/^[ \t]*context\(.*\)(?=\s+(?:@|\w+ ))/gm, blank],
  [/ if\b(?<=^\s*!?is [\w.<>*]+ if)(?=.*->)/gm, (word) => ','.padEnd(word.length)],
  // A comma after the last type argument.
  [/,(?=\s*>)/g, blank],
  // The grammar wants a line end after the last member of a class.
  [/\b(?:class|interface|object)\b.*/g, (line) => line.replaceAll(' }', '\n}')],
];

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
      disguise: disguiseDollars,
    },
    rules: { ...declarationRules, ...expressionRules, ...typeRules },
    forms,
    calls: ['call_expression'],
    extractor: KotlinExtractor,
    file(x, root) {
      x.file.declaration.package = '';
      x.sequence(declarationsOf(x, root, repairs));
    },
  });
