import { readFile } from 'node:fs/promises';

/**
 * A file that the build made. This module lies directly in `src/`, so `../assets` means the same there as in `dist/`.
 */
export const asset = (name: string): Promise<string> => readFile(new URL(`../assets/${name}`, import.meta.url), 'utf8');
