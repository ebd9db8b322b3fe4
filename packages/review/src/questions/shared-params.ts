import { choice, files, integer, text } from './question.js';

/** The repository reads these to choose what is compared. */
export const revisionParams = {
  base: text(
    'Compare from the merge base with this revision. Default: where the branch forked, else HEAD if dirty, else HEAD~1',
  ),
  head: text('Read this commit instead of the working tree'),
  prNumber: integer('Fetch this pull request from origin as the head', 1, { flags: ['pr'] }),
};

export const changeParams = {
  ...revisionParams,
  changedFiles: files('Only these files of the change', { flags: ['files'] }),
};

export const maxDepth = integer('The most hops (default 2)', 0, {
  setting: 'max_depth',
  flags: ['depth', 'max-depth'],
});

export const failOn = choice(
  'Exit with status 3 at this risk level or above, or if a use broke',
  ['none', 'low', 'medium', 'high', 'critical', 'breaking'],
  { only: 'cli' },
);

export const kind = choice('Only this kind of node', [
  'File',
  'Class',
  'Function',
  'Test',
  'Type',
  'Variable',
  'Route',
  'Package',
]);
