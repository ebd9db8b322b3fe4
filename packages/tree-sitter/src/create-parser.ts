import type { Parser } from '@crg/core';
import { FactsBuilder, Transcriber, type Syntax } from '@crg/resolver';
import type { Extractor, Forms, Rule, Rules } from './extractor.js';
import { readLeniently } from './recovery.js';
import type { SyntaxNode } from './syntax-node.js';
import { MAX_DEPTH, TreeReader, type Grammar, type SyntaxTree } from './tree-reader.js';

export interface Extraction<X extends Extractor> {
  grammar: Grammar;
  rules: Rules<X>;
  /** Without these, frameworks see only types. `calls` are the node types whose form may be a call that they read. */
  forms?: Forms<X>;
  calls?: readonly string[];
  /** Holds the state of one file. */
  extractor: new (facts: FactsBuilder, rules: ReadonlyMap<string, Rule<never>>, reader: TreeReader) => X;
  /** Reads the whole file. By default it visits the root's children. */
  file?(x: X, root: SyntaxNode): void;
  /** A quicker way to the grammar's tree. It gives up on any text that it is not sure of. */
  shortcut?(text: string): SyntaxTree | undefined;
  /** Another language that has files of the same extension. Its grammar loads when the first text fits. */
  variant?: { fits: RegExp; extraction: Extraction<X> };
}

/** No character is spelled by more nested nodes than this, so short stretches need no look. */
const MAX_LEVELS_PER_CHARACTER = 5;

function isDeeperThan({ children, start, end }: SyntaxNode, levels: number): boolean {
  if ((end - start + 1) * MAX_LEVELS_PER_CHARACTER < levels) return false;
  for (let at = 0; at < children.length; at++) {
    if (levels === 0 || (children[at].children.length > 0 && isDeeperThan(children[at], levels - 1))) return true;
  }
  return false;
}

const transcribing =
  <X extends Extractor>(rule: Rule<X>, formOf: Forms<X>[string]): Rule<X> =>
  (x, node) => {
    node.value = rule(x, node) || 0;
    const form = formOf(node, x);
    if (form?.kind === 'call') x.written.called(node, form.name, form.at, node.end);
    return node.value;
  };

export async function createTreeSitterParser<X extends Extractor>(extraction: Extraction<X>): Promise<Parser> {
  const reader = await TreeReader.load(extraction.grammar);
  const [parser, { variant }] = [parserOf(extraction, reader), extraction];
  if (!variant) return parser;
  let other: Parser | undefined;
  return {
    parse(path, text, cues) {
      if (!variant.fits.test(text)) return parser.parse(path, text, cues);
      other ??= parserOf(variant.extraction, reader.loadNow(variant.extraction.grammar));
      return other.parse(path, text, cues);
    },
  };
}

function parserOf<X extends Extractor>(extraction: Extraction<X>, reader: TreeReader): Parser {
  const rules = new Map(Object.entries(extraction.rules));
  const forms = new Map(Object.entries(extraction.forms ?? {}));
  for (const type of extraction.calls ?? []) rules.set(type, transcribing(rules.get(type)!, forms.get(type)!));
  const treeOf = (text: string): SyntaxTree => {
    const quick = extraction.shortcut?.(text);
    if (quick && !isDeeperThan(quick.root, MAX_DEPTH - 1)) return quick;
    return readLeniently(reader, extraction.grammar.prepare?.(text) ?? text, extraction.grammar);
  };
  return {
    parse(path, text, cues) {
      const { root, comments, strings, errors } = treeOf(text);
      const facts = new FactsBuilder(path, text);
      for (const [start, end] of comments) facts.ignore(start, end);
      for (const [start, end] of strings) facts.verbatim(start, end);
      for (const offset of errors) facts.syntaxError(offset);
      const x = new extraction.extractor(facts, rules, reader);
      const syntax: Syntax<SyntaxNode> = {
        formOf: (node) => forms.get(node.type)?.(node, x),
        expressionOf: ({ value }) => value,
        extentOf: ({ start, end }) => [start, end],
        here: () => ({ scope: x.scope.nearestId, source: x.symbol }),
      };
      x.written = new Transcriber(facts, syntax, extraction.forms && cues);
      if (extraction.file) extraction.file(x, root);
      else x.sequence(root.children);
      return { ...facts.finish(), transcript: x.written.finish() };
    },
  };
}
