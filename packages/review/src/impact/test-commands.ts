import { posix } from 'node:path';
import { ancestorsOf, appendTo, type Language, type Launch, type RepositoryFiles, type TestSelection } from '@crg/core';
import type { Snapshot } from '@crg/indexer';
import { shellWord } from '@crg/reports';
import type { Inquiry } from '../repository/inquiry.js';

/** Under the 8,191 characters of cmd.exe, the least of the systems' limits. */
const MAX_LENGTH = 7000;

function commandOf({ cwd = '', env = {}, argv, build }: Partial<Launch> & Pick<Launch, 'argv'>): string {
  const variables = Object.entries(env).filter(([name]) => /^[A-Za-z_]\w*$/.test(name));
  const settings = variables.map(([name, value]) => `${name}=${shellWord(value)}`);
  const steps = build ? [build, argv] : [argv];
  const command = steps.map((words) => [...settings, ...words.map(shellWord)].join(' ')).join(' && ');
  return cwd && cwd !== '.' ? `(cd ${shellWord(`./${cwd}`)} && ${command})` : command;
}

/** Given a folder and one within it, a runner may run the inner one's tests twice, or only those. */
const outermost = (folders: ReadonlySet<string>): string[] =>
  [...folders].filter((folder) => folder === '.' || !ancestorsOf(folder).some((outer) => folders.has(outer || '.')));

/** Ever shorter ways to run a selection: by its tests, by its files, and by folders that are ever nearer the root. */
function* argumentsFor(launch: Launch, selection: readonly TestSelection[]): Generator<readonly string[]> {
  yield launch.select(selection);
  yield launch.select(selection.map(({ file }) => ({ file, tests: [] })));
  const folders = selection.map(({ file }) => posix.dirname(file).split('/'));
  const deepest = launch.selectFolders ? folders.reduce((most, { length }) => Math.max(most, length), 0) : 0;
  for (let depth = deepest; depth > 0; depth--)
    yield launch.selectFolders!(outermost(new Set(folders.map((parts) => parts.slice(0, depth).join('/')))));
}

function commandsOf(launch: Launch, selection: readonly TestSelection[], wantedLength: number): string[] {
  let command = '';
  for (const further of argumentsFor(launch, selection)) {
    command = commandOf({ ...launch, argv: [...launch.argv, ...further] });
    if (command.length <= wantedLength) break;
  }
  if (command.length <= MAX_LENGTH || selection.length === 1) return [command];
  const half = selection.length >> 1;
  return [selection.slice(0, half), selection.slice(half)].flatMap((part) => commandsOf(launch, part, wantedLength));
}

function filesOf(snapshot: Snapshot): RepositoryFiles {
  const names = new Map<string, string[]>();
  for (const path of snapshot.paths) appendTo(names, ancestorsOf(path)[0], posix.basename(path));
  const texts = new Map<string, string | undefined>();
  const namesIn = (folder: string): string[] => names.get(folder) ?? [];
  return {
    namesIn,
    read(path) {
      if (!texts.has(path) && namesIn(ancestorsOf(path)[0]).includes(posix.basename(path)))
        texts.set(path, snapshot.textOf(path));
      return texts.get(path);
    },
  };
}

/**
 * Commands for a POSIX shell in the repository's root, and the files for which no runner is known. To keep a command
 * within `wantedLength`, it may run more tests than those selected.
 */
export function testCommands(
  inquiry: Inquiry,
  selection: readonly TestSelection[],
  wantedLength = MAX_LENGTH,
): { commands: string[]; uncovered: string[] } {
  const [commands, uncovered]: string[][] = [[], []];
  if (selection.length === 0) return { commands, uncovered };
  const { snapshot, host } = inquiry;
  const files = filesOf(snapshot);
  const runners = host
    .all('runners')
    .map(({ contribution }) => contribution)
    .reverse();
  const launchFor = (item: TestSelection): Launch | undefined => {
    for (const runner of runners) {
      try {
        const launch = runner.launchFor(item, files);
        if (launch) return launch;
      } catch (error) {
        throw inquiry.blame(`The runner "${runner.id}"`, error);
      }
    }
    return undefined;
  };
  const byLanguage = new Map<Language, TestSelection[]>();
  const byLaunch = new Map<string, [Launch, TestSelection][]>();
  for (const item of selection) {
    const language = snapshot.world.languageOf(item.file);
    const launch = language?.testCommands ? undefined : launchFor(item);
    if (launch)
      appendTo(byLaunch, commandOf(launch), [launch, { ...item, file: posix.relative(launch.cwd, item.file) }]);
    else if (language?.testCommands) appendTo(byLanguage, language, item);
    else uncovered.push(item.file);
  }
  for (const alike of byLaunch.values())
    commands.push(
      ...commandsOf(
        alike[0][0],
        alike.map(([, item]) => item),
        wantedLength,
      ),
    );
  for (const [language, items] of byLanguage) {
    const found = language.testCommands!(items, snapshot.project) ?? [];
    if (found.length === 0) uncovered.push(...items.map(({ file }) => file));
    commands.push(...found.map(commandOf));
  }
  return { commands, uncovered };
}
