import { KIND, siteExpression, siteLine, type Site } from '@crg/core';
import type { Module } from '../module.js';
import { holderOf } from './lost-members.js';

/** A file's sites, and one for each supertype that has none, since its edge comes from the declaration. */
export function judgedSites(module: Module): Site[] {
  const { sites, declarations, expressions } = module.facts;
  const supertypes = declarations.flatMap(({ bases = [], interfaces = [] }, at) =>
    [...bases, ...interfaces].flatMap((id): Site[] => {
      if (!['instance', 'name', 'member'].includes(expressions[id][KIND])) return [];
      const heir = module.entity(at);
      const { declaration, symbol } = holderOf(heir);
      // An extension has no lines of its own, so its first member stands for it.
      const { lineStart, lineEnd } = heir.symbol ?? heir.children.find((child) => child.symbol)?.symbol ?? symbol!;
      const isSame = (site: Site): boolean =>
        siteLine(site) >= lineStart && siteLine(site) <= lineEnd && siteExpression(site) === id;
      return sites.some(isSame) ? [] : [['read', id, declaration.symbol ?? 0, lineStart]];
    }),
  );
  return [...sites, ...supertypes];
}
