import { isCheck, KIND, memberNameIn, nameIn, objectIn, siteExpression, type Site } from '@crg/core';
import { denote } from '../evaluate/expressions.js';
import { firstLinkOf } from '../evaluate/roots.js';
import type { Module } from '../module.js';
import type { Interpreter } from './interpreter.js';
import type { Entry } from './rule-book.js';

export interface TakenMember extends Entry<'members'> {
  readonly name: string;
  readonly site: Site;
}

/** The rules for what a file imports from outside, by the names that it gives to that. */
function rulesByName(run: Interpreter, module: Module): Map<string, Entry<'members'>[]> {
  const found = new Map<string, Entry<'members'>[]>();
  for (const { kind, name, value } of module.facts.declarations) {
    if (kind !== 'import' || !value || denote(run.cx, module, value, 'value')?.kind !== 'external') continue;
    const rules = run.book.find('members', run.expression(module, value, run.top).origins);
    if (rules.length > 0) found.set(name, rules);
  }
  return found;
}

/** Each place where a file takes a member from an import that some framework watches. */
export function takenMembersOf(run: Interpreter, module: Module): TakenMember[] {
  const byName = run.book.has('members') ? rulesByName(run, module) : undefined;
  if (!byName?.size) return [];
  const { expressions } = module.facts;
  return run.sitesOf(module).flatMap((site) => {
    const link = expressions[firstLinkOf(expressions, siteExpression(site))];
    if (isCheck(site) || link[KIND] !== 'member') return [];
    const object = expressions[objectIn(link)];
    const rules = object[KIND] === 'name' ? byName.get(nameIn(object)) : undefined;
    // A local may hide the import.
    if (!rules || denote(run.cx, module, objectIn(link), 'value')?.kind !== 'external') return [];
    return rules.map((entry) => ({ ...entry, name: memberNameIn(link), site }));
  });
}
