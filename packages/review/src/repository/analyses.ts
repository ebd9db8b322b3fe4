import { createHash } from 'node:crypto';
import { type AnalysisContext, type AnalysisToken, type Cache, CrgError, type Graph } from '@crg/core';
import type { PluginHost } from '@crg/core/host';
import type { Snapshot } from '@crg/indexer';
import type { Settings } from '../settings/schema.js';

export function cacheIn(snapshot: Snapshot, key: string, settings: object): Cache {
  const digestOf = (text: string): string => createHash('sha1').update(text).digest('hex');
  return async <Value>(input: unknown, compute: () => Promise<Value>) => {
    const question = JSON.stringify([settings, input]);
    const [digest, json] = (snapshot.store.value(key) ?? '').split('\n');
    // The digest covers the value too, so a damaged one is computed again.
    if (digest === digestOf(question + json)) return JSON.parse(json) as Value;
    const fresh = JSON.stringify(await compute());
    snapshot.keep(key, `${digestOf(question + fresh)}\n${fresh}`);
    return JSON.parse(fresh) as Value;
  };
}

/** The question on whose behalf analyses run. */
interface Occasion {
  snapshot: Snapshot;
  settings: Settings;
  blame(culprit: string, error: unknown): unknown;
}

/**
 * Runs analyses. Results stay for as long as their graph does, so a server computes each once per state of the
 * repository.
 */
export class Analyses {
  private readonly byGraph = new WeakMap<Graph, { key: string; results: Map<string, Promise<unknown>> }>();

  constructor(private readonly host: PluginHost) {}

  /** `askers` are the analyses that wait for an answer. Those without `needs` can form a cycle that only shows here. */
  contextFor(graph: Graph, occasion: Occasion, askers: readonly string[] = []): AnalysisContext {
    const { snapshot, settings, blame } = occasion;
    const key = JSON.stringify(settings.analyses);
    if (this.byGraph.get(graph)?.key !== key) this.byGraph.set(graph, { key, results: new Map() });
    const { results } = this.byGraph.get(graph)!;
    const run = async (id: string): Promise<unknown> => {
      const analysis = this.host.get('analyses', id);
      try {
        this.host.requireNeeds(analysis);
        const own = { ...analysis.defaults, ...settings.analyses[id] };
        const cached = cacheIn(snapshot, `analysis ${id}${graph === snapshot.graph ? '' : ' with deletions'}`, own);
        return await analysis.run({ ...this.contextFor(graph, occasion, [...askers, id]), settings: own, cached });
      } catch (error) {
        results.delete(id);
        throw blame(`The analysis "${id}"`, error);
      }
    };
    return {
      graph,
      async analysis<Result>(id: AnalysisToken<Result>) {
        if (askers.includes(id)) throw new CrgError(`The analysis "${id}" needs its own result.`);
        if (!results.has(id)) results.set(id, Promise.resolve(id).then(run));
        return results.get(id) as Promise<Result>;
      },
    };
  }
}
