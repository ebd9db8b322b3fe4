/** Turns texts into vectors whose cosine says how alike they are in meaning. */
export interface Embedder {
  /** Vectors are kept under it, so it must differ wherever they would: by endpoint and model, say. */
  identity: string;
  /** The most texts in one call. */
  batchSize: number;
  /** One vector for each text, in order, all of one length. */
  embed(texts: readonly string[], signal?: AbortSignal): Promise<readonly (readonly number[])[]>;
}

/** It may send source code elsewhere, so it is given nothing that a repository can set. */
export interface EmbeddingProvider {
  id: string;
  /** `asked` is from the user's call. Undefined while neither that nor the environment has switched it on. */
  connect(asked: { endpoint?: string; model?: string }): Promise<Embedder | undefined>;
}
