// The build's TypeScript parser as a module. It is evaluated in the test's own realm, so its errors are the test's
// kinds of error.
const fs = require('node:fs');

const file = require.resolve('../dist/typescript.script.js');
module.exports = (0, eval)(fs.readFileSync(file, 'utf8'))(require, file);
