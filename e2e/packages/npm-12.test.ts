import { testDocumentedInstalls } from './documented-installs.js';

const nodePrefix = process.env.NODE_24_PREFIX;

if (!nodePrefix) console.warn('npm 12 is not tested: NODE_24_PREFIX does not name the folder of a Node.js 24.');

(nodePrefix ? describe : describe.skip)('npm 12 on Node.js 24', () =>
  testDocumentedInstalls({ nodePrefix: nodePrefix!, node: 24, npm: 12 }),
);
