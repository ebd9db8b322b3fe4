import type { ExprId, FileFacts } from '@crg/core';

function spell(facts: FileFacts, id: ExprId | undefined): string {
  const expression = facts.expressions[id ?? 0];
  switch (expression[0]) {
    case 'member':
      return `${spell(facts, expression[1])}.${expression[2]}`;
    case 'module':
    case 'package':
    case 'name':
      return `${expression[0]} ${expression[1]}`;
    case 'first':
    case 'union':
      return expression[1].map((option) => spell(facts, option)).join('|');
    default:
      return '';
  }
}

/** What each imported name of a file is written to mean. Wildcards and re-exports are under `*`. */
function importsOf(facts: FileFacts): Map<string, string> {
  const imports = new Map<string, string>();
  const add = (name: string, id: ExprId | undefined): unknown => imports.set(name, `${imports.get(name) ?? ''} ${spell(facts, id)}`);
  for (const { kind, name, value, wildcards = [], reexports = [] } of facts.declarations) {
    if (kind === 'import') add(name, value);
    for (const id of [...wildcards, ...reexports]) add('*', id);
  }
  return imports;
}

/** `repointed` are the names that both revisions import, from different places. `differ` also counts added and removed ones. */
export function compareImports(before: FileFacts, after: FileFacts): { repointed: Set<string>; differ: boolean } {
  const [olds, news] = [importsOf(before), importsOf(after)];
  const repointed = new Set([...news.keys()].filter((name) => olds.has(name) && olds.get(name) !== news.get(name)));
  return { repointed, differ: repointed.size > 0 || olds.size !== news.size || [...news.keys()].some((name) => !olds.has(name)) };
}

/** The name at the root of `a.b().c`. */
function rootName(facts: FileFacts, id: ExprId): string | undefined {
  for (let expression = facts.expressions[id]; ; expression = facts.expressions[expression[1]]) {
    if (expression[0] === 'name') return expression[1];
    if (expression[0] !== 'member' && expression[0] !== 'call' && expression[0] !== 'new' && expression[0] !== 'instance') return undefined;
  }
}

/** The places where a file's symbols use one of these names. */
export function usesOfNames(facts: FileFacts, names: ReadonlySet<string>): { localName: string; name: string; line: number }[] {
  return facts.sites.flatMap(([role, expression, source, line]) => {
    const name = role === 'import' ? undefined : rootName(facts, expression);
    return name !== undefined && names.has(name) ? { localName: facts.symbols[source].localName, name, line } : [];
  });
}
