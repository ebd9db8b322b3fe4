export { worldOf, type Files } from './memory-world.js';
export { resolveFiles, type ResolvedFiles } from './resolve-files.js';
export { type Sample, writeFiles } from './sample-repository.js';
export { createTestKit } from './test-kit.js';
