import { Flag, type ExprId } from '@crg/core';
import { blank, openPackage, type NewSymbol, type SyntaxNode } from '@crg/tree-sitter';
import { segmentsOf, type RustExtractor } from './extractor.js';
import { visitItems } from './items.js';
import { functionsMadeBy } from './made-functions.js';

/** `#[macro_use]` and `#[macro_export]` make a macro's name known without any path. */
const MACROS = '<macros>';
/** Their arguments are no code that runs here. */
const QUOTING = /^(quote|quote_spanned|parse_quote|stringify|cfg|asm|include_str|include_bytes)$/;
/** These choose one of the blocks between their conditions. */
const CHOOSING = /^cfg_(if|select|match)$/;
const FORMATTING =
  /format|print|write|panic|assert$|^(unreachable|todo|bail|ensure|anyhow|eyre|trace|debug|info|warn|error)$/;
/** A constant that a format takes from its scope: `{LIMIT}`, `{:WIDTH$}`. A doubled brace is text. */
const CAPTURED = /\{\{|\{([A-Z][A-Z\d_]+)(?=[:}])|\b([A-Z][A-Z\d_]+)\$(?<=\{\w*:[^{}]{1,80})/g;
const MAX_NESTING = 8;
let nesting = 0;

/** Notes the names that a macro may declare. */
export function noteMade(x: RustExtractor, node: SyntaxNode, names: readonly string[]): void {
  for (const name of new Set(names)) x.facts.site('set', x.member(0, name), x.symbol, node.start);
}

export function defineMacro(x: RustExtractor, node: SyntaxNode, symbol: NewSymbol): void {
  const name = node.textOf('name');
  const flags = Flag.AnyArguments | Flag.Conditional;
  noteMade(x, node, node.text.match(/(?<=\b(?:fn|struct|enum|const|static|type)\s+)\w+/g) ?? []);
  x.madeBy.set(name, functionsMadeBy(node));
  const id = x.define(
    { kind: 'function', name: `${name}!`, flags },
    { ...symbol, name, body: node.find('macro_rule') },
    () => {
      for (const rule of node.filter('macro_rule')) visitArguments(x, rule.last!, true);
    },
  );
  if (!x.scope.isLocal) x.within(openPackage(x, MACROS), x.symbol, () => x.declare({ ...x.facts.declarations[id] }));
}

/** Reads a token tree as a list of expressions, or else as statements, and returns the values of a list. */
function visitArguments(x: RustExtractor, tokens: SyntaxNode, isTemplate: boolean): ExprId[] {
  // Each level is parsed again, so unbounded nesting would cost quadratic time.
  if (tokens.end - tokens.start <= 2 || nesting >= MAX_NESTING) return [];
  const code = (isTemplate ? withoutRepetitions(tokens.text) : tokens.text).slice(1, -1);
  const read = (before: string, after: string): ReturnType<typeof x.reader.readFragment> =>
    x.reader.readFragment(x.facts.text, tokens.start + 1, [before, code, after]);
  const list = read('[', '\n];');
  const block = list.errors.length > 0 ? read('{', '\n}') : undefined;
  const isBlock = block && block.errors.length < list.errors.length;
  const parsed = (isBlock ? block : list).root;
  const inner =
    parsed.first?.type === 'expression_statement' && parsed.children.length === 1 ? parsed.first.first : parsed;
  nesting++;
  try {
    if (isTemplate) return [x.block(() => visitCalls(x, inner))];
    return isBlock ? [visitItems(x, inner?.children ?? [])] : x.visitAll(inner?.children ?? []);
  } finally {
    nesting--;
  }
}

/** A macro's body with `$crate` and the repetition marks made plain. */
const withoutRepetitions = (body: string): string => body.replace(/\$(?=crate\b|\()|(?<=\))[,;]?[*+?]/g, blank);

/** A template declares nothing until it is expanded, so only its function bodies and expressions are read. */
function visitCalls(x: RustExtractor, node: SyntaxNode | undefined): ExprId {
  const holdsItems = (part: SyntaxNode): boolean => part.type.endsWith('_item') || part.children.some(holdsItems);
  if (node && holdsItems(node)) for (const child of node.children) visitCalls(x, child);
  else if (node && node.type !== 'identifier') x.visit(node);
  return 0;
}

function useCaptured(x: RustExtractor, tokens: SyntaxNode): void {
  const format = tokens.find('string_literal', 'raw_string_literal');
  for (const { 1: value, 2: width, index } of format?.text.matchAll(CAPTURED) ?? []) {
    const name = value ?? width;
    if (name && !new RegExp(`\\b${name}\\s*=(?!=)`).test(tokens.text.slice(format!.end - tokens.start)))
      x.facts.site('use', x.name(name), x.symbol, format!.start + index);
  }
}

export function invokeMacro(x: RustExtractor, node: SyntaxNode): ExprId {
  const name = segmentsOf(node.first).at(-1) ?? '';
  x.call(x.facts.first([x.name(`${name}!`), x.member(x.package(MACROS), `${name}!`)]), [], node);
  if (!x.scope.isLocal) noteMade(x, node, node.last!.text.match(/[a-z_]\w*/gi) ?? []);
  if (FORMATTING.test(name)) useCaptured(x, node.last!);
  const isChoiceOfItems = CHOOSING.test(name) && !x.scope.isLocal;
  const groups = isChoiceOfItems ? node.last!.children.filter(({ text }) => text.startsWith('{')) : [node.last!];
  const values = QUOTING.test(name) ? [] : groups.flatMap((tokens) => visitArguments(x, tokens, false));
  if (name === 'vec') return x.facts.builtin('Vec', values.slice(0, 1));
  return name === 'format' ? x.facts.builtin('String') : name === 'dbg' ? (values[0] ?? 0) : 0;
}
