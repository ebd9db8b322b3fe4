import { Parser } from '@oclif/core';
import { COMMANDS } from '../src/commands.js';
import { flagNames, hasFlag, parseArguments } from '../src/flags.js';
import oclifCommands from '../src/oclif-commands.js';

/** Values that the parameter accepts, each as words of a command line. */
function valuesOf({ schema }) {
  if (schema.enum) return schema.enum.map((option) => [option]);
  if (schema.type === 'integer') return [[String((schema.minimum ?? 0) + 2)]];
  return schema.type === 'array' ? [['a.py'], ['a.py', 'b c.py']] : [['two words'], ['a=b']];
}

function spellingsOf(key, param) {
  return flagNames(key, param).flatMap((name) => {
    const flag = name.length === 1 ? `-${name}` : `--${name}`;
    if (param.schema.type === 'boolean') return param.schema.default === true ? [[flag], [`--no-${name}`]] : [[flag]];
    return valuesOf(param).flatMap((words) => [
      param.namesCheckouts ? words.flatMap((word) => [flag, word]) : [flag, ...words],
      ...(name.length > 1 ? [words.map((word) => `${flag}=${word}`)] : []),
    ]);
  });
}

/** What oclif's own parser makes of a command line, under the keys of the parameters. */
async function parseWithOclif(id, argv) {
  const { flags, args, strict } = oclifCommands[id];
  const parsed = await Parser.parse(argv, { flags, args, strict });
  const words = [...parsed.argv];
  const entries = Object.entries(COMMANDS[id].params).map(([key, param]) => {
    if (!hasFlag(param)) return [key, words.shift()];
    return [key, param.positional && words.length > 0 ? words.splice(0) : parsed.flags[flagNames(key, param)[0]]];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

describe.each(Object.keys(COMMANDS))('%s', (id) => {
  const params = Object.entries(COMMANDS[id].params);
  const given = ([key, param]) => (param.positional ? valuesOf(param).at(-1) : spellingsOf(key, param)[0]);
  const requiredBeside = (key) => params.filter(([other, param]) => param.required && other !== key).flatMap(given);

  test('the quick path and oclif read every spelling of every flag, and the arguments, alike', async () => {
    const lines = params
      .filter(([, param]) => hasFlag(param))
      .flatMap(([key, param]) => spellingsOf(key, param).map((words) => [key, [...requiredBeside(key), ...words]]));
    const withArguments = params.filter(([, param]) => param.positional || param.required);
    lines.push(...withArguments.map(([key]) => [key, withArguments.flatMap(given)]));
    expect(new Set(lines.map(([key]) => key)).size).toBe(params.length);
    for (const [key, argv] of lines) {
      const quick = parseArguments(COMMANDS[id].params, argv);
      expect(quick).toHaveProperty(key);
      expect([argv, await parseWithOclif(id, argv)]).toEqual([argv, quick]);
    }
  });

  test('both refuse a missing value, a value out of range, and a missing required flag', async () => {
    for (const [key, param] of params.filter(([, other]) => hasFlag(other) && other.schema.type !== 'boolean')) {
      const { enum: options, type, minimum } = param.schema;
      const flag = `--${flagNames(key, param)[0]}`;
      const faults = [
        [flag],
        ...(options || type === 'integer' ? [[flag, 'nonsense']] : []),
        ...(minimum === undefined ? [] : [[`${flag}=${minimum - 1}`]]),
        ...(param.required ? [[]] : []),
      ];
      for (const argv of faults.map((words) => [...requiredBeside(key), ...words])) {
        expect(() => parseArguments(COMMANDS[id].params, argv)).toThrow(flag);
        await expect(parseWithOclif(id, argv)).rejects.toThrow();
      }
    }
  });
});
