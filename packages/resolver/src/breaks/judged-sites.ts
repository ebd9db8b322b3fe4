import { appendTo, KIND, siteExpression, siteLine, type ExprId, type Site } from '@crg/core';
import type { Module } from '../module.js';
import { holderOf } from './lost-members.js';

/** A file's sites, and one for each supertype that has none, since its edge comes from the declaration. */
export function judgedSites(module: Module): Site[] {
  const { sites, declarations, expressions } = module.facts;
  const linesOf = new Map<ExprId, number[]>();
  for (const site of sites) appendTo(linesOf, siteExpression(site), siteLine(site));
  const supertypes = declarations.flatMap(({ bases = [], interfaces = [] }, at) =>
    [...bases, ...interfaces].flatMap((id): Site[] => {
      if (!['instance', 'name', 'member'].includes(expressions[id][KIND])) return [];
      const heir = module.entity(at);
      const { declaration, symbol } = holderOf(heir);
      // An extension has no lines of its own, so its first member stands for it.
      const { lineStart, lineEnd } = heir.symbol ?? heir.children.find((child) => child.symbol)?.symbol ?? symbol!;
      const hasSite = linesOf.get(id)?.some((line) => line >= lineStart && line <= lineEnd);
      return hasSite ? [] : [['read', id, declaration.symbol ?? 0, lineStart]];
    }),
  );
  return [...sites, ...supertypes];
}
