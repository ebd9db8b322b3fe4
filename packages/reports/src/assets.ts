import { readFile } from 'node:fs/promises';

/**
 * A file that the build made. This module lies directly in `src/`, so `../assets` means the same there as in `dist/`.
 */
export const assetBytes = (name: string): Promise<Buffer> => readFile(new URL(`../assets/${name}`, import.meta.url));

export const asset = async (name: string): Promise<string> => String(await assetBytes(name));
