/** Where an index is kept. */
export interface Store {
  close(): void;
}

export interface StoreProvider {
  id: string;
  open(dataDir: string, name: string): Promise<Store>;
}
