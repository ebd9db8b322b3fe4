import { isLibraryPath, type FileId } from '@crg/core';

/** What the index knows about one source, config or library file. Records are never changed in place. */
export interface FileRecord {
  id: FileId;
  path: string;
  /** The git blob id of its bytes. '' if they were not read. */
  content: string;
  /** The blob id of its text, where dropping the byte-order mark and carriage returns changes that. */
  plainContent?: string;
  /** A digest of its size, times and inode. 0 if they prove nothing. */
  stamp: number;
  /** Set if it has facts. */
  parsed?: true;
  /** Set if its text is kept for hooks. */
  config?: true;
  /** Why it could not be read or parsed. */
  skipped?: string;
  /** Why it has nodes but no edges. */
  unresolved?: string;
  /** One more than its highest slot. */
  slots?: number;
  isTest?: true;
  /** Set if it has a node of kind Test. */
  hasTests?: true;
  /** Set if one of its possible calls is a qualified name. */
  hasUnprovenCalls?: true;
  wires?: WireNote;
}

/** What is known of a file's wires without reading them. */
export interface WireNote {
  /** Digests, where it has any. */
  offers?: string;
  needs?: string;
  /** Set if it needs a file by its path. */
  seeksFiles?: true;
  /** The last names of the specifiers that it imports from outside. */
  outside?: readonly string[];
  imported?: readonly string[];
  fault?: string;
}

export const hasNodes = (record: FileRecord): boolean => record.parsed === true && !isLibraryPath(record.path);

/** Whether the resolver sees the same in both. */
export const sameInput = (a: FileRecord | undefined, b: FileRecord): boolean =>
  a !== undefined &&
  a.content === b.content &&
  a.parsed === b.parsed &&
  a.config === b.config &&
  a.skipped === b.skipped;

type Version = Pick<FileRecord, 'content' | 'path'>;
export const factsKey = ({ content, path }: Version): string => `f${content}${path}`;
export const textKey = ({ content, path }: Version): string => `t${content}${path}`;
