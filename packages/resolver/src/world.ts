import type { FileFacts, Framework, Language, NodePlace, Project, ResolvedFile } from '@crg/core';
import type { ParsedFile } from './wiring/wire-file.js';

/** One state of a repository, as the resolver reads it. It must not change while a resolver uses it. */
export interface World {
  /** The paths that have facts. */
  readonly sources: ReadonlySet<string>;
  /** The paths that some language's `isConfig` accepts. */
  readonly configs: ReadonlySet<string>;
  /** Also for the library paths of each language that has a source here. */
  languageOf(path: string): Language | undefined;
  factsOf(path: string): FileFacts | undefined;
  read(configPath: string): string | undefined;
  /** The sorted paths, library files included, whose `providedKeys` hold this key. */
  providersOf(key: string): readonly string[];
  /** Without these, no wires are looked for. */
  readonly frameworks?: readonly Framework[];
  languageNamed?(id: string): Language | undefined;
}

/** The qualified name of a node. */
export const nameAt = (world: World, { file, symbol }: NodePlace): string =>
  symbol ? `${file}::${world.factsOf(file)!.symbols[symbol].localName}` : file;

export interface Resolver {
  readonly project: Project;
  /** `parsed` is for a file that a framework reads as text, which need not have facts. */
  resolveFile(path: string, parsed?: ParsedFile): ResolvedFile;
  /** Frees what has been evaluated so far. Results stay the same. */
  forget(): void;
}

/** What the facts of the indexed files do not hold: their text, and what may supply a module that they lack. */
export interface Surroundings {
  /** Any file at the head. */
  readonly textOf: (path: string) => string | undefined;
  readonly textAtBase?: (path: string) => string | undefined;
  /** Whether a source at this path may be there unseen, or be written by a build. */
  mayBeBuilt(path: string): boolean;
  /** Whether a declared package goes by this specifier. */
  isPackage(specifier: string): boolean;
  readonly hasNewPackages: boolean;
}

/** A use that worked at the base and cannot work now. */
export interface BrokenUse {
  /** The qualified name of what is used: at the head if it is still there, else at the base. */
  target: string;
  cause: 'missing' | 'hidden' | 'arguments' | 'unimplemented' | 'async' | 'result';
  /** The qualified name, at the head, of the symbol or File that holds the use. */
  source: string;
  file_path: string;
  line: number;
  reason: string;
  /** It lost its target, and cannot be judged. */
  isDoubtful?: boolean;
  /** Another checkout, if the use lies in one. */
  repository?: string;
}

/** What is found in a file, before its look-ups are gathered. */
export type Found = Omit<ResolvedFile, 'lookups'>;
