import { posix } from 'node:path';
import { ancestorsOf, type Project } from '@crg/core';
import { iniTextOf, settingsOf } from './manifests.js';

/** The words of one of pytest's options, in the nearest folder that sets it. */
function optionAt(path: string, name: string, project: Project): string[] {
  for (const folder of ancestorsOf(path)) {
    const words = project.cached(`pytest ${name} ${folder}`, () =>
      [
        ...settingsOf(folder, [`tool.pytest.ini_options.${name}`, `tool.pytest.${name}`], project),
        new RegExp(`^${name}\\s*[=:](.*(?:\\n[ \\t]+.*)*)`, 'm').exec(iniTextOf(folder, project))?.[1] ?? '',
      ].flatMap((value) => value.replace(/#.*/g, '').match(/\S+/g) ?? []),
    );
    if (words.length > 0) return words;
  }
  return [];
}

const asPattern = (glob: string): string =>
  glob
    .replace(/[.+^${}()|\\[\]]/g, '\\$&')
    .replace(/\*+/g, '[^/]*')
    .replaceAll('?', '.');

/** Whether `python_files` takes this file in. A glob as wide as `*.py` says nothing of what is test code. */
export const isCollectedBySetting = (path: string, project: Project): boolean =>
  optionAt(path, 'python_files', project).some(
    (glob) => !/^\*+(\.py)?$|__init__/.test(posix.basename(glob)) && new RegExp(`(^|/)${asPattern(glob)}$`).test(path),
  );

/** The names of the functions that pytest's settings make tests, in a file of test code. */
export function testNamesBySetting(path: string, project: Project): RegExp | undefined {
  const names = optionAt(path, 'python_functions', project);
  if (names.length === 0 && !isCollectedBySetting(path, project)) return undefined;
  // A name without a wildcard is a prefix.
  const patterns = (names.length > 0 ? names : ['test']).map((name) =>
    asPattern(/[*?]/.test(name) ? name : `${name}*`),
  );
  return posix.basename(path) === 'conftest.py' ? undefined : new RegExp(`^(${patterns.join('|')})$`);
}
