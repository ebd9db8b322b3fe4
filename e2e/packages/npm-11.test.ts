import path from 'node:path';
import { testDocumentedInstalls } from './documented-installs.js';

const node = parseInt(process.versions.node);

describe(`npm 11 on Node.js ${node}`, () =>
  testDocumentedInstalls({ nodePrefix: path.resolve(process.execPath, '../..'), node, npm: 11 }));
