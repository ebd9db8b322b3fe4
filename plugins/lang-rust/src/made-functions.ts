import { Flag } from '@crg/core';
import type { SyntaxNode } from '@crg/tree-sitter';
import type { MadeFunction, RustExtractor } from './extractor.js';
import { COEXISTS } from './imports.js';
import type { Container } from './items.js';

const PLAIN_LIST = /^[([{]\s*(?:\$\w+\s*:\s*\w+\s*(?:,\s*|(?=[)\]}])))+[)\]}]$/;
/** A template whose functions belong to another scope, or are tests, which only a runner calls. */
const ELSEWHERE = /(?:^|[{};])\s*(?:pub\S* )?(?:unsafe )?(?:impl|mod|trait)\b|#\[[\w:]*test\b/m;
const FUNCTION = /(\bpub (?:const |async |unsafe )*)?\bfn \$(\w+)[^(]*\(\s*(&?(?:'\w+ )?(?:mut )?self\b)?/g;

/** The functions that a macro names by its arguments, if it has one rule and that takes a plain list. */
export function functionsMadeBy(macro: SyntaxNode): MadeFunction[] {
  const [rule, other] = macro.filter('macro_rule');
  const [pattern, template] = [rule?.first?.text ?? '', rule?.last?.text ?? ''];
  if (other || !PLAIN_LIST.test(pattern) || ELSEWHERE.test(template)) return [];
  const parameters: string[] = pattern.match(/(?<=\$)\w+/g) ?? [];
  return [...template.matchAll(FUNCTION)].map(([, pub, name, receiver]) => ({
    position: parameters.indexOf(name),
    isPublic: pub !== undefined,
    hasReceiver: receiver !== undefined,
  }));
}

/** The words of a token tree, by the position of the argument that they start. */
function wordsByPosition({ facts }: RustExtractor, tokens: SyntaxNode): SyntaxNode[] {
  const words: SyntaxNode[] = [];
  let [position, end] = [0, tokens.start];
  for (const token of tokens.children) {
    position += facts.text.slice(end, token.start).split(',').length - 1;
    if (token.type === 'identifier') words[position] ??= token;
    end = token.end;
  }
  return words;
}

export const invocationIn = (item: SyntaxNode): SyntaxNode | undefined =>
  [item, item.type === 'expression_statement' ? item.first : undefined].find((one) => one?.type === 'macro_invocation');

/** A macro that is handed a type of this file may write any `impl` for it. */
export function openHandedTypes(x: RustExtractor, invocation: SyntaxNode): void {
  for (const word of wordsByPosition(x, invocation.last!).filter(Boolean)) {
    const type = x.facts.declarations[x.facts.lastDeclared(word.text)];
    if (type.kind === 'class') type.flags = (type.flags ?? 0) | Flag.Open;
  }
}

/** Declares the functions that a macro of this file makes. Each is a caller of the macro. */
export function defineMadeFunctions(x: RustExtractor, invocation: SyntaxNode, { owner, isOfTrait }: Container): void {
  const macro = invocation.first!.text;
  const words = wordsByPosition(x, invocation.last!);
  for (const { position, isPublic, hasReceiver } of x.madeBy.get(macro) ?? []) {
    const node = words[position];
    if (!node) continue;
    const flags = COEXISTS | Flag.AnyArguments | (isPublic || isOfTrait ? 0 : Flag.Restricted);
    x.define({ kind: 'function', name: node.text, flags }, { kind: 'Function', node, owner, isTest: x.isTest }, () => {
      if (hasReceiver) x.parameter('self', 0, Flag.Receiver);
      x.call(x.name(`${macro}!`), [], node);
    });
  }
}
