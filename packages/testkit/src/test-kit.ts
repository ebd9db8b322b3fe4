import type { Plugin } from '@crg/core';
import type { Repository } from '@crg/review';
import { checkFrameworks } from './contracts/framework.js';
import { checkLanguage } from './contracts/language.js';
import {
  type Ask,
  checkAnalysis,
  checkEmbeddings,
  checkEngine,
  checkRiskFactor,
  checkStore,
} from './contracts/services.js';
import type { Files } from './memory-world.js';
import { inSample, type Open, type Sample } from './sample-repository.js';

export interface TestKit {
  /**
   * Throws unless each contribution keeps the contract of its interface. A language or framework needs `files` written
   * in it.
   */
  checkPlugin(plugin: Plugin, options?: { files?: Files }): Promise<void>;
  /** Opens a temporary git repository with these plugins, for as long as `use` runs. */
  withRepository<T>(
    plugins: readonly Plugin[],
    sample: Sample,
    use: (repository: Repository) => Promise<T>,
  ): Promise<T>;
}

/** The kit is handed the library, since only the preset may know the built-in plugins. */
export function createTestKit(open: Open): TestKit {
  return {
    withRepository: (plugins, sample, use) => inSample(open, plugins, sample, use),
    async checkPlugin(plugin, { files = {} } = {}) {
      const ask: Ask = (sample, use, others = []) => inSample(open, [plugin, ...others], sample, use);
      await (await open('.', { plugins: [plugin], dataDir: '' })).close();
      for (const language of plugin.languages ?? []) await checkLanguage(language, files);
      await checkFrameworks(plugin.frameworks ?? [], files, ask);
      for (const factor of plugin.riskFactors ?? []) await checkRiskFactor(factor, ask);
      for (const analysis of plugin.analyses ?? []) await checkAnalysis(analysis, ask);
      for (const engine of plugin.engines ?? []) await checkEngine(engine, ask);
      for (const store of plugin.stores ?? []) await checkStore(store, ask);
      for (const provider of plugin.embeddingProviders ?? []) await checkEmbeddings(provider);
    },
  };
}
