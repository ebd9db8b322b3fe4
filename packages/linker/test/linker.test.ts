import { UNKNOWN } from '@crg/core';
import { Linker } from '../src/index.js';

const at = (line = 1) => ({ file: 'app.x', line });
const runs = (name) => ({ ends: [{ file: 'app.x', name }] });
const route = (method, path, line, more = {}) => ({
  type: 'route',
  ...at(line),
  lastLine: line,
  router: 'app',
  method,
  path,
  handlers: runs(`handler${line}`),
  order: 'first',
  ...more,
});
const mount = (parent, child, prefix) => ({ type: 'mount', ...at(), parent, child, prefix });

function linkerOf(offers, { paths = ['app.x', 'user.x'], imported = [] } = {}) {
  return new Linker(offers, {
    paths,
    has: (path) => paths.includes(path),
    isSource: (path) => path.endsWith('.x'),
    isTest: () => false,
    imported: new Set(imported),
  });
}

const namesOf = (linker) => linker.routes.map(({ name }) => name).sort();
const targetsOf = (linker, need) =>
  linker.targetsOf('user.x', { source: { file: 'user.x', name: '' }, line: 1, ...need });
const served = (offers, method, url) =>
  targetsOf(linkerOf(offers), { type: 'request', method, url }).map(({ name }) => name);

describe('routes', () => {
  test('a router that is mounted twice has each route twice', () => {
    const offers = [
      route('GET', '/:id', 1, { router: 'part' }),
      mount('app', 'part', '/a'),
      mount('app', 'part', '/b'),
    ];
    expect(namesOf(linkerOf(offers))).toEqual(['GET /a/{id}', 'GET /b/{id}']);
  });

  test('a part that nothing mounts has an unknown prefix', () => {
    const offers = [route('GET', '/a', 1), { type: 'router', ...at(), router: 'app', isPart: true }];
    expect(namesOf(linkerOf(offers))).toEqual([expect.stringMatching(/^GET \/?\{\?\}\/a$/)]);
  });

  test("a wire counts only where its framework's package is used", () => {
    const offers = [route('GET', '/a', 1, { requires: ['web'] })];
    expect([namesOf(linkerOf(offers)), namesOf(linkerOf(offers, { imported: ['web'] }))]).toEqual([[], ['GET /a']]);
  });
});

describe('requests', () => {
  const overlapping = (order) => [route('GET', '/a/{id}', 1, { order }), route('GET', '/a/me', 2, { order })];

  test.each([
    ['first', 'GET /a/{id}'],
    ['specific', 'GET /a/me'],
  ])('under the order %s, one goes to %s', (order, name) => {
    expect(served(overlapping(order), 'GET', '/a/me')).toEqual([name]);
  });

  test.each([
    ['GET', '/a/7?full=1', ['GET /a/{id}']],
    ['GET', `/a/${UNKNOWN}`, ['GET /a/{id}']],
    ['POST', '/a/7', []],
    ['GET', '/a/7/b', []],
    ['GET', 'https://example.com/a/7', []],
  ])('%s %s', (method, url, names) => {
    expect(served([route('GET', '/a/{id}', 1)], method, url)).toEqual(names);
  });

  test.each([
    ['/api/home', 1],
    [`/api/${UNKNOWN}`, 0],
    [`${UNKNOWN}/colours/${UNKNOWN}`, 0],
  ])('%s fits a route under an unknown prefix %i times', (url, count) => {
    const offers = [route('GET', '/home', 1), { type: 'router', ...at(), router: 'app', isPart: true }];
    expect(served(offers, 'GET', url)).toHaveLength(count);
  });
});

test('a file is the first of its paths that exists', () => {
  const linker = linkerOf([], { paths: ['b.json', 'c.json', 'user.x'] });
  expect(targetsOf(linker, { type: 'file', paths: ['a.json', 'b.json', 'c.json'] })).toEqual([
    { file: 'b.json', name: '' },
  ]);
});
