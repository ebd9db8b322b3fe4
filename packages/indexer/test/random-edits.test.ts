import fs from 'node:fs';
import fc from 'fast-check';
import { builtInPlugins } from '../../preset/src/plugins.js';
import { SHAPES, arbitrariesOf, type ProjectShape, type Step } from './random-projects.js';
import { Repo, WORKER_URL, entriesOf, scratch } from './support.js';
import { toyFramework, toyManifests } from './toy-framework.js';

/** Set SEED and RUNS to search further. */
const [SEED, RUNS] = [Number(process.env.SEED ?? 5), Number(process.env.RUNS ?? 2)];
const STEPS = 25;
const languages = entriesOf(builtInPlugins.flatMap((plugin) => plugin.languages ?? []));
const frameworks = [...builtInPlugins.flatMap((plugin) => plugin.frameworks ?? []), toyFramework, toyManifests].map(
  (framework) => ({ framework, version: '1' }),
);

const textOf = (shape: ProjectShape, path: string, statements: string[]) =>
  [shape.header?.(path) ?? '', ...statements].join('\n\n\n');

/** Returns a commit if the next question is about one. */
function apply(repo: Repo, shape: ProjectShape, step: Step): string | undefined {
  if (!('path' in step)) {
    if (step.do === 'head') return repo.git('rev-parse', 'side');
    repo.commit();
    repo.git('checkout', '-q', repo.git('branch', '--show-current') === 'main' ? 'side' : 'main');
    return undefined;
  }
  const statements = fs.existsSync(repo.at(step.path))
    ? fs.readFileSync(repo.at(step.path), 'utf8').split('\n\n\n').slice(1)
    : [];
  if (step.do === 'config') repo.write({ [step.path]: step.text });
  else if (step.do === 'delete') repo.write({ [step.path]: null });
  else if (step.do === 'rename')
    repo.write({ [step.path]: null }).write({ [step.to]: textOf(shape, step.to, statements) });
  else {
    statements.splice(
      step.line % (statements.length + 1),
      step.do === 'add' ? 0 : 1,
      ...('statement' in step ? [step.statement] : []),
    );
    repo.write({ [step.path]: textOf(shape, step.path, statements) });
  }
  return undefined;
}

test.each(Object.entries(SHAPES))(
  'after any edits to %s, a refreshed index equals a cold one',
  async (_name, shape) => {
    const { files, step } = arbitrariesOf(shape);
    let crossFileEdges = 0;
    await fc.assert(
      fc.asyncProperty(files, fc.array(step, { minLength: STEPS, maxLength: STEPS }), async (start, steps) => {
        const texts = Object.entries(start).map(([path, statements]) => [path, textOf(shape, path, statements)]);
        const configs = Object.entries(shape.configs).map(([path, [text]]) => [path, text]);
        const repo = Repo.of(Object.fromEntries([...texts, ...configs]), { languages, frameworks });
        repo.git('branch', 'side');
        const [indexes, cold] = [[repo.index, repo.open()], repo.open({ dataDir: scratch() })];
        for (const [at, next] of steps.entries()) {
          const commit = apply(repo, shape, next);
          const expected = await repo.look({ commit, rebuild: true }, cold);
          const { graph, skipped } = await repo.look({ commit }, indexes[(at % 3) % 2]);
          expect({ at, graph, skipped }).toEqual({ at, graph: expected.graph, skipped: [] });
          expect(graph.incoming).toEqual(graph.edges);
          crossFileEdges += graph.links.length;
        }
      }),
      { seed: SEED, numRuns: RUNS, endOnFailure: true },
    );
    expect(crossFileEdges).toBeGreaterThan(STEPS * RUNS);
  },
  600_000,
);

test('one worker, several and none give the same index, cold and refreshed', async () => {
  const projectOf = (seed: number) =>
    Object.fromEntries(
      Object.values(SHAPES).flatMap((shape) => {
        const [files] = fc.sample(arbitrariesOf(shape).files, { seed, numRuns: 1 });
        // The padding spreads the files over several batches.
        return Object.entries(files).map(([path, statements]) => [
          path,
          textOf(shape, path, statements) + '\n'.repeat(20_000),
        ]);
      }),
    );
  const repo = Repo.of(projectOf(SEED), { languages, frameworks, workerUrl: WORKER_URL });
  const indexes = [0, 1, 3].map((workers) => repo.open({ workers, dataDir: scratch() }));
  for (const seed of [SEED, SEED + 1]) {
    repo.write(projectOf(seed));
    const [here, ...inWorkers] = await Promise.all(indexes.map((index) => repo.look({}, index)));
    expect(here.graph.links.length).toBeGreaterThan(4);
    expect(inWorkers).toEqual([here, here]);
  }
});
