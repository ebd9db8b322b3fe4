import { createTestKit } from '@crg/testkit';
import { openRepository } from './open.js';

export { type Files, type ResolvedFiles, resolveFiles, type Sample } from '@crg/testkit';
export const { checkPlugin, withRepository } = createTestKit(openRepository);
