// Scores "which tests reach this function?" against what a test suite really executes.
//
// A selection is a tool's own answer: {"file::Dotted.name": [test files]}; no entry means none.
//
// Truth (truth/NAME.tests.json.gz), with units and tests referred to by index:
//   units     production units, as for score-calls.js
//   tests     [file, name, line_start, line_end] of tests that ran; `skipped` lists the others
//   executed  unit -> tests that ran it: function-scoped fixtures count, import time does not
//   distance  unit -> fewest calls from each of those tests (1: called by test code)
//   fixture   unit -> tests whose wider-scoped fixtures ran it; neither right nor wrong
//   unjudged  units that no test executed but that cannot be called untested
//
// Means over executed units:
//   recall         share of the test files that execute the unit which are selected
//   complete       share of units for which all of those files are selected
//   precision      share of selected files that execute the unit (units with a selection only)
//   selected       share of all test files that are selected
//   false_gap      share of executed units with no file selected
//   false_comfort  share of never-executed units with some file selected
import { unitIndex } from './score-calls.js';

const FILE_UNIT = '<file>';
const CONSTRUCTOR = /(^|\.)__(init|new)__$/;
const OVERLOAD = /(\(.*\)|#\d+)$/;

const entry = (map, key, empty) => map.get(key) ?? map.set(key, empty).get(key);
const testFiles = (truth) => new Set(truth.tests.map(([file]) => file));

/** Production units keep their indexes; test files and skipped tests follow them. */
const indexOf = (truth) =>
  unitIndex({
    units: [...truth.units, ...[...testFiles(truth)].map((file) => [file, FILE_UNIT, 1, Infinity]), ...truth.skipped],
  });

// A selector is a function from a unit to the test files chosen for it.

export function listSelector(selection) {
  const lists = new Map();
  for (const [key, files] of Object.entries(selection)) {
    const name = key
      .slice(key.indexOf('::') + 2)
      .replace(OVERLOAD, '')
      .replace(CONSTRUCTOR, '');
    entry(lists, `${key.split('::')[0]}::${name}`, []).push(...files);
  }
  return (unit) => lists.get(`${unit.file}::${unit.name}`) ?? [];
}

/** The rates described above, recall by call distance, and the units with missed files. */
export function scoreSelector(truth, select) {
  const [{ units }, all, unjudged] = [indexOf(truth), testFiles(truth), new Set(truth.unjudged)];
  const facts = new Map(); // overloads share an id
  truth.units.forEach((_, i) => {
    const fact = entry(facts, units[i].id, { wanted: new Map(), neutral: new Set(), judged: true });
    truth.executed[i]?.forEach((test, k) => {
      const [file] = truth.tests[test];
      fact.wanted.set(file, Math.min(truth.distance[i][k], fact.wanted.get(file) ?? Infinity));
    });
    for (const test of truth.fixture[i] ?? []) fact.neutral.add(truth.tests[test][0]);
    if (unjudged.has(i)) fact.judged = false;
  });

  const samples = { recall: [], complete: [], precision: [], selected: [], false_gap: [], false_comfort: [] };
  const [byDistance, misses] = [{ 1: [], 2: [], 3: [], '4+': [] }, []];
  for (const [id, { wanted, neutral, judged }] of facts) {
    const chosen = new Set([...select(units[id])].filter((file) => all.has(file)));
    if (!wanted.size) {
      if (judged) samples.false_comfort.push(chosen.size > 0);
      continue;
    }
    const missed = [...wanted].filter(([file]) => !chosen.has(file)).sort((a, b) => a[1] - b[1]);
    const right = wanted.size - missed.length;
    const wrong = [...chosen].filter((file) => !wanted.has(file) && !neutral.has(file)).length;
    samples.recall.push(right / wanted.size);
    samples.complete.push(!missed.length);
    if (right + wrong) samples.precision.push(right / (right + wrong));
    samples.selected.push(chosen.size / all.size);
    samples.false_gap.push(!chosen.size);
    for (const [file, distance] of wanted) byDistance[distance < 4 ? distance : '4+'].push(chosen.has(file));
    if (missed.length) {
      const [[nearest, distance]] = missed;
      const unit = `${units[id].file}:${units[id].start} ${units[id].name}`;
      misses.push({ unit, missed: missed.length, of: wanted.size, nearest, distance });
    }
  }
  const means = (lists) =>
    Object.fromEntries(
      Object.entries(lists).map(([key, list]) => [
        key,
        list.length ? list.reduce((a, b) => a + b, 0) / list.length : null,
      ]),
    );
  const counts = {
    executed: samples.recall.length,
    never_executed: samples.false_comfort.length,
    test_files: all.size,
  };
  return { rates: means(samples), recall_by_distance: means(byDistance), counts, misses };
}
