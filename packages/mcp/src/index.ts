import { setTimeout as sleep } from 'node:timers/promises';
import type { Repository } from '@crg/review';
import type { HttpOptions } from './http.js';
import { Pool } from './pool.js';
import { selectTools, withDetailLevel } from './tools.js';
import { type TreeRules, Trees } from './trees.js';

/** How long giving up on the calls that are left may take. */
const CLOSING_MS = 1000;

export interface ServeOptions extends Omit<TreeRules, 'isRestricted'> {
  version: string;
  /** As `--tools` takes them. */
  tools?: string;
  /** The default of the tools that have a compact form. */
  detailLevel?: string;
  /** Without it, standard input and output are served. */
  http?: HttpOptions;
  open(root: string): Promise<Repository>;
}

/** Serves MCP until the input closes, or the HTTP server's signal aborts. */
export async function serve({ version, tools: list, detailLevel, http, open, ...rules }: ServeOptions): Promise<void> {
  const pool = new Pool(open);
  const tools = selectTools(list).map((tool) => withDetailLevel(tool, detailLevel));
  const options = { version, tools, lend: pool.lend, trees: new Trees({ ...rules, isRestricted: http !== undefined }) };
  if (http) await (await import('./http.js')).serveHttp(options, http);
  else await (await import('./stdio.js')).serveStdio(options);
  await Promise.race([pool.close(), sleep(CLOSING_MS, undefined, { ref: false })]);
}
