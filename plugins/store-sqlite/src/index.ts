import { PLUGIN_API_VERSION, type Plugin, type StoreProvider } from '@crg/core';

const FAULTS = /^SQLITE_(CORRUPT|NOTADB|FULL|IOERR|CANTOPEN|READONLY|PERM|PROTOCOL)/;

export const sqliteStore: StoreProvider = {
  id: 'sqlite',
  open: async (dataDir, name) => (await import('./sqlite-store.js')).openStore(dataDir, name),
  isFault: (error) => FAULTS.test(String((error as { code?: unknown } | undefined)?.code)),
};

export default { name: '@crg/store-sqlite', apiVersion: PLUGIN_API_VERSION, stores: [sqliteStore] } satisfies Plugin;
