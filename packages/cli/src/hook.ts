import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { findRoot, messageOf, printable, type Repository, toJson } from '@crg/review';
import { parse } from 'shell-quote';
import { folderOf, open } from './repository.js';

interface HookInput {
  cwd?: string;
  tool_name?: string;
  tool_input?: { pattern?: string; command?: string; file_path?: string };
}

const MOST = { words: 3, symbols: 3, callers: 5, inFile: 8 };
const SEARCHERS = /^(.*\/)?(rg|[ef]?grep|ag|ack)$/;
/** The flags of grep and rg whose value is not the pattern. */
const TAKES_VALUE = /^(-[ABCfgmtT]|--(glob|type|include|exclude|exclude-dir|max-count|context))$/;

function patternIn(command: string): string {
  const words = parse(command, () => '').map((word) =>
    typeof word === 'string' ? word : 'pattern' in word ? word.pattern : '|',
  );
  const start = words.findIndex((word) => SEARCHERS.test(word));
  const isPattern = (word: string, at: number): boolean =>
    at > start && !word.startsWith('-') && !TAKES_VALUE.test(words[at - 1]);
  return (start >= 0 && words.find(isPattern)) || '';
}

async function aboutSymbols(repository: Repository, targets: readonly string[]): Promise<string[]> {
  const lines: string[] = [];
  for (const target of targets) {
    const options = { pattern: 'callers_of', target, maxResults: MOST.callers, detailLevel: 'compact' } as const;
    const { summary, results } = (await repository.query(options)) as unknown as { summary: string; results: string[] };
    lines.push(summary, ...results.map((line) => `  ${line}`));
  }
  return lines;
}

/** The callers of the symbols that a search pattern names. */
async function aboutPattern(repository: Repository, pattern: string): Promise<string[]> {
  const words = [...new Set(pattern.replace(/\\\w/g, ' ').match(/[\p{L}_$][\p{L}\p{N}_$]{2,}/gu))];
  const targets: string[] = [];
  for (const target of words.sort((a, b) => b.length - a.length).slice(0, MOST.words)) {
    const found = await repository.query({ pattern: 'children_of', target: target.slice(0, 200), maxResults: 1 });
    if (found.status === 'ok') targets.push(found.target);
    else if (found.status === 'ambiguous') targets.push(...found.candidates.map((node) => node.qualified_name));
  }
  return aboutSymbols(repository, targets.slice(0, MOST.symbols));
}

/** What outside a file depends on it. */
async function aboutFile(repository: Repository, target: string): Promise<string[]> {
  if ((await repository.query({ pattern: 'children_of', target, maxResults: 1 })).status !== 'ok') return [];
  const options = { changedFiles: [target], maxDepth: 1, maxResults: MOST.inFile, detailLevel: 'compact' as const };
  const found = (await repository.impact(options)) as unknown as { summary: string; impacted_nodes: string[] };
  return found.impacted_nodes.length > 0 ? [found.summary, ...found.impacted_nodes.map((line) => `  ${line}`)] : [];
}

/** A hook that fails must not stop the agent's call, so a failure is only told on standard error. */
export async function answerHook(args: Record<string, unknown>): Promise<void> {
  try {
    const { cwd, tool_name: tool, tool_input: input = {} } = JSON.parse(await text(process.stdin)) as HookInput;
    const file = tool === 'Read' ? input.file_path : undefined;
    const pattern = tool === 'Bash' ? patternIn(input.command ?? '') : input.pattern;
    if (!file && !pattern) return;
    const repoRoot = findRoot(path.resolve(folderOf({ repoRoot: cwd, ...args })));
    // An agent may be started anywhere, and a whole home folder must not be indexed for it.
    if (!fs.existsSync(path.join(repoRoot, '.git'))) return;
    const repository = await open({ ...args, repoRoot });
    const lines = await (file ? aboutFile(repository, file) : aboutPattern(repository, pattern!)).finally(
      repository.close,
    );
    const additionalContext = ['From crg:', ...lines].map(printable).join('\n');
    if (lines.length > 0)
      process.stdout.write(`${toJson({ hookSpecificOutput: { hookEventName: 'PreToolUse', additionalContext } })}\n`);
  } catch (error) {
    process.stderr.write(`crg: the call was not enriched: ${printable(messageOf(error))}\n`);
  }
}
