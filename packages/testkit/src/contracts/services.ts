import assert from 'node:assert/strict';
import {
  PLUGIN_API_VERSION,
  type Analysis,
  type EmbeddingProvider,
  type Plugin,
  type RiskFactor,
  type StoreProvider,
  type TraversalEngine,
} from '@crg/core';
import type { Repository } from '@crg/review';
import { type Sample, writeFiles } from '../sample-repository.js';
import { SHOP, TESTED_SHOP } from './shop.js';

/** Asks a question of a sample, with the plugin under test and these others. */
export type Ask = <T>(
  sample: Sample,
  use: (repository: Repository) => Promise<T>,
  others?: readonly Plugin[],
) => Promise<T>;

/** Every kind of changed symbol gets a number and a reason, the same each time, and a test never raises the score. */
export async function checkRiskFactor({ id }: RiskFactor<object>, ask: Ask): Promise<void> {
  const scores = (sample: Sample): Promise<Map<string, number>> =>
    ask({ ...sample, config: { factors: { [id]: { enabled: true } } } }, async (repository) => {
      const report = await repository.detectChanges();
      assert.deepEqual(report.warnings, [], `${id} must score every symbol`);
      assert.deepEqual(await repository.detectChanges(), report, `${id} must answer the same each time`);
      return new Map(
        report.changed_functions.map(({ qualified_name: name, factors }) => {
          const factor = factors.find((other) => other.id === id);
          assert.ok(factor?.reason, `${id} must give a reason for ${name}`);
          return [name, factor.score];
        }),
      );
    });
  const untested = await scores(SHOP);
  for (const [name, score] of await scores(TESTED_SHOP))
    assert.ok(score <= untested.get(name)!, `${id} must not score ${name} higher for a test`);
}

/** It gives a result, on a graph with a deleted symbol too. */
export async function checkAnalysis({ id }: Analysis<unknown, object>, ask: Ask): Promise<void> {
  const results: unknown[] = [];
  const reader: RiskFactor = {
    id: 'testkit-reader',
    assess: async (_, { analysis }) => ({
      value: results.push(await analysis(id)),
      score: 0,
      reason: 'reads the analysis',
    }),
  };
  const report = await ask(TESTED_SHOP, (repository) => repository.detectChanges(), [
    { name: 'testkit', apiVersion: PLUGIN_API_VERSION, riskFactors: [reader] },
  ]);
  assert.deepEqual(report.warnings, [], `${id} must run on any graph`);
  assert.ok(results.length > 0 && !results.includes(undefined), `${id} must give a result`);
}

/** It answers as a built-in engine does, at every depth, from a change and from a file. */
export async function checkEngine({ id }: TraversalEngine, ask: Ask): Promise<void> {
  await ask(TESTED_SHOP, async (repository) => {
    for (const maxDepth of [0, 1, 2, 5]) {
      for (const changedFiles of [undefined, ['tariffs.js']]) {
        const [given, wanted] = [
          await repository.impact({ changedFiles, maxDepth, engine: id }),
          await repository.impact({ changedFiles, maxDepth, engine: id === 'graph' ? 'sql' : 'graph' }),
        ];
        assert.deepEqual(given, wanted, `${id} must reach the same nodes by the same paths, at depth ${maxDepth}`);
      }
    }
  });
}

/** An index in it, built and then refreshed, answers as a new one in the built-in store does. */
export async function checkStore({ id }: StoreProvider, ask: Ask): Promise<void> {
  const answers = async (repository: Repository): Promise<unknown[]> => [
    await repository.export(),
    await repository.impact({ changedFiles: ['tariffs.js'] }),
    await repository.search({ query: 'tariff' }),
  ];
  const given = await ask({ files: TESTED_SHOP.files, config: { store: id, engine: 'graph' } }, async (repository) => {
    await repository.build();
    writeFiles(repository.root, TESTED_SHOP.change);
    return answers(repository);
  });
  assert.deepEqual(
    given,
    await ask({ ...TESTED_SHOP, config: { engine: 'graph' } }, answers),
    `${id} must keep the same graph`,
  );
}

/** A provider that the environment has switched on gives a vector for each text, all of one length. */
export async function checkEmbeddings(provider: EmbeddingProvider): Promise<void> {
  const embedder = await provider.connect({});
  if (!embedder) return;
  assert.ok(embedder.identity && embedder.batchSize >= 1, `${provider.id} must give an identity and a batch size`);
  const vectors = [...(await embedder.embed(['def total(cart): pass'])), ...(await embedder.embed(['price']))];
  assert.equal(vectors.length, 2, `${provider.id} must give one vector for each text`);
  assert.ok(vectors.flat().every(Number.isFinite), `${provider.id} must give numbers`);
  assert.equal(vectors[0].length, vectors[1].length, `${provider.id} must give vectors of one length`);
}
