import path from 'node:path';
import { testDocumentedInstalls } from './documented-installs.js';
import { offerSqliteOf, ROOT } from './support.js';

const node = parseInt(process.versions.node);

// The checkout's own `npm ci` has shown that SQLite compiles under this Node.js.
beforeAll(() => offerSqliteOf(ROOT));

describe(`npm 11 on Node.js ${node}`, () =>
  testDocumentedInstalls({ nodePrefix: path.resolve(process.execPath, '../..'), node, npm: 11 }));
