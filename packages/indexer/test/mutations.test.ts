import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { builtInPlugins } from '../../preset/src/plugins.js';
import { FURTHER_SAMPLES } from '../../preset/test/further-samples.js';
import { Repo, entriesOf, scratch } from './support.js';

/**
 * Set SEED and STEPS to search further, and CORPUS to mutate a copy of that repository's files instead of the samples.
 */
const { SEED = 11, STEPS = 12, CORPUS } = process.env;
const languages = builtInPlugins.flatMap((plugin) => plugin.languages ?? []);
const languageOf = (file: string) =>
  languages.find(({ extensions }) => extensions.includes(path.extname(file).toLowerCase()));

function projects(): Record<string, string>[] {
  if (CORPUS) {
    const files = new Repo(CORPUS).git('ls-files').split('\n');
    return [Object.fromEntries(files.map((file) => [file, fs.readFileSync(path.join(CORPUS, file), 'utf8')]))];
  }
  const cases = new URL('../../../e2e/cases/', import.meta.url);
  const read = (name: string) => JSON.parse(fs.readFileSync(new URL(name, cases), 'utf8')).files;
  return [...fs.readdirSync(cases).map(read), ...FURTHER_SAMPLES];
}

/** One project for each language, made of all its samples. */
const byLanguage = new Map<string, Record<string, string>>();
for (const files of projects()) {
  const id = Object.keys(files).map(languageOf).find(Boolean)?.id;
  if (id) byLanguage.set(id, { ...byLanguage.get(id), ...files });
}

/** Each takes a text and a source of random numbers below a bound. */
const MUTATIONS: ((text: string, pick: (bound: number) => number) => string | null)[] = [
  () => null,
  (text) => text,
  (text, pick) => text.slice(0, pick(text.length)),
  (text, pick) =>
    text
      .split('\n')
      .toSpliced(pick(text.split('\n').length), 1 + pick(3))
      .join('\n'),
  (text, pick) => text.split('').toSpliced(pick(text.length), pick(3), '({["\'`<>})]\\#/*@,:.😀'[pick(21)]).join(''),
  (text, pick) => {
    const [from, to] = [pick(text.length), pick(text.length)];
    return text.slice(0, to) + text.slice(from, from + pick(200)) + text.slice(to);
  },
  ...[1, 4, 30].map((share) => (text: string, pick: (bound: number) => number) => {
    const words = text.match(/\w+/g) ?? [];
    return text.replace(/\w+/g, (word) =>
      pick(Math.min(words.length, 400 / share)) === 0 ? words[pick(words.length)] : word,
    );
  }),
];

test.each([...byLanguage])(
  'mutated %s neither fails a file nor makes the index drift',
  async (_id, files) => {
    const repo = Repo.of(files, { languages: entriesOf(languages) });
    const cold = repo.open({ dataDir: scratch() });
    const sources = Object.keys(files).filter(languageOf);
    const numbers = fc.sample(fc.noBias(fc.nat()), { seed: Number(SEED), numRuns: 10_007 });
    let drawn = 0;
    const pick = (bound: number) => numbers[drawn++ % numbers.length] % Math.max(1, Math.floor(bound));
    let damaged: string[] = [];
    await repo.look();
    for (let step = 0; step < Number(STEPS); step++) {
      repo.write(Object.fromEntries(damaged.map((file) => [file, files[file]])));
      damaged = [0, 1, 2].map(() => sources[pick(sources.length)]);
      repo.write(
        Object.fromEntries(damaged.map((file) => [file, MUTATIONS[pick(MUTATIONS.length)](files[file], pick)])),
      );
      const { graph, skipped } = await repo.look();
      expect({ step, skipped }).toEqual({ step, skipped: [] });
      if (step % 4 === 3)
        expect({ step, graph }).toEqual({ step, graph: (await repo.look({ rebuild: true }, cold)).graph });
    }
  },
  3_600_000,
);
