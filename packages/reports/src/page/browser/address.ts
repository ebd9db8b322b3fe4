// What is chosen is kept after the `#`, so that a reload or a link comes back to it.
const stored = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

export const recall = (key: string): string | null => stored().get(key);

export function remember(key: string, value: string): void {
  const all = stored();
  all.set(key, value);
  history.replaceState(null, '', `#${all}`);
}
