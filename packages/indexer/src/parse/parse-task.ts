import vm from 'node:vm';
import { isMainThread } from 'node:worker_threads';
import { deflateSync } from 'node:zlib';
import type { CachedContent, Language, Parser, Plugin } from '@crg/core';
import { providedKeys } from '@crg/resolver';
import type { ParseNote } from '../contents.js';
import { MAX_PARSE_SECONDS, SKIPPED, isStackOverflow } from '../limits.js';

export interface ParseJob {
  path: string;
  text: string;
  languageId: string;
  moduleUrl?: string;
}

/** `lasting` is false of a failure that is not the text's fault, and must not be cached. */
export type ParseResult = { content: CachedContent } | { skipped: string; lasting: boolean };

export const NO_SUCH_LANGUAGE = 'its language is not loaded';

export const firstLineOf = (error: unknown): string => String((error as Error | undefined)?.message ?? error).split('\n')[0];

function reasonFor(error: unknown, { id }: Language): string {
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return SKIPPED.tooSlow;
  return isStackOverflow(error) ? SKIPPED.tooDeep : `the ${id} parser failed: ${firstLineOf(error)}`;
}

let deadline: { script: vm.Script; context: vm.Context } | undefined;

/** Stops JavaScript and WebAssembly alike when the time is up. */
function withinSeconds<T>(seconds: number, work: () => T): T {
  deadline ??= { script: new vm.Script('work()'), context: vm.createContext({}) };
  deadline.context.work = work;
  return deadline.script.runInContext(deadline.context, { timeout: seconds * 1000 });
}

/** Parses files in this thread, loading each parser when a file first needs it. */
export class FileParser {
  private readonly parsers = new Map<Language, Promise<Parser>>();

  constructor(private readonly seconds = MAX_PARSE_SECONDS) {}

  async parse(language: Language, path: string, text: string): Promise<ParseResult> {
    let parser: Parser;
    try {
      if (!this.parsers.has(language)) this.parsers.set(language, language.createParser());
      parser = await this.parsers.get(language)!;
    } catch (error) {
      this.parsers.delete(language);
      return { skipped: `the ${language.id} parser did not load: ${firstLineOf(error)}`, lasting: false };
    }
    try {
      const facts = withinSeconds(this.seconds, () => parser.parse(path, text));
      const note: ParseNote = { provides: providedKeys(language, facts) };
      return { content: { note: JSON.stringify(note), data: deflateSync(JSON.stringify(facts), { level: 1 }) } };
    } catch (error) {
      // It may have been stopped half-way.
      this.parsers.delete(language);
      return { skipped: reasonFor(error, language), lasting: true };
    }
  }
}

/** What a parse worker's module exports by default. */
export function createParseTask(builtIn: readonly Language[]): (jobs: ParseJob[]) => Promise<ParseResult[]> {
  const parser = new FileParser();
  // The pool hears of a thread's errors but not of its exit, and would wait for ever.
  if (!isMainThread) {
    const { exit } = process;
    process.exit = (code) => {
      // Node itself exits without a status, after it has reported an uncaught error.
      if (code === undefined) return exit();
      throw new Error(`it tried to exit with status ${code}`);
    };
  }
  return async (jobs) => {
    const results: ParseResult[] = [];
    for (const { path, text, languageId, moduleUrl } of jobs) {
      const languages = moduleUrl ? ((await import(moduleUrl)) as { default?: Plugin }).default?.languages : builtIn;
      const language = languages?.find(({ id }) => id === languageId);
      const result = language ? await parser.parse(language, path, text) : { skipped: NO_SUCH_LANGUAGE, lasting: false };
      // A small buffer is a view of a larger one, all of which would be copied to the other thread.
      if ('content' in result) result.content.data = new Uint8Array(result.content.data);
      results.push(result);
    }
    return results;
  };
}
