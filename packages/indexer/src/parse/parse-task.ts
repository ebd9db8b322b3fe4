import vm from 'node:vm';
import { importModule, type CachedContent, type Cues, type Language, type Parser, type Plugin } from '@crg/core';
import { providedKeys } from '@crg/resolver';
import { parserTools } from '@crg/tree-sitter/tools';
import type { ParseNote } from '../content-reader.js';
import { encodeFacts } from '../facts-codec.js';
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

export const firstLineOf = (error: unknown): string =>
  String((error as Error | undefined)?.message ?? error).split('\n')[0];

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

export interface ParseInput {
  language: Language | undefined;
  path: string;
  text: string;
  cues?: Cues;
}

function parseOne(parser: Parser, { language, path, text, cues }: ParseInput): ParseResult {
  const facts = parser.parse(path, text, cues);
  const note: ParseNote = { provides: providedKeys(language!, facts) };
  return { content: { note: JSON.stringify(note), data: encodeFacts(facts) } };
}

/** Parses files in this thread, loading each parser when a file first needs it. */
export class FileParser {
  private readonly parsers = new Map<Language, Parser>();

  constructor(private readonly seconds = MAX_PARSE_SECONDS) {}

  async parse(inputs: readonly ParseInput[]): Promise<ParseResult[]> {
    const results: ParseResult[] = [];
    while (results.length < inputs.length) {
      const { language } = inputs[results.length];
      const failure = language ? await this.load(language) : NO_SUCH_LANGUAGE;
      if (failure) results.push({ skipped: failure, lasting: false });
      else this.parseWhileLoaded(inputs, results);
    }
    return results;
  }

  /** Returns why it failed, if it did. */
  private async load(language: Language): Promise<string | undefined> {
    try {
      if (!this.parsers.has(language)) this.parsers.set(language, await language.createParser(parserTools));
      return undefined;
    } catch (error) {
      return `the ${language.id} parser did not load: ${firstLineOf(error)}`;
    }
  }

  /**
   * A deadline costs a thread, so files share one. Only a file that had all of the time is blamed for running out of
   * it.
   */
  private parseWhileLoaded(inputs: readonly ParseInput[], results: ParseResult[]): void {
    const first = results.length;
    try {
      withinSeconds(this.seconds, () => {
        for (const input of inputs.slice(first)) {
          if (!input.language || !this.parsers.has(input.language)) break;
          results.push(parseOne(this.parsers.get(input.language)!, input));
        }
      });
    } catch (error) {
      const language = inputs[results.length]?.language;
      // It may have been stopped half-way.
      if (language) this.parsers.delete(language);
      const skipped = language && reasonFor(error, language);
      if (skipped && (skipped !== SKIPPED.tooSlow || results.length === first))
        results.push({ skipped, lasting: true });
    }
  }
}

/** `cues` are by language id. */
export type ParseTask = (jobs: ParseJob[], cues?: ReadonlyMap<string, Cues>) => Promise<ParseResult[]>;

/** What a worker does with its jobs. */
export function createParseTask(builtIn: readonly Language[]): ParseTask {
  const parser = new FileParser();
  return async (jobs, cues) => {
    const inputs: ParseInput[] = [];
    for (const { path, text, languageId, moduleUrl } of jobs) {
      const languages = moduleUrl ? (await importModule<{ default?: Plugin }>(moduleUrl)).default?.languages : builtIn;
      inputs.push({
        path,
        text,
        cues: cues?.get(languageId),
        language: languages?.find(({ id }) => id === languageId),
      });
    }
    return parser.parse(inputs);
  };
}
