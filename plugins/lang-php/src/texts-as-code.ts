import type { ExprId } from '@crg/core';
import type { SyntaxNode } from '@crg/tree-sitter';
import type { PhpExtractor } from './extractor.js';

/** The functions of PHP and WordPress that take a callback, by its position. */
const TAKERS = [
  /^(call_user_func(_array)?|array_map|register_shutdown_function|set_(error|exception)_handler|spl_autoload_register)$/,
  /^(u[ak]?sort|array_(filter|reduce|walk\w*)|preg_replace_callback|add_(action|filter|shortcode)|register_\w+_hook)$/,
];
const CALLABLE = /^['"]\\*([\w\\]+)(?:::(\w+))?['"]$/;

/** Refers to the function or static method that a call is given as a text. Such a name is always written in full. */
export function useNamedCallback(x: PhpExtractor, call: SyntaxNode): void {
  const written = call.inside('arguments')[TAKERS.findIndex((taker) => taker.test(call.first!.text))];
  const [, path, method] = CALLABLE.exec(written?.text ?? '') ?? [];
  if (!path) return;
  const named = x.inPackage(path.split(/\\+/));
  x.use(method ? x.member(named, method) : named, written);
}

const ASKS_CONTAINER = /^\\?(app|resolve)$|(\bapp(\(\))?->|\bApp::)make$|container(\(\))?->(get|make)$/i;

/** What a container gives for a class's name, as in `app(Mailer::class)`. */
export function resolvedBy(x: PhpExtractor, call: SyntaxNode): ExprId {
  const asked = call.inside('arguments')[0]?.last;
  if (asked?.type !== 'class_constant_access_expression' || asked.last!.text !== 'class') return 0;
  const callee = x.facts.text.slice(call.start, call.get('arguments')!.start);
  return ASKS_CONTAINER.test(callee.slice(-40)) ? x.facts.instance(x.classNamed(asked.first!.text)) : 0;
}
