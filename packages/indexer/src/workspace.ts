import type { Store } from '@crg/core';
import type { Contents } from './contents.js';
import type { Git } from './git/git.js';
import type { Languages } from './languages.js';
import type { FileParser } from './parse/parse-task.js';
import type { IndexOptions } from './snapshot.js';

/** What the steps of a refresh or a comparison work with. */
export interface Workspace {
  options: IndexOptions;
  git: Git;
  languages: Languages;
  parser: FileParser;
  store: Store;
  contents: Contents;
}
