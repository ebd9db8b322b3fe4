import { Flag } from '@crg/core';
import ts from 'typescript';
import { define } from './bindings.js';
import { dottedName, Kind, type Place, type Walker } from './walker.js';

const PAGE = '<page>';
const SERVED = /(^|\/)(static|assets|public|www|wwwroot|webapp|htdocs|js|javascripts)\/.*(?<![.-]min)\.js$/;
const MODULAR = /\brequire\s*\(|\b(module\.|typeof )exports\b|\bexports\s*[.[]/;
/** To set one of these tells the browser something, and declares nothing. */
const BROWSERS_OWN = /^(on[a-z]+|location|name|status|opener)$/;

/** Whether a file without imports or exports is a plain script that a page loads. */
export const isPageScript = (path: string, text: string): boolean => SERVED.test(path) && !MODULAR.test(text);

/** Whether an expression is the object that holds the top-level names of a page's scripts. */
export function isPageGlobals(w: Walker, node: ts.Expression, place: Place): boolean {
  if (!w.isOnPage) return false;
  if (node.kind === Kind.ThisKeyword) return place.scope === 0;
  return ts.isIdentifier(node) && ['window', 'globalThis'].includes(node.text) && !w.find(node.text, place);
}

/** What a script sets only if it is missing is most often the browser's, or another script's. */
const isShim = ({ facts: { text } }: Walker, name: string): boolean =>
  [`!window.${name})`, `typeof window.${name} `, `window.${name} ||`].some((test) => text.includes(test));

/** Whether the assignment was `window.name = value` as the script loads, and is now declared. */
export function assignGlobal(w: Walker, { left, right }: ts.BinaryExpression, span: ts.Node, place: Place): boolean {
  if (place.symbol !== 0 || !ts.isPropertyAccessExpression(left) || !isPageGlobals(w, left.expression, place))
    return false;
  const name = left.name.text;
  if (BROWSERS_OWN.test(name) || isShim(w, name) || w.find(name, { ...place, scope: 0 })) return false;
  define(w, right, place, { name, parent: 0, span, isSymbol: !dottedName(right) });
  return true;
}

/** Such a script shares what it declares at its top with the other scripts. */
export function shareWithPage(w: Walker): void {
  w.declaration(0).package = PAGE;
  for (const one of w.facts.declarations) if (one.parent === 0 && one.flags) one.flags &= ~Flag.Hidden;
}
