export { worldOf, type Files } from './memory-world.js';
export { resolveFiles, type ResolvedFiles } from './resolve-files.js';
