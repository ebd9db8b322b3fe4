import { findBreaks } from '@crg/resolver';
import { worldOf } from '@crg/testkit';
import { builtInPlugins } from '../src/plugins.js';

const languages = builtInPlugins.flatMap((plugin) => plugin.languages ?? []);

/**
 * `«old¦new»` is an edit, and a file that is empty at one end is absent there. A line that must be broken ends with
 * `✗`,
 * and a doubtful one with `⁇`.
 */
export async function checkMarks(files, surroundings?) {
  const textsAt = (end) =>
    Object.entries<string>(files)
      .map(([path, text]) => [path, text.replace(/«(.*?)¦(.*?)»/gs, `$${end}`)])
      .filter(([, text]) => text);
  const [base, head] = await Promise.all(
    [1, 2].map((end) =>
      worldOf(languages, Object.fromEntries(textsAt(end).map(([path, text]) => [path, text.replace(/[✗⁇]/g, '')]))),
    ),
  );
  const marked = textsAt(2).flatMap(([path, text]) =>
    text.split('\n').flatMap((line, at) => line.match(/[✗⁇]/g)?.map((mark) => `${path}:${at + 1} ${mark}`) ?? []),
  );
  const around = { mayBeBuilt: () => false, isPackage: () => false, hasNewPackages: false, ...surroundings };
  const found = findBreaks(base, head, head.sources, undefined, around).map(
    ({ file_path, line, isDoubtful }) => `${file_path}:${line} ${isDoubtful ? '⁇' : '✗'}`,
  );
  expect([...new Set(found)].sort()).toEqual(marked.sort());
}
