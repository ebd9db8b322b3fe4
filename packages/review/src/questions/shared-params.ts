import type { Gate, GateName } from '@crg/reports';
import { choice, files, integer, text, type Param } from './question.js';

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

export const symbol = text('Answer for an edit to this symbol, field or URL instead');

export const withCheckouts = files('Follow it into these other checkouts: folders or aliases', {
  isPath: false,
  namesCheckouts: true,
});

export const maxDepth = integer('The most hops (default 2)', 0, {
  setting: 'max_depth',
  flags: ['depth', 'max-depth'],
});

export const failOn: Param<Gate['fail_on'] | 'none' | readonly GateName[] | undefined> = {
  schema: {
    type: 'string',
    enum: ['none', 'low', 'medium', 'high', 'critical', 'breaking', 'api', 'unknown'],
    takesSeveral: true,
    description:
      'Exit with status 3 at a risk level or above, on a broken use, an API change or an unknown. Takes several',
  },
  only: 'cli',
};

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

export const coverage = text('A coverage report of the head: lcov, Cobertura, JaCoCo or Go', { isPath: true });
