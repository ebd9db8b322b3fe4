import { createGraph } from '@crg/core';
import { Reach } from '../src/reach.js';

const DRIVERS = ['a', 'b', 'c', 'd', 'e'];
const type = (qualified_name, extra = {}) => ({ qualified_name, kind: 'Class', ...extra });
const member = (name, extra = {}) => ({ qualified_name: name, parent: name.replace(/\.\w+$/, ''), ...extra });
const aTest = (qualified_name, extra = {}) => ({ qualified_name, kind: 'Test', ...extra });
const testFile = (qualified_name) => ({ qualified_name, kind: 'File', is_test: true });
const edge = (source, target, kind = 'CALLS') => ({ kind, source, target });

function testsIn(graph) {
  return (name, options) => {
    const node = graph.node(name);
    const found = new Reach(graph).testsOf([node], options).map(({ test }) => test);
    expect(new Reach(graph).testFiles(options).get(node) ?? []).toEqual(
      [...new Set(found.map(({ file_path }) => file_path))].sort(),
    );
    if (!options) expect(new Reach(graph).count(node, 99)).toBe(found.length);
    return found.map((test) => test.name).sort();
  };
}

describe.each([
  ['a call by name into registered drivers', { call: { possibleCalls: ['open'] } }],
  ['a dispatched call into registered drivers', { calls: [edge('app::connect', 'base::Base.open')] }],
  ['an abstract call into injected drivers', { calls: [edge('app::connect', 'base::Base.open')], isInjected: true }],
])('%s', (_, { call = {}, calls = [], isInjected = false }) => {
  const TESTS = ['drivers/a/t::lies', 't/u::uses', 't/n::neutral'];
  const withDrivers = (names, edges = []) =>
    testsIn(
      createGraph({
        nodes: [
          type('base::Base'),
          member('base::Base.open', { traits: isInjected ? ['abstract'] : [] }),
          { qualified_name: 'app::connect', ...call },
          ...names.flatMap((name) => [
            type(`drivers/${name}/d::Driver`),
            member(`drivers/${name}/d::Driver.open`),
            { qualified_name: `drivers/${name}/d::helper` },
          ]),
          ...TESTS.flatMap((name) => [testFile(name.split('::')[0]), aTest(name)]),
        ],
        edges: [
          ...calls,
          ...names.flatMap((name) => [
            ...(isInjected ? [] : [edge(`drivers/${name}/d`, `drivers/${name}/d::Driver`, 'REFERENCES')]),
            edge(`drivers/${name}/d::Driver`, 'base::Base', 'INHERITS'),
            edge(`drivers/${name}/d::Driver.open`, 'base::Base.open', 'OVERRIDES'),
          ]),
          ...TESTS.map((name) => edge(name, 'app::connect')),
          edge('t/u::uses', 'drivers/b/d::helper'),
          ...edges,
        ],
      }),
    );
  const open = (name) => `drivers/${name}/d::Driver.open`;
  const buildsOn = (user, used) => edge(`drivers/${user}/d`, `drivers/${used}/d`, 'IMPORTS_FROM');
  const ALL = ['lies', 'neutral', 'uses'];

  test('leads a test that lies in one, or uses one, into no other', () => {
    const testsOf = withDrivers(DRIVERS);
    expect(['a', 'b', 'c'].map((name) => testsOf(open(name)))).toEqual([
      ['lies', 'neutral'],
      ['neutral', 'uses'],
      ['neutral'],
    ]);
  });

  test('leads every test into all if it is to be safe, or if they are few', () => {
    expect(withDrivers(DRIVERS)(open('c'), { isSafe: true })).toEqual(ALL);
    expect(withDrivers(DRIVERS.slice(0, -1))(open('c'))).toEqual(ALL);
  });

  test('still leads into a driver that the test comes to construct', () => {
    const testsOf = withDrivers(DRIVERS, [edge('app::connect', 'drivers/c/d::Driver')]);
    expect([testsOf(open('c')), testsOf(open('d'))]).toEqual([ALL, isInjected ? [] : ['neutral']]);
    expect(testsOf(open('d'), { isSafe: true })).toEqual(ALL);
  });

  test('still leads into what its own driver builds on, and into what several do', () => {
    const testsOf = withDrivers(
      [...DRIVERS, 'common'],
      [buildsOn('a', 'c'), buildsOn('d', 'common'), buildsOn('e', 'common')],
    );
    expect([testsOf(open('c')), testsOf(open('common'))]).toEqual([['lies', 'neutral'], ALL]);
  });
});

test("an open request leads a test in one application to no other's handlers, but to its middleware", () => {
  const routes = DRIVERS.map((name) => `urls::GET /${name}`);
  const senders = ['apps/a/t::lies', 't/u::uses'];
  const graph = createGraph({
    nodes: [
      ...routes.map((qualified_name) => ({ qualified_name, kind: 'Route' })),
      ...DRIVERS.map((name) => ({ qualified_name: `apps/${name}/views::show` })),
      { qualified_name: 'apps/b/views::seed' },
      { qualified_name: 'apps/c/views::guard' },
      ...[...senders, 'apps/a/t::names'].map((name) => aTest(name)),
      testFile('apps/a/t'),
      testFile('t/u'),
    ],
    edges: [
      ...DRIVERS.map((name, at) => edge(routes[at], `apps/${name}/views::show`, 'ROUTES_TO')),
      ...routes.map((route) => edge(route, 'apps/c/views::guard', 'ROUTES_TO')),
      edge('t/u::uses', 'apps/b/views::seed'),
      edge('apps/a/t::names', routes[3], 'REQUESTS'),
    ],
  });
  const open = [{ senders: senders.map((name) => graph.node(name)), routes: routes.map((name) => graph.node(name)) }];
  graph.openRequests = () => open;
  const testsOf = testsIn(graph);
  expect(
    ['a/views::show', 'c/views::show', 'c/views::guard', 'd/views::show'].map((name) => testsOf(`apps/${name}`)),
  ).toEqual([['lies', 'uses'], ['uses'], ['lies', 'names', 'uses'], ['names', 'uses']]);
  expect(testsOf('apps/c/views::show', { isSafe: true })).toEqual(['lies', 'uses']);
});

test('a call by name leaves a large linked part of the repository only to be safe', () => {
  const filesOf = (service) => Array.from({ length: 20 }, (_, at) => `${service}/f${at}`);
  const services = ['shop', 'mail'];
  const testsOf = testsIn(
    createGraph({
      nodes: [
        ...services.flatMap((service) => [
          ...filesOf(service).map((file) => ({ qualified_name: `${file}::main`, possibleCalls: ['send'] })),
          type(`${service}/f0::Sender`),
          member(`${service}/f0::Sender.send`),
        ]),
        testFile('t'),
        aTest('t::shops'),
      ],
      edges: [
        ...services.flatMap((service) => filesOf(service).map((file) => edge(file, `${service}/f0`, 'IMPORTS_FROM'))),
        edge('t::shops', 'shop/f1::main'),
      ],
    }),
  );
  expect(services.map((service) => testsOf(`${service}/f0::Sender.send`))).toEqual([['shops'], []]);
  expect(testsOf('mail/f0::Sender.send', { isSafe: true })).toEqual(['shops']);
});
