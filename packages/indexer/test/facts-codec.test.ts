import { DamagedIndex } from '../src/damage.js';
import { decodeFacts, encodeFacts } from '../src/facts-codec.js';

const RARE = {
  bases: [1],
  interfaces: [2],
  typeParameters: [3],
  context: 0,
  package: '',
  wildcards: [4],
  reexports: [5],
  wildcardNames: ['a'],
};
const plain = { kind: 'class', name: 'A', parent: 0, symbol: 1, flags: 2 ** 22, type: 6, value: 7 };
const facts = {
  symbols: [
    {
      kind: 'Class',
      name: 'A',
      localName: 'B.A',
      parent: 1,
      parentName: 'B',
      lineStart: 2,
      lineEnd: 300,
      tokenHash: 't',
      signatureHash: 's',
      isTest: true,
      traits: ['exported'],
    },
  ],
  declarations: [
    plain,
    { ...plain, ...RARE },
    ...Object.entries(RARE).map(([field, value]) => ({ ...plain, [field]: value })),
  ],
  expressions: [['unknown'], ['call', 1, [2, ['key', 3]]], ['item', 1, -1]],
  sites: [
    ['call', 1, 0, 4],
    [{ kind: 'NEEDS', weight: 0.5 }, 2, 1, 5],
  ],
  errorLines: [9],
};

test('every field comes back, whichever others are absent', () => {
  const decoded = decodeFacts(encodeFacts(facts));
  expect({ ...decoded, sites: decoded.sites }).toEqual(facts);
});

test('a changed byte is damage', () => {
  const bytes = encodeFacts(facts);
  bytes[bytes.length - 1] ^= 1;
  expect(() => decodeFacts(bytes)).toThrow(DamagedIndex);
});
