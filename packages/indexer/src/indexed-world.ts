import { appendTo, compareText, isLibraryPath, type FileFacts, type Framework, type Language } from '@crg/core';
import type { World } from '@crg/resolver';
import type { ContentReader } from './content-reader.js';
import { hasNodes, type FileRecord } from './file-record.js';
import type { Languages } from './languages.js';

/** The new record of each path that changed, or undefined for one that is gone. */
export type Edits = ReadonlyMap<string, FileRecord | undefined>;

interface Paths {
  sources?: ReadonlySet<string>;
  configs?: ReadonlySet<string>;
}

const hasSameRole = (a: FileRecord, b: FileRecord): boolean =>
  a === b || (a.path === b.path && a.parsed === b.parsed && a.config === b.config);

/** A world whose facts come from the content cache. */
export class IndexedWorld implements World {
  /** In path order, so that nothing depends on the index's history. */
  readonly records: readonly FileRecord[];
  readonly files: ReadonlyMap<string, FileRecord>;
  private readonly providers = new Map<string, readonly string[]>();
  private readonly paths: Paths;

  /** `like` is a world that is likely to have the same paths, which then need not be sorted and listed again. */
  constructor(
    records: FileRecord[],
    private readonly contents: ContentReader,
    private readonly languages: Languages,
    private readonly findProviders: (key: string) => string[],
    like?: IndexedWorld,
  ) {
    const isAlike =
      like?.records.length === records.length && records.every((record, at) => hasSameRole(record, like.records[at]));
    this.records = isAlike ? records : records.sort((a, b) => compareText(a.path, b.path));
    this.paths = isAlike ? like.paths : {};
    const files = new Map<string, FileRecord>();
    records.forEach((record) => files.set(record.path, record));
    this.files = files;
  }

  get sources(): ReadonlySet<string> {
    return (this.paths.sources ??= this.pathsWhere(hasNodes));
  }
  get configs(): ReadonlySet<string> {
    return (this.paths.configs ??= this.pathsWhere((record) => record.config === true));
  }

  get frameworks(): readonly Framework[] {
    return this.languages.frameworks;
  }

  languageNamed(id: string): Language | undefined {
    return this.languages.entries.findLast(({ language }) => language.id === id)?.language;
  }

  /** Whether a framework reads this file as text. */
  hasReader(path: string): boolean {
    return this.files.get(path)?.config === true && this.languages.hasReader(path);
  }

  /** Whether resolving it gives anything. */
  isResolved(record: FileRecord): boolean {
    return hasNodes(record) || this.hasReader(record.path);
  }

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
    if (!paths) this.providers.set(key, (paths = this.findProviders(key).sort(compareText)));
    return paths;
  }

  /** This world with some files replaced. It stays right whether or not the edits are then stored. */
  edited(edits: Edits): IndexedWorld {
    const added = [...edits.values()].filter((record) => record !== undefined);
    const provided = new Map<string, string[]>();
    for (const record of added)
      for (const key of new Set(this.contents.providedBy(record))) appendTo(provided, key, record.path);
    const records = this.records
      .map((record) => (edits.has(record.path) ? edits.get(record.path) : record))
      .filter((record) => !!record);
    const isAllNew = this.records.length === 0;
    return new IndexedWorld(
      records.concat(added.filter(({ path }) => !this.files.has(path))),
      this.contents,
      this.languages,
      (key) => [
        ...(isAllNew ? [] : this.providersOf(key).filter((path) => !edits.has(path))),
        ...(provided.get(key) ?? []),
      ],
      this,
    );
  }

  private pathsWhere(test: (record: FileRecord) => boolean): Set<string> {
    return new Set(this.records.filter(test).map((record) => record.path));
  }
}
