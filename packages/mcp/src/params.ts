import type { Param } from '@crg/review';

export const maxTokens: Param = { schema: { type: 'integer', minimum: 300, default: 8000 } };
export const repoRoot: Param = { schema: { type: 'string' } };
