import fc from 'fast-check';
import { DamagedIndex } from '../src/damage.js';
import { encodeNodes } from '../src/graph/node-codec.js';
import { nodeOf, type NodeRow } from '../src/graph/node-rows.js';
import { ShardNodes } from '../src/graph/shard-nodes.js';

const PATH = 'lamp.x';
const SLOTS = 30;
const rowOf = (slot: number, name: string): NodeRow => ({
  slot,
  kind: 'Function',
  localName: name,
  name,
  parent: 0,
  parentName: null,
  lineStart: 1,
  lineEnd: 2,
  isTest: false,
  traits: [],
  possibleCalls: [],
  outsideCalls: 0,
});
const textOf = (rows: NodeRow[]) => encodeNodes({ language: 'x', rows });

/** Slots in any order and with gaps, and names that look like the start of a row. */
const anyRows = fc
  .uniqueArray(fc.nat(SLOTS), { minLength: 1, maxLength: SLOTS, size: 'max' })
  .map((slots) => slots.map((slot) => rowOf(slot, `"]\n,[${slot + 1},"${slot}`)));
const anySteps = fc.array(fc.tuple(fc.constantFrom('at', 'at', 'at', 'at', 'named', 'renumber'), fc.nat(SLOTS)), {
  size: 'medium',
});

test('in whatever order nodes are asked for, each is right and is made once', () => {
  fc.assert(
    fc.property(anyRows, anySteps, (rows, steps) => {
      const nodes = new ShardNodes(textOf(rows), PATH, 0);
      const seen: object[] = [];
      let firstId = 0;
      for (const [step, number] of steps) {
        if (step === 'renumber') {
          nodes.renumber((firstId = number));
          continue;
        }
        const row = rows.find(({ slot }) => slot === number);
        const node = step === 'at' ? nodes.at(number) : nodes.named(`${PATH}::${row?.localName}`);
        expect(node).toEqual(row && nodeOf(PATH, 'x', row, firstId));
        if (node) seen.push(node);
      }
      expect(nodes.whole.inOrder).toEqual(rows.map((row) => nodeOf(PATH, 'x', row, firstId)));
      for (const node of seen) expect(nodes.whole.inOrder).toContain(node);
    }),
    { seed: 5, numRuns: 200 },
  );
});

test('one node is read, by slot and then by name, without decoding the others', () => {
  const nodes = new ShardNodes(
    textOf([rowOf(0, 'unreadable'), rowOf(1, 'glow')]).replace('"unreadable"', '?'),
    PATH,
    0,
  );
  expect(nodes.at(1)).toMatchObject({ name: 'glow', language: 'x' });
  expect(nodes.named('lamp.x::glow')).toBe(nodes.at(1));
  expect(() => nodes.at(0)).toThrow(DamagedIndex);
});

test('a row that was cut off is damage, and no vacant slot', () => {
  const text = textOf([rowOf(0, 'glow'), rowOf(1, 'dim')]);
  for (let length = 0; length <= text.lastIndexOf('\n'); length++) {
    expect(() => new ShardNodes(text.slice(0, length), PATH, 0).at(1)).toThrow(DamagedIndex);
  }
});
