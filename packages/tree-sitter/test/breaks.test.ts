import c from '@crg/lang-c';
import csharp from '@crg/lang-csharp';
import go from '@crg/lang-go';
import java from '@crg/lang-java';
import kotlin from '@crg/lang-kotlin';
import php from '@crg/lang-php';
import ruby from '@crg/lang-ruby';
import rust from '@crg/lang-rust';
import { findBreaks } from '@crg/resolver';
import { worldOf } from '@crg/testkit';

/**
 * Each library defines `ring`, which the user calls with one argument. Where there is an interface, it is from outside.
 */
const SAMPLES = [
  [
    go,
    ', more int',
    {
      'a.go': 'package p\ntype Bell struct{}\nfunc (b Bell) ring(times int/**/) {}',
      'b.go': 'package p\nfunc f(b Bell) { b.ring(1) }',
    },
  ],
  [
    java,
    ', int more',
    {
      'Bell.java': 'class Bell implements Serializable { void ring(int times/**/) {} }',
      'B.java': 'class B { void f(Bell b) { b.ring(1); } }',
    },
  ],
  [
    kotlin,
    ', more: Int',
    { 'a.kt': 'class Bell : Serializable {\nfun ring(times: Int/**/) {}\n}', 'b.kt': 'fun f(b: Bell) = b.ring(1)' },
  ],
  [
    csharp,
    ', int more',
    {
      'a.cs': 'class Bell : IDisposable { public void ring(int times/**/) {} }',
      'b.cs': 'class B { void f(Bell b) => b.ring(1); }',
    },
  ],
  [
    rust,
    ', more: u8',
    {
      'src/bell.rs': 'pub struct Bell;\nimpl Display for Bell {}\nimpl Bell { pub fn ring(&self, times: u8/**/) {} }',
      'src/lib.rs': 'mod bell;\nfn f(b: bell::Bell) { b.ring(1) }',
    },
  ],
  [
    php,
    ', $more',
    {
      'a.php': '<?php class Bell implements Countable { function ring($times/**/) {} }',
      'b.php': '<?php function f(Bell $b) { $b->ring(1); }',
    },
  ],
  [ruby, ', more', { 'a.rb': 'class Bell\n  def ring(times/**/); end\nend', 'b.rb': 'Bell.new.ring(1)' }],
  [c, ', int more', { 'a.c': 'void ring(int times/**/) {}', 'b.c': 'void f(void) { ring(1); }' }],
];

async function causesAfter({ languages }, files, edit) {
  const [library, user] = Object.keys(files);
  const worldWith = (text) => worldOf(languages, { ...files, [library]: text.replace('/**/', '') });
  return findBreaks(await worldWith(files[library]), await worldWith(edit(files[library])), [user])
    .filter(({ isDoubtful }) => !isDoubtful)
    .map(({ cause }) => cause);
}

describe.each(SAMPLES.map((sample) => [sample[0].name, ...sample]))('%s', (_, plugin, parameter, files) => {
  test('a renamed method breaks its call', async () => {
    expect(await causesAfter(plugin, files, (text) => text.replace('ring', 'chime'))).toEqual(['missing']);
  });

  test('a new required parameter breaks the call, and a renamed one does not', async () => {
    expect(await causesAfter(plugin, files, (text) => text.replace('/**/', parameter))).toEqual(['arguments']);
    expect(await causesAfter(plugin, files, (text) => text.replace('times', 'count'))).toEqual([]);
  });
});

test('a prototype does not make up for a deleted definition', async () => {
  const files = { 'a.c': 'void ring(void) {}', 'b.c': 'void ring(void);\nvoid f(void) { ring(); }' };
  expect(await causesAfter(c, files, () => '')).toEqual(['missing']);
});

test('a new interface method breaks a concrete class, and no abstract one', async () => {
  const files = {
    'I.java': 'interface I {}',
    'B.java': 'class B implements I, Serializable {}\nabstract class C implements I {}',
  };
  expect(await causesAfter(java, files, () => 'interface I { void ring(); }')).toEqual(['unimplemented']);
});

test('a class with a trait breaks like any other', async () => {
  const files = {
    'a.php': '<?php trait T {} class Bell { use T; function ring() {} }',
    'b.php': '<?php (new Bell)->ring();',
  };
  expect(await causesAfter(php, files, (text) => text.replace('ring', 'chime'))).toEqual(['missing']);
});

test.each([
  ['Bell.ring', 'def self.ring; end', 'extend Ringing'],
  ['Bell.ring', 'def self.ring; end', 'extend FromSomeGem'],
  ['Bell.ring', 'def self.ring; end', 'scope :ring, -> { all }'],
  ['Bell.new.ring', 'def ring; end', 'delegate :ring, to: :clapper'],
  ['Bell.new.ring', 'def ring; end', 'def_delegators :@clapper, :ring'],
])('%s still works once `%s` has become `%s`', async (call, before, after) => {
  const files = { 'a.rb': `module Ringing\n  def ring; end\nend\nclass Bell\n  ${before}\nend`, 'b.rb': call };
  expect(await causesAfter(ruby, files, (text) => text.replace(`Bell\n  ${before}`, `Bell\n  ${after}`))).toEqual([]);
  expect(await causesAfter(ruby, files, (text) => text.replace(`Bell\n  ${before}`, 'Bell'))).toEqual(['missing']);
});
