import { findBreaks } from '@crg/resolver';
import { worldOf } from '@crg/testkit';
import { builtInPlugins } from '../src/plugins.js';

const languages = builtInPlugins.flatMap((plugin) => plugin.languages ?? []);

/** `«old¦new»` is an edit, and a file that is empty at one end is absent there. */
const textsAt = (files, end) =>
  Object.entries<string>(files)
    .map(([path, text]) => [path, text.replace(/«(.*?)¦(.*?)»/gs, `$${end}`)])
    .filter(([, text]) => text);

export async function breaksIn(files, surroundings?) {
  const unmarked = (end) => textsAt(files, end).map(([path, text]) => [path, text.replace(/[✗⁇]/g, '')]);
  const [base, head] = await Promise.all([1, 2].map((end) => worldOf(languages, Object.fromEntries(unmarked(end)))));
  const texts = new Map(unmarked(2));
  const around = {
    textOf: (path) => texts.get(path),
    mayBeBuilt: () => false,
    isPackage: () => false,
    hasNewPackages: false,
    ...surroundings,
  };
  return findBreaks(base, head, head.sources, undefined, around);
}

/** A line that must be broken ends with `✗`, and a doubtful one with `⁇`. */
export async function checkMarks(files, surroundings?) {
  const marked = textsAt(files, 2).flatMap(([path, text]) =>
    text.split('\n').flatMap((line, at) => line.match(/[✗⁇]/g)?.map((mark) => `${path}:${at + 1} ${mark}`) ?? []),
  );
  const found = (await breaksIn(files, surroundings)).map(
    ({ file_path, line, isDoubtful }) => `${file_path}:${line} ${isDoubtful ? '⁇' : '✗'}`,
  );
  expect([...new Set(found)].sort()).toEqual(marked.sort());
}
