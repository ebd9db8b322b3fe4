import { posix } from 'node:path';
import { parse } from 'shell-quote';
import { anyOf } from '../places.js';
import { PROGRAMS, type Program } from './programs.js';

/** How one of a manifest's scripts starts a test program. */
export interface Start {
  program: Program;
  env: Record<string, string>;
  /** From the first word to the program's name. */
  head: string[];
  flags: string[];
  /** The files, folders and globs that it names. */
  targets: string[];
}

const ASSIGNMENT = /^([A-Za-z_]\w*)=([^]*)$/;
const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun)$/;
/** The word after one of these is its value, even if it looks like a path. */
const TAKES_VALUE = anyOf(`-[crRpuigft] --config(-file)? --require --import --(experimental-)?loader --preload --dir
  --root(Dir|s)? --projects? --selectProjects --(test-)?reporter.* --ignore --exclude --file --env-file --setupFiles.*
  --testPathIgnorePatterns --testMatch --testRegex --outputFile --tsconfig --helper --opts --package --grep
  --testNamePattern --extension --mode --env(ironment)?`);
/**
 * These would wait for edits, pass with no tests, select other tests, or hold a part to the thresholds of the whole.
 */
const DROPPED = anyOf(`run watch --watch.* --passWithNoTests.* --pass-with-no-tests --(collect-?[cC]|c)overage([.=].*)?
  --onlyChanged --changed --testPathPatterns?(=.*)? --spec --files`);
const MAX_NESTING = 5;

/** The simple commands of a script, as words. Variables are not known, so their words are left out. */
function commandsIn(script: string): string[][] {
  const commands: string[][] = [[]];
  for (const token of parse(script, () => '\0')) {
    if (typeof token === 'object' && 'op' in token && token.op !== 'glob') commands.push([]);
    const word = typeof token === 'string' ? token : 'pattern' in token ? token.pattern : undefined;
    if (word !== undefined && !word.includes('\0')) commands.at(-1)!.push(word);
  }
  return commands;
}

const programName = (word: string): string => posix.basename(word).replace(/^_|\.[cm]?js$/g, '');

function startIn(words: readonly string[], env: Record<string, string>): Start | undefined {
  for (const program of Object.values<Program>(PROGRAMS)) {
    const [name, mode] = program.words;
    const at = words.findIndex((word) => programName(word) === name);
    if (at < 0 || (mode && !words.includes(mode, at))) continue;
    // What stands before it measures coverage or finds the program, unless that is Node.js with flags of its own.
    const isUnderNode = at > 0 && words[0] === 'node';
    const head = isUnderNode ? words.slice(0, at + 1) : [...(program.packageName ? ['npx'] : []), name];
    const start: Start = { program, env, head: [...head, ...(mode ? [mode] : [])], flags: [], targets: [] };
    const rest = words.slice(at + 1).filter((word) => word !== mode && word !== '--');
    rest.forEach((word, index) => {
      const before = rest[index - 1] ?? '';
      const mayBeValue = /^-[^=]*$/.test(before) && !word.startsWith('-') && !DROPPED.test(before);
      const isValue =
        mayBeValue && (TAKES_VALUE.test(before) || !/[*/]|\.[cm]?[jt]sx?$|^(tests?|specs?|src)$/.test(word));
      if (isValue || !DROPPED.test(word)) (isValue || word.startsWith('-') ? start.flags : start.targets).push(word);
    });
    return start;
  }
  return undefined;
}

function startsIn(script: string, scripts: Record<string, unknown>, outer: Start['env'], depth: number): Start[] {
  return commandsIn(script).flatMap((command) => {
    const env = { ...outer };
    const words = command.filter((word, at) => at > 0 || !/^(cross-)?env$/.test(word));
    for (let found; (found = ASSIGNMENT.exec(words[0] ?? '')); words.shift()) env[found[1]] = found[2];
    const [name, ...rest] = words.slice(words[1] === 'run' ? 2 : 1);
    const inner = PACKAGE_MANAGER.test(words[0]) ? scripts[name] : undefined;
    if (typeof inner !== 'string' || (words[0] === 'bun' && words[1] === 'test')) return startIn(words, env) ?? [];
    const whole = [inner, ...rest.map((word) => JSON.stringify(word))].join(' ');
    return depth < MAX_NESTING ? startsIn(whole, scripts, env, depth + 1) : [];
  });
}

/** The starts of the script `test`, and then those of the other scripts that are named for tests. */
export function startsOf(scripts: Record<string, unknown>): Start[] {
  const others = Object.keys(scripts).filter(
    (name) => /test|spec|e2e|unit/i.test(name) && !/watch|debug|update|:ui/i.test(name),
  );
  return [...new Set(['test', ...others])].flatMap((name) => {
    const script = scripts[name];
    return typeof script === 'string' ? startsIn(script, scripts, {}, 0) : [];
  });
}
