import { toJson } from '../output/text.js';
import { fitPacket } from '../packet/fit.js';
import { gatherMaterial } from '../packet/material.js';
import type { Packet } from '../packet/packet.js';
import { RENDERERS } from '../packet/render.js';
import { sarifLog } from '../packet/sarif.js';
import { assessChange } from '../risk/assessment.js';
import { includeChurn } from './detect-changes.js';
import { choice, integer, question } from './question.js';
import { changeParams, failOn, maxDepth } from './shared-params.js';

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
    maxTokens: integer('The budget (default 4000)', 300, { setting: 'max_tokens' }),
    failOn,
    format: choice('Default: text on a terminal, JSON in a pipe', ['text', 'markdown', 'json', 'sarif', 'html'], {
      only: 'cli',
    }),
  },
  /** In any format but JSON, `content` holds the report. */
  async run(inquiry, { format = 'json', ...args }): Promise<Packet & { content?: string }> {
    const { settings } = inquiry;
    const assessment = await assessChange(inquiry, args.changedFiles, args.failOn);
    const material = await gatherMaterial(inquiry, assessment);
    await inquiry.pause();
    const render = RENDERERS[format === 'text' || format === 'markdown' ? format : 'json'];
    const packet = await fitPacket(material, settings.max_tokens, render);
    if (format === 'json') return packet;
    if (format === 'html')
      return { ...packet, content: await (await import('../html-report.js')).htmlReport(inquiry, material) };
    return {
      ...packet,
      content: format === 'sarif' ? `${toJson(sarifLog(assessment, settings.risk_levels), 2)}\n` : render(packet),
    };
  },
});
