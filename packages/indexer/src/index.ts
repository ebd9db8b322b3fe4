export { DamagedIndex } from './damage.js';
export { Git, type GitOptions, type GitResult } from './git/git.js';
export { findGitRoot } from './git/root.js';
export { toRepoPath } from './paths.js';
export type * from './snapshot.js';
export { openIndex } from './open-index.js';
export { createParseTask } from './parse/parse-task.js';
export { listedFolders } from './source/folders.js';
export { isIndexFile } from './data-dir.js';
