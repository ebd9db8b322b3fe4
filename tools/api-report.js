// Writes docs/api.txt: the exported types, the commands and the MCP tools of the built product.
// With --check, fails if it differs. It drops a name only with --allow-removals: for one that no release has had.
import fs from 'node:fs';
import path from 'node:path';
import commands from '../dist/oclif-commands.js';
import { commandLines, mcpSections } from './api/front-ends.js';
import { faultOf, lostNames, reportOf } from './api/report.js';
import { typeSections } from './api/types.js';
import { ROOT } from './workspaces.js';

const REPORT = path.join(ROOT, 'docs/api.txt');
const saved = fs.readFileSync(REPORT, 'utf8');
const current = reportOf({ ...typeSections(), Commands: commandLines(commands), ...(await mcpSections()) });
const mayWrite = process.argv.includes('--allow-removals') || lostNames(saved, current).length === 0;
const fault = faultOf(saved, current);

if (mayWrite && !process.argv.includes('--check')) fs.writeFileSync(REPORT, current);
else if (fault) {
  console.error(fault);
  process.exitCode = 1;
}
