import {
  isCheck,
  KIND,
  memberNameIn,
  nameIn,
  siteExpression,
  siteLine,
  siteRole,
  siteSource,
  specifierIn,
  type ExprId,
  type Need,
  type OutsideImport,
  type SymbolId,
} from '@crg/core';
import { denote } from '../evaluate/expressions.js';
import { fullNameIn, rootOf } from '../evaluate/roots.js';
import { isFound } from '../evaluate/values.js';
import { NONE, type Module } from '../module.js';
import type { Interpreter } from './interpreter.js';

export type Import = OutsideImport & { readonly isPackage: boolean; readonly isGuess?: true };

export interface ImportUsers {
  readonly needs: readonly Need[];
  /** The first line at which each symbol uses it. */
  readonly users: Map<SymbolId, number>;
}

/** What an import names, unless that is code in the repository. It may be passed on by other files. */
function importOf(run: Interpreter, module: Module, id: ExprId): Import | undefined {
  const { expressions } = module.facts;
  const { shape, entity } = run.expression(module, id, run.top);
  const [written, root] = [expressions[id], expressions[rootOf(expressions, id)]];
  if (written[KIND] === 'package' && !run.cx.project.hasPackage(nameIn(written))) {
    return { specifier: nameIn(written), paths: NONE, isPackage: true };
  }
  if (entity || shape.kind === 'module') return undefined;
  const name = written[KIND] === 'member' ? memberNameIn(written) : undefined;
  const specifier = root[KIND] === 'module' ? specifierIn(root) : undefined;
  const paths = (specifier !== undefined && run.cx.bearings.locate(module, specifier)) || NONE;
  // Where a global name may be a package's, it may as well be any method that was not found.
  const isGuess = (module.semantics.implicitImports && root[KIND] === 'package') || undefined;
  if (shape.kind === 'outside')
    return { specifier: shape.specifier ?? shape.origins[0], name, paths, isPackage: true, isGuess };
  return specifier === undefined ? undefined : { specifier, name, paths, isPackage: false };
}

/** A file's imports that lead to no code in the repository, each with its needs and the symbols that use it. */
export function outsideImportsOf(
  run: Interpreter,
  module: Module,
  needsOf: (imported: Import) => readonly Need[],
): ImportUsers[] {
  const { declarations, expressions } = module.facts;
  const found = new Map<string, ImportUsers>();
  const byId = new Map<ExprId, ImportUsers | undefined>();
  const usersOf = (id: ExprId): ImportUsers | undefined => (byId.has(id) ? byId : byId.set(id, findUsers(id))).get(id);
  const findUsers = (id: ExprId): ImportUsers | undefined => {
    // Most imports are the repository's own, which the resolver has found already.
    const known = denote(run.cx, module, id, 'value');
    if (known?.kind === 'reference' && !known.members[0].entity.module.isLibrary) return undefined;
    const imported = importOf(run, module, id);
    if (!imported) return undefined;
    const key = JSON.stringify(imported);
    const users = found.get(key) ?? found.set(key, { needs: needsOf(imported), users: new Map() }).get(key)!;
    // The standard library gives no needs, so its uses need not be found.
    return users.needs.length > 0 ? users : undefined;
  };
  const byName = new Map<string, ImportUsers>();
  const byWildcard: ImportUsers[] = [];
  const named = new Set<ExprId>();
  for (const { kind, name, value = 0, wildcards = NONE } of declarations) {
    for (const id of kind === 'import' ? [value] : wildcards) {
      named.add(id).add(rootOf(expressions, id));
      const users = usersOf(id);
      if (users && kind === 'import') byName.set(name, users);
      else if (users) byWildcard.push(users);
    }
  }
  const note = ({ users }: ImportUsers, source: SymbolId, line: number): void =>
    void (users.has(source) || users.set(source, line));
  for (const site of run.sitesOf(module)) {
    if (isCheck(site)) continue;
    const [role, id, source, line] = [siteRole(site), siteExpression(site), siteSource(site), siteLine(site)];
    if (role === 'import') {
      // One that binds no name is there for its effect, or is used on the spot.
      const users = named.has(id) || named.has(rootOf(expressions, id)) ? undefined : usersOf(id);
      if (users) note(users, source, line);
      continue;
    }
    const rootId = rootOf(expressions, id);
    const root = expressions[rootId];
    const full = fullNameIn(expressions, id);
    // A name that is written in full needs no import.
    const direct =
      full && (root[KIND] !== 'name' || !isFound(denote(run.cx, module, rootId, 'value'))) ? usersOf(full) : undefined;
    if (direct) note(direct, source, line);
    if (root[KIND] !== 'name') continue;
    const isGlobal = module.semantics.implicitImports && /^\p{Lu}/u.test(nameIn(root));
    const users = byName.get(nameIn(root)) ?? (isGlobal ? usersOf(rootId) : undefined);
    if (users ? users.users.has(source) : byWildcard.length === 0) continue;
    const meant = denote(run.cx, module, rootId, role === 'call' ? 'callee' : 'value');
    if (meant?.kind === 'reference' && !meant.members[0].entity.module.isLibrary) continue;
    if (users) note(users, source, line);
    else if (!isFound(meant)) for (const wildcard of byWildcard) note(wildcard, source, line);
  }
  return [...found.values()].filter(({ users }) => users.size > 0);
}
