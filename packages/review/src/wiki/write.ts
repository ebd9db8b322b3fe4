import fs from 'node:fs';
import path from 'node:path';
import { CrgError } from '@crg/core';
import { decodeText } from '@crg/indexer';
import { replaceFile } from '../files/replace-file.js';
import { MARK, type Page } from './pages.js';

const isLink = (file: string): boolean => fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() === true;

/** The default folder, which git ignores. A repository could commit a link there, to have crg write elsewhere. */
export function ownWikiFolder(root: string, dataDir: string): string {
  const folder = path.join(dataDir, 'wiki');
  if ([dataDir, folder].some((one) => one.startsWith(root + path.sep) && isLink(one)))
    throw new CrgError(`${folder} is reached through a link. Choose a folder with --output.`);
  replaceFile(path.join(folder, '.gitignore'), '*\n');
  return folder;
}

/** Makes the folder's pages those given. */
export function writeWiki(folder: string, pages: readonly Page[], force: boolean) {
  fs.mkdirSync(folder, { recursive: true });
  const old = new Map(
    fs
      .readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => name.endsWith('.md'))
      .map((entry) => [entry.name, entry.isFile() ? decodeText(fs.readFileSync(path.join(folder, entry.name))) : '']),
  );
  const foreign = pages.find(({ file }) => old.get(file)?.startsWith(MARK) === false);
  if (foreign) throw new CrgError(`${path.join(folder, foreign.file)} is not crg's page, so nothing was written.`);
  const counts = { pages_generated: 0, pages_updated: 0, pages_unchanged: 0, pages_removed: 0 };
  for (const page of pages) {
    const [before, after] = [old.get(page.file), page.text()];
    const outcome = before === undefined ? 'generated' : before !== after || force ? 'updated' : 'unchanged';
    if (outcome !== 'unchanged') replaceFile(path.join(folder, page.file), after);
    counts[`pages_${outcome}`]++;
    old.delete(page.file);
  }
  for (const [file, text] of old) {
    if (!text.startsWith(MARK)) continue;
    fs.rmSync(path.join(folder, file));
    counts.pages_removed++;
  }
  return counts;
}
