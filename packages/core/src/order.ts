/** Orders by UTF-16 code unit, so that no result depends on a locale. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export const byQualifiedName = (a: { qualified_name: string }, b: { qualified_name: string }): number =>
  compareText(a.qualified_name, b.qualified_name);
