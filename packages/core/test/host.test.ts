import { Container } from 'inversify';
import { PluginHost } from '../src/host.js';

const plugin = (name, lists) => ({ plugin: { name, apiVersion: 1, ...lists } });
const analysis = (id, needs?) => ({ id, needs, run: () => id });
const engine = (id) => ({ id, traverse: async () => [] });

test("a later plugin's contribution replaces an earlier one's, in its place", () => {
  const later = engine('a');
  const host = new PluginHost([
    plugin('first', { engines: [engine('a'), engine('b')] }),
    { ...plugin('second', { engines: [later] }), moduleUrl: 'file:///second.js' },
  ]);
  expect(host.get('engines', 'a')).toBe(later);
  expect(host.all('engines').map(({ plugin, moduleUrl }) => [plugin.name, moduleUrl])).toEqual([
    ['second', 'file:///second.js'],
    ['first', undefined],
  ]);
  expect(host.all('stores')).toEqual([]);
  expect(() => host.get('engines', 'c')).toThrow('There is no engine "c": choose from a, b.');
});

test('hosts share nothing', () => {
  new PluginHost([plugin('first', { engines: [engine('a')] })], new Container());
  expect(new PluginHost([], new Container()).all('engines')).toEqual([]);
});

test('a need may be met by any plugin, earlier or later', () => {
  const host = new PluginHost([
    plugin('first', { analyses: [analysis('a', ['b', 'c']), analysis('c')] }),
    plugin('second', { analyses: [analysis('b', ['c'])] }),
  ]);
  expect(host.all('analyses').map(({ contribution }) => contribution.id)).toEqual(['a', 'c', 'b']);
  expect(() => host.requireNeeds(host.get('analyses', 'a'))).not.toThrow();
  expect(() => host.requireNeeds(analysis('e', ['b', 'd']))).toThrow('"e" needs the analysis "d"');
});

test.each([
  [{ name: undefined }, /is not a crg plugin/],
  [{ apiVersion: 2 }, /"odd" is for plugin API 2/],
  [{ engines: engine('a') }, /"odd" must give engines as a list/],
  [{ engines: [null] }, /Each engine of the plugin "odd" needs an id/],
  [{ stores: [{ id: 'a' }] }, /the method open/],
  [{ analyses: [analysis('a', 'b')] }, /"a" of the plugin "odd" must give its needs as a list/],
  [{ analyses: [analysis('a', ['b']), analysis('b', ['c']), analysis('c', ['b'])] }, /"b" needs its own result/],
])('refuses %j', (lists, message) => {
  expect(() => new PluginHost([plugin('odd', lists)])).toThrow(message);
});
