// Runs eslint on everything. nx's boundary rule skips itself without a project graph, so that is computed first.
import { createProjectGraphAsync } from 'nx/src/devkit-exports.js';
import { ESLint } from 'eslint';

await createProjectGraphAsync();
const eslint = new ESLint({ fix: process.argv.includes('--fix') });
const targets = process.argv.slice(2).filter((argument) => argument !== '--fix');
const results = await eslint.lintFiles(targets.length ? targets : ['.']);
await ESLint.outputFixes(results);
process.stdout.write(await (await eslint.loadFormatter()).format(results));
process.exit(results.some((result) => result.messages.length) ? 1 : 0);
