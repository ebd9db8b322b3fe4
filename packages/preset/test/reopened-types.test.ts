import { changedLookups, createResolver } from '@crg/resolver';
import { resolveFiles, worldOf } from '@crg/testkit';
import { builtInPlugins } from '../src/plugins.js';

const languages = builtInPlugins.flatMap((plugin) => plugin.languages ?? []);
const inGem = (body) => `module Gem\n  module Rules\n${body}\n  end\nend\n`;
const ruleAt = (i) => [`lib/rule${i}.rb`, inGem(`class Rule${i} < Base\n def run = check\nend`)];
const gemOf = (count) => ({
  'lib/base.rb': inGem('class Base\n def check; end\nend'),
  ...Object.fromEntries(Array.from({ length: count }, (_, i) => ruleAt(i))),
});

test('a file rests on no more when many others open its namespace', async () => {
  const lookupsAmong = async (count) =>
    createResolver(await worldOf(languages, gemOf(count))).resolveFile('lib/rule3.rb').lookups.length;
  expect(await lookupsAmong(60)).toBe(await lookupsAmong(6));
  expect((await resolveFiles(languages, gemOf(6))).targetsOf('lib/rule3.rb::Rule3.run')).toEqual([
    'lib/base.rb::Base.check',
  ]);
});

test.each([
  ['a method', inGem('def self.load; end\nclass Other; end')],
  ['a type', inGem('class Other; end\nclass Late; end')],
])('a namespace that gains %s is resolved again where that is sought', async (_, text) => {
  const files = {
    ...gemOf(3),
    'lib/use.rb': 'Gem::Rules.load\nGem::Rules::Late.new\n',
    'lib/z.rb': inGem('class Other; end'),
  };
  const [before, after] = await Promise.all(
    [files, { ...files, 'lib/z.rb': text }].map((all) => worldOf(languages, all)),
  );
  const [was, is] = [before, after].map((world) => createResolver(world).resolveFile('lib/use.rb'));
  const changed = changedLookups(before, after, ['lib/z.rb']);
  expect(is.edges.length).toBeGreaterThan(was.edges.length);
  expect(was.lookups.some((key) => changed.has(key))).toBe(true);
});

test('a module is kept apart from one of the same name inside it', async () => {
  const { targetsOf } = await resolveFiles(languages, {
    'lib/gem/adapters/gem.rb':
      'module Gem\n module Core\n  module Adapters\n   module Gem\n    def self.settings; end\n   end\n  end\n end\nend\n',
    'lib/gem/core.rb': 'module Gem\n def self.settings; end\n module Core\n  def self.path; end\n end\nend\n',
    'lib/gem/parser.rb': 'module Gem::Core\n class Parser\n  def self.parse = Gem.settings\n end\nend\n',
    'lib/gem/runner.rb': 'module Gem::Core\n def self.run = Parser.parse\nend\n',
  });
  expect(targetsOf('lib/gem/parser.rb::Parser.parse')).toEqual(['lib/gem/core.rb::Gem.settings']);
  expect(targetsOf('lib/gem/runner.rb::Core.run')).toEqual(['lib/gem/parser.rb::Parser.parse']);
});
