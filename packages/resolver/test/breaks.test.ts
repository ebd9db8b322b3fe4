import { Flag } from '@crg/core';
import { findBreaks } from '../src/index.js';
import { worldOf } from './support.js';

const user = (s) => {
  s.import('f', 'lib');
  s.call(s.function('main'), 'f', [0]);
};
const taking =
  (...parameters) =>
  (s) =>
    s.function('f', parameters);
const breaksOf = (base, head, renames?) => findBreaks(worldOf(base), worldOf(head), Object.keys(head), renames);
const reasonsAfter = (lib, before = taking('a')) =>
  breaksOf({ user, lib: before }, lib ? { user, lib } : { user }).map(({ reason }) => reason);

test('a break names its target, its cause and its place', () => {
  expect(breaksOf({ user, lib: taking('a') }, { user, lib: taking('a', 'b') })).toEqual([
    {
      target: 'lib::f',
      cause: 'arguments',
      source: 'user::main',
      file_path: 'user',
      line: 3,
      reason: 'calls f and passes nothing for the required b',
    },
  ]);
});

const GONE = ['imports f, which is no longer there', 'calls f, which is no longer there'];

test.each([
  ['is removed', (s) => s.function('g'), GONE],
  ['loses its file', undefined, GONE],
  ['loses a parameter', taking(), ['calls f and passes 1 argument, and it takes at most 0']],
  [
    'is hidden',
    (s) => s.function('f', ['a'], { flags: Flag.Hidden }),
    ['imports f, which is no longer visible here', 'calls f, which is no longer visible here'],
  ],
  ['gains an optional parameter', taking('a', { name: 'b', flags: Flag.Optional }), []],
  ['may take any arguments', (s) => s.function('f', [], { flags: Flag.AnyArguments }), []],
  ['may be hidden by a syntax error', (s) => s.facts.syntaxError(0), []],
])('what breaks when a function %s', (_, lib, reasons) => {
  expect(reasonsAfter(lib)).toEqual(reasons);
});

test('a use that was broken at the base is no break', () => {
  expect(reasonsAfter(taking('a', 'b', 'c'), taking('a', 'b'))).toEqual([]);
});

test('a renamed file is compared with its old self', () => {
  const [base, head] = [
    { old: user, lib: taking('a') },
    { user, lib: taking() },
  ];
  expect(breaksOf(base, head, new Map([['user', 'old']]))).toMatchObject([{ source: 'user::main' }]);
});

test('a class breaks when its interface gains a method', () => {
  const files = (...methods) => ({
    lib: (s) => {
      const parent = s.interface('Task');
      for (const name of methods) s.function(name, [], { parent, flags: Flag.Abstract });
    },
    user: (s) => {
      s.import('Task', 'lib');
      s.function('run', [], { parent: s.class('Job', { interfaces: [s.instance('Task')] }) });
    },
  });
  expect(breaksOf(files('run'), files('run', 'stop'))).toMatchObject([
    { cause: 'unimplemented', source: 'user::Job', target: 'lib::Task.stop' },
  ]);
});
