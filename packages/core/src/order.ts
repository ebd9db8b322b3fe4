/** Orders by UTF-16 code unit, so that no result depends on a locale. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
