import type { Project } from '@crg/core';
import { findFile, joinPath } from './modules/files.js';
import { MANIFEST } from './modules/packages.js';

const TEST_NAME =
  /(?:^|\/)(?:[^/]*[._-](?:test|spec|cy|test-d)|test)\.[cm]?[jt]sx?$|(?:^|\/)__(?:tests?|mocks|fixtures)__\//i;
/** Among the sources, `user-spec.ts` is more often a model than a test. `user.e2e-spec.ts` is a test. */
const SPECIFICATION = /(?:^|\/)src\/(?:(?!__)[^/]*\/)*[^/.]*[_-]spec\.\w+$/i;
const STORIES = /\.stories\.\w+$/;
const TEST_FOLDER = /(?<=^|\/)(?:tests?|specs?|e2e|cypress)(?=\/)/gi;

export const isNamedAsTest = (path: string): boolean => TEST_NAME.test(path);
export const mayHoldTests = (path: string): boolean => isNamedAsTest(path) || path.search(TEST_FOLDER) >= 0;

/** A folder named like tests is production code where it lies among the sources and has an entry point to import. */
export function isTestFile(path: string, project: Project): boolean {
  if (STORIES.test(path)) return true;
  if (
    TEST_NAME.test(path) &&
    !SPECIFICATION.test(path) &&
    !/(?:^|\/)(?:src|lib)\/(?:.*\/)?test\.\w+$/.test(path.replace(/\/__tests?__\/.*/, ''))
  )
    return true;
  return [...path.matchAll(TEST_FOLDER)].some(({ 0: name, index }) => {
    const parent = path.slice(0, Math.max(0, index - 1));
    const isAmongSources = /(?:^|\/)(?:src|lib)(?:\/|$)/.test(parent) && !project.has(joinPath(parent, MANIFEST));
    return !isAmongSources || !findFile(joinPath(parent, name, 'index'), project);
  });
}
