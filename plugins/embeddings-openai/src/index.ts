import { type EmbeddingProvider, PLUGIN_API_VERSION, type Plugin } from '@crg/core';

const openAi: EmbeddingProvider = {
  id: 'openai',
  async connect(asked) {
    const { CRG_OPENAI_BASE_URL, CRG_OPENAI_MODEL, CRG_EMBEDDING_MODEL, CRG_OPENAI_API_KEY } = process.env;
    const endpoint = asked.endpoint || CRG_OPENAI_BASE_URL;
    if (!endpoint) return undefined;
    const model = asked.model || CRG_OPENAI_MODEL || CRG_EMBEDDING_MODEL;
    return (await import('./client.js')).embedderFor(endpoint, model, CRG_OPENAI_API_KEY);
  },
};

export default {
  name: '@crg/embeddings-openai',
  apiVersion: PLUGIN_API_VERSION,
  embeddingProviders: [openAi],
} satisfies Plugin;
