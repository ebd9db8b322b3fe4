import path from 'node:path';
import type { LoadedPlugin, PluginHost } from '@crg/core/host';
import { type Index, openIndex } from '@crg/indexer';
import type { Place } from './place.js';

/** An index is valid only for the plugins that made it. */
const originOf = ({ plugin, moduleUrl }: LoadedPlugin): { moduleUrl?: string; version: string } => ({
  moduleUrl,
  version: `${plugin.name}@${plugin.version ?? ''}${moduleUrl ?? ''}`,
});

/** A repository's open indexes: one for each store that its settings have named. */
export class Indexes {
  private readonly byStore = new Map<string, Index>();
  private closing = new AbortController();

  constructor(
    private readonly place: Place,
    private readonly host: PluginHost,
  ) {}

  get dataDir(): string {
    return path.resolve(this.place.dataDir ?? (process.env.CRG_DATA_DIR || path.join(this.place.root, '.crg')));
  }

  in(store: string): Index {
    if (!this.byStore.has(store)) this.byStore.set(store, this.open(store));
    return this.byStore.get(store)!;
  }

  /** What stops a refresh for a call with this signal. */
  signalFor(call: AbortSignal | undefined): AbortSignal | undefined {
    return call && this.place.keepsIndexing ? this.closing.signal : call;
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.closing = new AbortController();
    const indexes = [...this.byStore.values()];
    this.byStore.clear();
    for (const index of indexes) await index.close();
  }

  private open(store: string): Index {
    const { root, workerUrl, resolvers, onNotice } = this.place;
    const languages = this.host.all('languages').map((one) => ({ language: one.contribution, ...originOf(one) }));
    const frameworks = this.host.all('frameworks').map((one) => ({ framework: one.contribution, ...originOf(one) }));
    return openIndex({
      root,
      dataDir: this.dataDir,
      store: this.host.get('stores', store),
      languages,
      frameworks,
      workerUrl,
      resolvers,
      onNotice,
    });
  }
}
