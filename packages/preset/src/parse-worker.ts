import { isMainThread } from 'node:worker_threads';
import { createParseTask, serve } from '@crg/indexer';
import { builtInPlugins } from './plugins.js';

export const parse = createParseTask(builtInPlugins.flatMap((plugin) => plugin.languages ?? []));

if (!isMainThread) serve(parse, builtInPlugins);
