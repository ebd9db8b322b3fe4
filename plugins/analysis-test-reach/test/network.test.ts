import fc from 'fast-check';
import { link } from '../src/events.js';
import { Network } from '../src/network.js';

const SIZE = 40;
const id = fc.nat(SIZE - 1);
const rule = fc.record({
  effects: fc.array(id, { maxLength: 2 }),
  joint: fc.array(fc.tuple(id, id), { maxLength: 2 }),
  branch: fc.option(id, { freq: 2 }),
  fallback: fc.option(fc.tuple(id, id), { freq: 2 }),
});
const run = fc.array(fc.array(id, { minLength: 1, maxLength: 2 }), { minLength: 1, maxLength: 4 });

/** Only the first lane takes branches. */
function plainly(rules, starts, lane) {
  const found = new Set<number>(starts);
  for (let before = 0; before < found.size;) {
    before = found.size;
    for (const { effects, joint, branch } of [...found].map((at) => rules[at])) {
      const joined = joint.filter(([other]) => found.has(other)).map(([, effect]) => effect);
      for (const effect of [...effects, ...joined, ...(branch !== null && lane === 0 ? [branch] : [])])
        found.add(effect);
    }
    if (found.size > before) continue;
    const taken = [...found].map((at) => rules[at].fallback).filter((one) => one && !found.has(one[0]));
    for (const [, effect] of taken) found.add(effect);
  }
  return [...found].sort((a, b) => a - b);
}

test('each lane reaches what it would alone, whether or not clusters have been found', () => {
  let clusters = 0;
  fc.assert(
    fc.property(
      fc.array(rule, { minLength: SIZE, maxLength: SIZE }),
      fc.array(run, { minLength: 30, maxLength: 30 }),
      (rules, runs) => {
        const network = new Network(3);
        const events = rules.map(({ effects, joint, branch, fallback }, at) =>
          network.add(
            (event) => {
              for (const [other, effect] of joint) link(event, events[other], events[effect]);
              if (branch !== null) event.branches = [[branch]];
              if (fallback) event.fallback = { unless: [events[fallback[0]]], effect: events[fallback[1]] };
              return effects.map((effect) => events[effect]);
            },
            { id: at } as never,
          ),
        );
        for (const starts of runs) {
          const reached = starts.map((): number[] => []);
          network.spread(
            { starts: starts.map((lane) => lane.map((at) => events[at])), lanesInto: () => [1] },
            (node, lanes) => reached.forEach((ids, lane) => lanes & (1 << lane) && ids.push(node.id)),
          );
          expect(reached.map((ids) => ids.sort((a, b) => a - b))).toEqual(
            starts.map((one, lane) => plainly(rules, one, lane)),
          );
        }
        clusters += network.add(() => []).id - SIZE;
      },
    ),
    { seed: 1, numRuns: 200 },
  );
  expect(clusters).toBeGreaterThan(50);
});
