// Scores calls against what compilers say, and test reach against what test runs execute. oracles/ makes the files in
// truth/.
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { corpusDir, digest, loadSpec } from './corpus.js';
import { CRG, judged, output, scratch } from './run.js';
import { scoreCalls } from './score-calls.js';
import { scoreObserved } from './score-observed.js';
import { listSelector, scoreSelector } from './score-tests.js';

const TRUTH = path.join(import.meta.dirname, 'truth');

const MEASURES = {
  calls: {
    targets: { precision: { least: 0.99 }, recall: { least: 0.95 } },
    score(truth, exported) {
      const { all, misses, wrong } = scoreCalls(truth, exported('json'));
      const lines = (word, pairs) => pairs.map(({ caller, callee }) => `${word} ${caller} -> ${callee}`);
      return { rates: all, examples: [lines('missed', misses), lines('wrong', wrong)] };
    },
  },
  observed: {
    targets: { recall: { least: 0.85 }, recall_of_all: { least: 0 } },
    score(truth, exported, dir) {
      const { rates, misses } = scoreObserved(truth, exported('json'), dir);
      return { rates, examples: [misses] };
    },
  },
  tests: {
    targets: {
      recall: { least: 0.9 },
      precision: { least: 0.45 },
      false_gap: { most: 0.1 },
      false_comfort: { most: 0.5 },
    },
    score(truth, exported) {
      const { rates, misses } = scoreSelector(truth, listSelector(exported('test-map')));
      return {
        rates,
        examples: [misses.map((miss) => `missed ${miss.unit}: ${miss.nearest} at distance ${miss.distance}`)],
      };
    },
  },
};

export function accuracy({ names, show }) {
  const dataDir = scratch();
  return fs
    .readdirSync(TRUTH)
    .sort()
    .flatMap((file) => {
      const [name, what] = file.split('.');
      if (names.length && !names.includes(name)) return [];
      const dir = corpusDir(loadSpec(name));
      const truth = JSON.parse(gunzipSync(fs.readFileSync(path.join(TRUTH, file))));
      if (digest(dir) !== truth.digest) throw new Error(`${dir} differs from the corpus that ${file} was made from.`);
      const exported = (format) =>
        JSON.parse(output(CRG, ['export', '--format', format], dir, { CRG_DATA_DIR: dataDir }));
      const { targets, score } = MEASURES[what];
      const { rates, examples } = score(truth, exported, dir);
      const short = Object.entries(targets).flatMap(([key, target]) =>
        judged(`${name} ${what}`, key, rates[key], target),
      );
      for (const list of examples) {
        const count = Math.min(show, list.length);
        for (let i = 0; i < count; i++) console.log(`  ${list[Math.floor((i * list.length) / count)]}`);
      }
      return short;
    });
}
