import { type Packet, writeReport } from '@crg/reports';
import { assessChange } from '../risk/assessment.js';
import { includeChurn } from './detect-changes.js';
import { choice, integer, question } from './question.js';
import { changeParams, coverage, failOn, maxDepth, withCheckouts } from './shared-params.js';

export const review = question({
  command: 'review',
  tool: 'review_pr_tool',
  isDefaultTool: true,
  description:
    'One packet for reviewing the current change or a pull request: what broke, what to read, who calls it, ' +
    'which tests to run. Ask this first.',
  params: {
    ...changeParams,
    maxDepth,
    includeChurn,
    coverage,
    maxTokens: integer('The budget (default 4000)', 300, { setting: 'max_tokens' }),
    maxResults: integer('The most changed, and the most impacted symbols on the page (default 500)', 1, {
      setting: 'max_results',
      only: 'cli',
    }),
    failOn,
    with: withCheckouts,
    /** For a front end that adds a key of its own. */
    reservedTokens: integer('Tokens to leave unspent', 0, { hidden: true, only: 'mcp' }),
    format: choice('Default: text on a terminal, JSON in a pipe', ['text', 'markdown', 'json', 'sarif', 'html'], {
      only: 'cli',
    }),
  },
  isKept: ({ format }) => format !== 'html',
  /** In any format but JSON, `content` holds the report. */
  async run(inquiry, { format = 'json', reservedTokens = 0, ...args }): Promise<Packet & { content?: string }> {
    const assessment = await assessChange(inquiry, args);
    const { gatherMaterial } = await import('../answers/material.js');
    const material = await gatherMaterial(inquiry, assessment);
    await inquiry.pause();
    return writeReport(material, format, inquiry.settings.max_tokens - reservedTokens);
  },
});
