import { Flag } from '@crg/core';
import type { Walker } from './walker.js';

const PAGE = '<page>';
const SERVED = /(^|\/)(static|assets|public|www|wwwroot|webapp|htdocs|js|javascripts)\/.*(?<![.-]min)\.js$/;
const MODULAR = /\brequire\s*\(|\bexports\b/;

/** A plain script that a page loads shares what it declares at its top with the other scripts. */
export function shareWithPage(w: Walker, path: string, text: string): void {
  if (!SERVED.test(path) || MODULAR.test(text)) return;
  w.declaration(0).package = PAGE;
  for (const one of w.facts.declarations) if (one.parent === 0 && one.flags) one.flags &= ~Flag.Hidden;
}
