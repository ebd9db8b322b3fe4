import { isLibraryPath, libraryPath, type Cues, type FileReader, type Framework, type Language } from '@crg/core';
import { cuesOf } from '@crg/resolver';
import { extensionOf } from './paths.js';
import type { IndexOptions } from './snapshot.js';

/** Which language reads which path. Of two that claim an extension, the later one has it. */
export class Languages {
  private readonly byExtension = new Map<string, Language>();
  private readonly withConfigs: Language[];

  readonly frameworks: readonly Framework[];
  private readonly readers: readonly FileReader<unknown>[];

  constructor(
    readonly entries: IndexOptions['languages'],
    frameworks: IndexOptions['frameworks'] = [],
  ) {
    this.frameworks = frameworks.map(({ framework }) => framework);
    this.readers = this.frameworks.flatMap(({ files = [] }) => files);
    for (const { language } of entries)
      for (const extension of language.extensions) this.byExtension.set(extension, language);
    this.withConfigs = entries.map((entry) => entry.language).filter((language) => language.isConfig);
  }

  of(path: string): Language | undefined {
    if (!isLibraryPath(path)) return this.byExtension.get(extensionOf(path));
    return this.entries.findLast(({ language }) => path.startsWith(libraryPath(language.id, '')))?.language;
  }

  isConfig(path: string): boolean {
    return (
      !isLibraryPath(path) && (this.withConfigs.some((language) => language.isConfig!(path)) || this.hasReader(path))
    );
  }

  /** Whether a framework reads this file as text. */
  hasReader(path: string): boolean {
    return !isLibraryPath(path) && this.readers.some((reader) => reader.matches(path));
  }

  /** By language id. */
  get cues(): Map<string, Cues> {
    return new Map(this.entries.map(({ language }) => [language.id, this.cuesFor(language)]));
  }

  cuesFor({ id, family = id }: Language): Cues {
    return cuesOf(this.frameworks, family);
  }

  reads(path: string): boolean {
    return this.of(path) !== undefined || this.isConfig(path);
  }

  moduleUrlOf(language: Language): string | undefined {
    return this.entries.find((entry) => entry.language === language)?.moduleUrl;
  }

  /** The text, by path, of the library files of the languages that read any of these paths, and of their families. */
  librariesFor(paths: Iterable<string>): Map<string, string> {
    const present = new Set<Language | undefined>();
    for (const path of paths) if (!isLibraryPath(path)) present.add(this.of(path));
    const families = new Set([...present].map((language) => language?.family ?? language?.id));
    return new Map(
      this.entries
        .filter(({ language }) => families.has(language.family ?? language.id))
        .flatMap(({ language }) =>
          Object.entries(language.library ?? {}).map(([name, text]) => [libraryPath(language.id, name), text] as const),
        ),
    );
  }
}
