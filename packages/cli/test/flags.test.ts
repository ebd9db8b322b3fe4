import { COMMANDS, findCommand } from '../src/commands.js';
import { parseArguments } from '../src/flags.js';

const params = {
  files: { schema: { type: 'array', items: { type: 'string' } }, positional: true },
  maxDepth: { schema: { type: 'integer', minimum: 0 }, flags: ['depth', 'max-depth'] },
  baseRef: { schema: { type: 'string' } },
  quiet: { schema: { type: 'boolean' }, flags: ['quiet', 'q'] },
  secret: { schema: { type: 'boolean' }, hidden: true },
};
const parse = (line) => parseArguments(params, line.split(' '));

test.each([
  ['a b --depth 0', { files: ['a', 'b'], maxDepth: 0 }],
  ['--files a b -q c', { files: ['a', 'b', 'c'], quiet: true }],
  ['--depth 1 --max-depth=2', { maxDepth: 2 }],
  ['--no-quiet --secret', { quiet: false, secret: true }],
  ['--base-ref=--odd -- --depth', { baseRef: '--odd', files: ['--depth'] }],
])('%s', (line, expected) => expect(parse(line)).toEqual(expected));

test.each([
  ['--dept 1', 'There is no flag --dept. Did you mean --depth?'],
  ['--secrets', 'There is no flag --secrets. See --help.'],
  ['--no-depth', 'There is no flag --no-depth.'],
  ['--quiet=yes', '--quiet takes no value.'],
  ['--base-ref --quiet', '--base-ref needs a value.'],
])('%s is a fault of usage', (line, message) => {
  expect(() => parse(line)).toThrow(
    expect.objectContaining({ code: 'usage', message: expect.stringContaining(message) }),
  );
});

test('a word that no parameter takes is refused', () => {
  expect(() => parseArguments({}, ['extra'])).toThrow('"extra" was not expected');
});

test.each([
  ['plugins install ./a', 'plugins:install', ['./a']],
  ['plugins:install ./a', 'plugins:install', ['./a']],
  ['plugins --json', 'plugins', ['--json']],
  ['mcp', 'serve', []],
  ['search install', 'search', ['install']],
])('"%s" is the command %s', (line, id, rest) => {
  expect(findCommand(line.split(' '))).toEqual({ command: COMMANDS[id], rest });
});

test('a name that every object has is no command', () => expect(findCommand(['constructor'])).toBeUndefined());
