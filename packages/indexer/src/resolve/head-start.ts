import { KIND, specifierIn, type FileFacts, type Project } from '@crg/core';
import { providerLookups } from '@crg/resolver';
import { hasNodes, type FileRecord } from '../file-record.js';
import { IndexedWorld, type Edits } from '../indexed-world.js';
import type { Parsing } from '../ingest.js';
import { NotParsed, intersects } from './resolution.js';
import { resolversFor } from './resolve-pool.js';
import { ResolveRun, type Outcome } from './resolve-run.js';
import { inResolvingOrder } from './resolving-order.js';
import type { RefreshOptions } from '../snapshot.js';
import type { Workspace } from '../workspace.js';

/**
 * The world as it will be if every parse succeeds and no file provides a key. It waits for the facts that it is asked
 * for.
 */
class ExpectedWorld extends IndexedWorld {
  constructor(
    { contents, languages }: Workspace,
    records: FileRecord[],
    private readonly parsing: Parsing,
  ) {
    super(records, contents, languages, () => []);
  }

  override factsOf(path: string): FileFacts | undefined {
    const { pool, settled } = this.parsing;
    if (!this.files.get(path)?.parsed) return undefined;
    if (!settled.has(path)) pool.blockOn(path);
    if (!settled.get(path)?.parsed) throw new NotParsed();
    return super.factsOf(path);
  }
}

/**
 * The files that a file names as modules. A language that fails here fails again when the file is resolved, which is
 * reported.
 */
function importsOf(world: ExpectedWorld, path: string, project: Project): string[] {
  const language = world.languageOf(path);
  const files: string[] = [];
  if (!language?.resolveModule || !hasNodes(world.files.get(path)!)) return files;
  for (const expression of world.factsOf(path)!.expressions) {
    if (expression[KIND] !== 'module') continue;
    try {
      const target = language.resolveModule(specifierIn(expression), path, project);
      if (target && 'file' in target) files.push(target.file);
    } catch {
      break;
    }
  }
  return files;
}

/**
 * Resolves the files of a first build while others are still being parsed. It does so on two guesses, and `outcomesIn`
 * keeps only
 * the results that no wrong guess has touched, so the index is the same as without it.
 */
export class HeadStart {
  private readonly outcomes = new Map<string, Outcome>();
  private expected: readonly FileRecord[] = [];

  constructor(
    private readonly workspace: Workspace,
    private readonly empty: IndexedWorld,
    private readonly options: RefreshOptions,
  ) {}

  /** `edits` hold the expected records, with the ids that they will keep. */
  async run(parsing: Parsing, edits: Edits): Promise<void> {
    const { workspace, options } = this;
    const world = new ExpectedWorld(
      workspace,
      [...edits.values()].filter((record) => record !== undefined),
      parsing,
    );
    const run = new ResolveRun(workspace, this.empty, world, edits, options);
    this.expected = world.records;
    const languages = new Set([...world.sources].map((path) => world.languageOf(path)));
    try {
      for await (const path of inResolvingOrder(parsing, (arrived) => importsOf(world, arrived, run.project))) {
        const [record, language] = [world.files.get(path)!, world.languageOf(path)];
        if (!hasNodes(record) || !languages.has(language) || record.config) continue;
        // Files of a package find each other through provided keys, which are known only at the end.
        if (world.factsOf(path)!.declarations.some((declaration) => declaration.package !== undefined))
          languages.delete(language);
        else this.outcomes.set(path, await run.resolve(record));
        if (languages.size === 0) break;
        workspace.contents.release(record);
        parsing.pool.receive();
        if (!parsing.pool.isIdle) continue;
        const [done, all] = [this.outcomes.size, world.sources.size];
        options.onProgress?.('resolve', done, all);
        // The parsers' cores are free to share the rest.
        if (resolversFor(workspace.options, all - done, all) > 0) break;
      }
    } catch (error) {
      if (!(error instanceof NotParsed)) throw error;
    }
  }

  /** What still holds in the world as it turned out, by path. The other files must be resolved again. */
  outcomesIn(world: IndexedWorld): Map<string, Outcome> {
    if (!this.outcomes.size || this.expected.some(({ path, parsed }) => parsed !== world.files.get(path)?.parsed))
      return new Map();
    const missed = providerLookups(world.records.flatMap((record) => this.workspace.contents.providedBy(record)));
    const guessed = Int32Array.from(new Set(missed)).sort();
    return new Map(
      [...this.outcomes].filter(([, { fields, lookups }]) => !fields.unresolved && !intersects(lookups, guessed)),
    );
  }
}
