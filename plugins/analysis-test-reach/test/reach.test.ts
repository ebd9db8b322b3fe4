import { createGraph } from '@crg/core';
import fc from 'fast-check';
import { Ambient } from '../src/ambient.js';
import { Reach } from '../src/reach.js';
import { Simulation } from '../src/simulation.js';

const type = (qualified_name, extra = {}) => ({ qualified_name, kind: 'Class', ...extra });
const member = (qualified_name, extra = {}) => ({
  qualified_name,
  parent: qualified_name.replace(/\.\w+$/, ''),
  ...extra,
});
const aTest = (qualified_name, extra = {}) => ({ qualified_name, kind: 'Test', ...extra });
const edge = (source, target, kind = 'CALLS') => ({ kind, source, target });

function testsByName(nodes, edges) {
  const graph = createGraph({ nodes, edges });
  return (name) => new Reach(graph).testsOf([graph.node(name)]).map(({ test }) => test.name);
}

test('outside code calls back into the objects that it holds, unless a framework is known to', () => {
  const testsOf = testsByName(
    [
      type('a::Sink'),
      member('a::Sink.write'),
      type('a::Form', { possibleCalls: ['a::Form.*'] }),
      member('a::Form.clean'),
      member('a::Form.idle'),
      { qualified_name: 'a::pipe', possibleCalls: ['a::Sink.*'] },
      aTest('t::hands'),
      aTest('t::makes'),
    ],
    [
      edge('t::hands', 'a::pipe'),
      edge('a::pipe', 'a::Sink'),
      edge('t::makes', 'a::Sink'),
      edge('t::makes', 'a::Form'),
      edge('a::Form', 'a::Form.clean', 'TRIGGERS'),
    ],
  );
  expect(['a::Sink.write', 'a::Form.clean', 'a::Form.idle'].map(testsOf)).toEqual([['hands'], ['makes'], []]);
});

test('a possible call leads into a class that no code makes', () => {
  const testsOf = testsByName(
    [
      type('a::Plug'),
      member('a::Plug.start'),
      member('a::Plug.stop'),
      aTest('t::starts', { possibleCalls: ['start'] }),
    ],
    [],
  );
  expect(['a::Plug.start', 'a::Plug.stop'].map(testsOf)).toEqual([['starts'], []]);
});

test('a possible call leads only into classes that the same test constructs', () => {
  const testsOf = testsByName(
    [
      type('a::Disc'),
      member('a::Disc.area'),
      member('a::Disc.on_tap'),
      member('a::Disc.text', { traits: ['protocol'] }),
      member('a::Disc.rim'),
      type('a::Ring'),
      { qualified_name: 'a::total', possibleCalls: ['area', 'on_*'] },
      aTest('t::both'),
      aTest('t::calls'),
      aTest('t::makes'),
    ],
    [
      edge('a::Ring', 'a::Disc', 'INHERITS'),
      edge('t::both', 'a::Ring'),
      edge('t::both', 'a::total'),
      edge('t::calls', 'a::total'),
      edge('t::makes', 'a::Disc'),
    ],
  );
  expect(['area', 'on_tap', 'text', 'rim'].map((name) => testsOf(`a::Disc.${name}`).sort())).toEqual([
    ['both'],
    ['both'],
    ['both', 'makes'],
    [],
  ]);
});

test('a call to an abstract method leads to the constructed implementer, or else to all', () => {
  const sides = ['Left', 'Right'];
  const testsOf = testsByName(
    [
      type('a::Side'),
      member('a::Side.turn', { traits: ['abstract'] }),
      ...sides.flatMap((side) => [type(`a::${side}`), member(`a::${side}.turn`)]),
      aTest('t::injected'),
      aTest('t::left'),
    ],
    [
      ...sides.flatMap((side) => [
        edge(`a::${side}`, 'a::Side', 'INHERITS'),
        edge(`a::${side}.turn`, 'a::Side.turn', 'OVERRIDES'),
      ]),
      edge('t::injected', 'a::Side.turn'),
      edge('t::left', 'a::Side.turn'),
      edge('t::left', 'a::Left'),
    ],
  );
  expect([testsOf('a::Left.turn'), testsOf('a::Right.turn')]).toEqual([['injected', 'left'], ['injected']]);
});

test('hooks run for the tests of their class, its subclasses, or their folder, and an import runs nothing', () => {
  const hook = (name, trait) => ({ qualified_name: name, traits: [trait], is_test: true });
  const testsOf = testsByName(
    [
      type('kit::Root'),
      member('kit::Root.setUp', { traits: ['setup'] }),
      type('kit::Base'),
      hook('x/conf::auto', 'folder-setup'),
      type('x/y/t::Suite', { is_test: true }),
      member('x/y/t::Suite.inner', { kind: 'Test' }),
      aTest('x/y/t::free'),
      aTest('z/t::far'),
      { qualified_name: 'a::f' },
    ],
    [
      edge('kit::Base', 'kit::Root', 'INHERITS'),
      edge('x/y/t::Suite', 'kit::Base', 'INHERITS'),
      edge('z/t', 'a', 'IMPORTS_FROM'),
      edge('a', 'a::f'),
    ],
  );
  expect([testsOf('kit::Root.setUp'), testsOf('x/conf::auto'), testsOf('a::f')]).toEqual([
    ['inner'],
    ['inner', 'free'],
    [],
  ]);
});

test('the search backwards finds what following every test forwards finds, in any order of questions', () => {
  const classes = ['p::A', 'p::B', 'q::C', 'x/t::S', 'u::R'];
  const methods = classes.flatMap((owner) => [`${owner}.go`, `${owner}.stop`]);
  const traits = fc.subarray(['abstract', 'protocol', 'setup', 'folder-setup'], { maxLength: 1 });
  const detail = fc.record({ traits, possibleCalls: fc.subarray(['go', 'stop', 's*'], { maxLength: 1 }) });
  const plan = fc.record({
    details: fc.array(detail, { minLength: 13, maxLength: 13 }),
    uses: fc.array(fc.tuple(fc.nat(), fc.nat(), fc.constantFrom('CALLS', 'REFERENCES')), {
      maxLength: 25,
      size: 'max',
    }),
    bases: fc.array(fc.tuple(fc.nat(4), fc.nat(4)), { maxLength: 3 }),
    copies: fc.constantFrom(1, 2, 12, 200),
    order: fc.boolean(),
  });
  fc.assert(
    fc.property(plan, ({ details, uses, bases, copies, order }) => {
      const is_test = (name) => /^(x\/t|u)::/.test(name);
      const code = [
        ...classes.map((name) => type(name, { is_test: is_test(name) })),
        ...methods.map((name, index) => member(name, { ...details[index], is_test: is_test(name) })),
        ...['p::f', 'q::g', 'x/t::h'].map((name, index) => ({
          qualified_name: name,
          ...details[10 + index],
          is_test: is_test(name),
        })),
      ];
      const kinds = [['x/t::S.t', 'x/t::S'], ['u::R.t', 'u::R'], ['x/t::t'], ['u::t']];
      const tests = kinds.flatMap(([name, parent]) =>
        Array.from({ length: copies }, (_, copy) => aTest(name + copy, { parent })),
      );
      const sources = [
        ...code.map((node) => node.qualified_name),
        ...kinds.flatMap(([name]) => [`${name}0`, `${name}${copies - 1}`]),
        'p',
        'u',
      ];
      const edges = [
        ...uses.map(([from, to, kind]) =>
          edge(sources[from % sources.length], code[to % code.length].qualified_name, kind),
        ),
        ...bases
          .filter(([sub, base]) => sub > base)
          .flatMap(([sub, base]) => [
            edge(classes[sub], classes[base], 'INHERITS'),
            edge(`${classes[sub]}.go`, `${classes[base]}.go`, 'OVERRIDES'),
          ]),
      ];
      const graph = createGraph({ nodes: [...code, ...tests], edges });
      const expected = new Map(code.map(({ qualified_name }) => [graph.node(qualified_name), []]));
      const simulation = new Simulation(graph, new Ambient(graph));
      for (const { qualified_name } of tests)
        simulation.run([[{ test: graph.node(qualified_name) }]], (node) => expected.get(node)?.push(qualified_name));
      const reach = new Reach(graph);
      for (const [node, reaching] of order ? expected : [...expected].reverse()) {
        expect([reach.count(node, 1), reach.count(node, 5)]).toEqual([
          Math.min(reaching.length, 1),
          Math.min(reaching.length, 5),
        ]);
        expect(
          reach
            .testsOf([node])
            .map(({ test }) => test.qualified_name)
            .sort(),
        ).toEqual(reaching.sort());
      }
    }),
    { seed: 5, numRuns: 80 },
  );
});
