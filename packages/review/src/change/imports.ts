import {
  appendTo,
  calleeIn,
  KIND,
  memberNameIn,
  nameIn,
  objectIn,
  partsIn,
  specifierIn,
  typeIn,
  type Expression,
  type ExprId,
  type FileFacts,
} from '@crg/core';

function spell(facts: FileFacts, id: ExprId | undefined): string {
  const expression = facts.expressions[id ?? 0];
  switch (expression[KIND]) {
    case 'member':
      return `${spell(facts, objectIn(expression))}.${memberNameIn(expression)}`;
    case 'module':
      return `module ${specifierIn(expression)}`;
    case 'package':
    case 'name':
      return `${expression[KIND]} ${nameIn(expression)}`;
    case 'first':
    case 'union':
      return partsIn(expression)
        .map((option) => spell(facts, option))
        .join('|');
    default:
      return '';
  }
}

/**
 * What each imported name is written to mean, in any scope of the file. Wildcards and re-exports are under `*`, in
 * their order.
 */
function importsOf(facts: FileFacts): Map<string, string[]> {
  const meanings = new Map<string, string[]>();
  for (const { kind, name, value, wildcards = [], reexports = [] } of facts.declarations) {
    if (kind === 'import') appendTo(meanings, name, spell(facts, value));
    for (const id of [...wildcards, ...reexports]) appendTo(meanings, '*', spell(facts, id));
  }
  return meanings;
}

/**
 * `repointed` are the names that lost a meaning and gained another. `differ` says whether the imports differ in any
 * way.
 */
export function compareImports(before: FileFacts, after: FileFacts): { repointed: Set<string>; differ: boolean } {
  const [olds, news] = [importsOf(before), importsOf(after)];
  const exceeds = (a: string[] = [], b: string[] = []): boolean => a.some((meaning) => !b.includes(meaning));
  const repointed = [...news].filter(
    ([name, meanings]) => exceeds(meanings, olds.get(name)) && exceeds(olds.get(name), meanings),
  );
  return {
    repointed: new Set(repointed.map(([name]) => name)),
    differ: JSON.stringify([...olds]) !== JSON.stringify([...news]),
  };
}

/** What `a.b().c` starts from. */
export function rootOf(facts: FileFacts, id: ExprId): Expression {
  const expression = facts.expressions[id];
  switch (expression[KIND]) {
    case 'member':
      return rootOf(facts, objectIn(expression));
    case 'call':
    case 'new':
      return rootOf(facts, calleeIn(expression));
    case 'instance':
      return rootOf(facts, typeIn(expression));
    case 'first':
      return rootOf(facts, partsIn(expression)[0]);
    default:
      return expression;
  }
}

/** The uses that start from a name which the file takes from elsewhere: by an import, a wildcard or its package. */
export function foreignUses(facts: FileFacts): { localName: string; name: string; line: number }[] {
  const namesOf = (isImport: boolean): Set<string> =>
    new Set(facts.declarations.filter(({ kind }) => (kind === 'import') === isImport).map(({ name }) => name));
  const [imported, own] = [namesOf(true), namesOf(false)];
  return facts.sites.flatMap(([role, expression, source, line]) => {
    const root = rootOf(facts, expression);
    if (role === 'import' || (root[KIND] !== 'module' && root[KIND] !== 'name')) return [];
    const name = root[KIND] === 'module' ? specifierIn(root) : nameIn(root);
    const isForeign = root[KIND] === 'module' || imported.has(name) || !own.has(name);
    return isForeign ? [{ localName: facts.symbols[source].localName, name, line }] : [];
  });
}
