import fs from 'node:fs';
import path from 'node:path';
import { CrgError } from '@crg/core';
import ignore, { type Ignore } from 'ignore';
import type { Disk } from './disk.js';
import { textIn } from './text.js';

interface IgnoreFile {
  folder: string;
  patterns: Ignore;
}

/** The nearest `.gitignore` that says anything about a path decides. */
function isIgnored(file: string, nearestFirst: readonly IgnoreFile[]): boolean {
  for (const { folder, patterns } of nearestFirst) {
    const { ignored, unignored } = patterns.test(file.slice(folder.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function entriesOf(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    throw new CrgError(
      `Cannot list ${folder} (${(error as NodeJS.ErrnoException).code}). Make it readable, or add it to .gitignore.`,
    );
  }
}

/** The files of a folder that is not in git, less what its `.gitignore` files name. */
export function* walk(disk: Disk, folder = '', outer: readonly IgnoreFile[] = []): Generator<string> {
  const text = textIn(disk.read(`${folder}.gitignore`));
  const rules = text
    ? [{ folder, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) }, ...outer]
    : outer;
  for (const entry of entriesOf(path.join(disk.root, folder))) {
    const file = folder + entry.name + (entry.isDirectory() ? '/' : '');
    if (entry.name === '.git' || entry.name === 'node_modules' || isIgnored(file, rules)) continue;
    if (entry.isDirectory()) yield* walk(disk, file, rules);
    else yield file;
  }
}
