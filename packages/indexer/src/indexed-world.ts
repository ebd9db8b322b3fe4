import { appendTo, compareText, isLibraryPath, type FileFacts, type Language } from '@crg/core';
import type { World } from '@crg/resolver';
import type { Contents } from './contents.js';
import { hasNodes, type FileRecord } from './file-record.js';
import type { Languages } from './languages.js';

/** The new record of each path that changed, or undefined for one that is gone. */
export type Edits = ReadonlyMap<string, FileRecord | undefined>;

/** A world whose facts come from the content cache. */
export class IndexedWorld implements World {
  /** In path order, so that nothing depends on the index's history. */
  readonly files: ReadonlyMap<string, FileRecord>;
  private readonly providers = new Map<string, readonly string[]>();
  private sourcePaths?: ReadonlySet<string>;
  private configPaths?: ReadonlySet<string>;

  constructor(
    readonly records: FileRecord[],
    private readonly contents: Contents,
    private readonly languages: Languages,
    private readonly findProviders: (key: string) => string[],
  ) {
    const files = new Map<string, FileRecord>();
    for (const record of records.sort((a, b) => compareText(a.path, b.path))) files.set(record.path, record);
    this.files = files;
  }

  get sources(): ReadonlySet<string> { return this.sourcePaths ??= this.pathsWhere(hasNodes); }
  get configs(): ReadonlySet<string> { return this.configPaths ??= this.pathsWhere((record) => record.config === true); }

  languageOf(path: string): Language | undefined {
    return this.files.get(path)?.parsed || isLibraryPath(path) ? this.languages.of(path) : undefined;
  }

  factsOf(path: string): FileFacts | undefined {
    const record = this.files.get(path);
    return record?.parsed && this.contents.factsOf(record);
  }

  read(configPath: string): string | undefined {
    const record = this.files.get(configPath);
    return record?.config && this.contents.textOf(record);
  }

  providersOf(key: string): readonly string[] {
    let paths = this.providers.get(key);
    if (!paths) this.providers.set(key, paths = this.findProviders(key).sort(compareText));
    return paths;
  }

  /** This world with some files replaced. It stays right whether or not the edits are then stored. */
  edited(edits: Edits): IndexedWorld {
    const added = [...edits.values()].filter((record) => record !== undefined);
    const provided = new Map<string, string[]>();
    for (const record of added) for (const key of new Set(this.contents.providedBy(record))) appendTo(provided, key, record.path);
    const kept = this.records.filter((record) => !edits.has(record.path));
    return new IndexedWorld([...kept, ...added], this.contents, this.languages, (key) => [
      ...(kept.length ? this.providersOf(key).filter((path) => !edits.has(path)) : []),
      ...provided.get(key) ?? [],
    ]);
  }

  private pathsWhere(test: (record: FileRecord) => boolean): Set<string> {
    return new Set(this.records.filter(test).map((record) => record.path));
  }
}
