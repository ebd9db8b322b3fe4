import { isMainThread } from 'node:worker_threads';
import { createParseTask, serveParsing } from '@crg/indexer';
import { builtInPlugins } from './plugins.js';

export const parse = createParseTask(builtInPlugins.flatMap((plugin) => plugin.languages ?? []));

if (!isMainThread) serveParsing(parse);
