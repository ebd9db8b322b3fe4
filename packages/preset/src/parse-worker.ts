import { createParseTask } from '@crg/indexer';
import { builtInPlugins } from './plugins.js';

export default createParseTask(builtInPlugins.flatMap((plugin) => plugin.languages ?? []));
