import type { OpenOptions } from '@crg/preset';

/** The plugins that every command and the server add to the built-in ones. */
export async function installedPlugins(): Promise<NonNullable<OpenOptions['plugins']>> {
  return [];
}
