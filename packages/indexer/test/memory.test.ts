import { memoryOf } from '../src/memory.js';

test('the last 64 answers are all kept, and no more', () => {
  const values = new Map();
  const memory = (occasion) => memoryOf({ value: (key) => values.get(key) }, occasion, { read: new Map() });
  const occasions = Array.from({ length: 70 }, (_, at) => at);
  for (const at of [...occasions, 69]) for (const [key, value] of memory(at).entriesFor(at)) values.set(key, value);
  expect(occasions.filter((at) => memory(at).recall() === at)).toEqual(occasions.slice(6));
  expect(values.size).toBe(65);
});
