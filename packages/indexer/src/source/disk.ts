import fs from 'node:fs';
import path from 'node:path';
import { MAX_FILE_BYTES, SKIPPED } from '../limits.js';
import { toDiskPath } from '../paths.js';
import type { Reading } from './text.js';

const ABSENT = new Set(['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE']);
const codeOf = (error: unknown): string => String((error as NodeJS.ErrnoException).code);

/** A file can change again within one tick of its file system's clock, and keep its times. */
function isRecent({ ctimeMs, mtimeMs }: fs.Stats, now: number): boolean {
  const tickMs = ctimeMs % 1000 === 0 || mtimeMs % 1000 === 0 ? 2500 : 50;
  return Math.abs(now - ctimeMs) < tickMs || Math.abs(now - mtimeMs) < tickMs;
}

/**
 * 53 bits of the size, times and inode. The change time cannot be set, so it betrays a rewrite that keeps the others.
 */
function digestOf({ size, mtimeMs, ctimeMs, ino }: fs.Stats): number {
  const fields = [size, mtimeMs * 1000, ctimeMs * 1000, ino];
  let low = 0x811c9dc5 | 0;
  let high = 0x9e3779b9 | 0;
  for (let half = 0; half < fields.length * 2; half++) {
    const word = (fields[half >> 1] / (half & 1 ? 2 ** 32 : 1)) | 0;
    low = Math.imul(low ^ word, 0x85ebca6b);
    low ^= low >>> 15;
    high = Math.imul(high ^ word ^ low, 0xc2b2ae35);
    high ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0) || 1;
}

/** The working tree at one moment. It follows no link, so it never leaves the root. */
export class Disk {
  private readonly realFolders = new Map<string, boolean>([['.', true]]);
  private readonly stamps = new Map<string, number | undefined>();
  private readonly now = Date.now();

  /** `root` is a real path. */
  constructor(readonly root: string) {}

  /** Undefined if no file is there; 0 if only reading it can tell whether it changed. */
  stampOf(file: string): number | undefined {
    return this.stamps.get(file) ?? this.stamps.set(file, this.readStamp(file)).get(file);
  }

  private readStamp(file: string): number | undefined {
    try {
      const stats = fs.lstatSync(this.root + path.sep + file, { throwIfNoEntry: false });
      if (!stats) return file.includes('\uFFFD') ? 0 : undefined;
      if (!stats.isFile() && !stats.isSymbolicLink()) return undefined;
      return isRecent(stats, this.now) || !this.isRealFolder(path.posix.dirname(file)) ? 0 : digestOf(stats);
    } catch (error) {
      return ABSENT.has(codeOf(error)) ? undefined : 0;
    }
  }

  /** Undefined if no file is there. */
  read(file: string): Reading | undefined {
    const location = toDiskPath(this.root, file);
    if (location === undefined) return undefined;
    try {
      const stats = fs.lstatSync(location);
      if (stats.isSymbolicLink() || !this.isRealFolder(path.posix.dirname(file))) return { skipped: SKIPPED.link };
      if (!stats.isFile()) return undefined;
      return stats.size > MAX_FILE_BYTES ? { skipped: SKIPPED.tooLarge } : { bytes: fs.readFileSync(location) };
    } catch (error) {
      if (!ABSENT.has(codeOf(error))) return { skipped: `cannot be read (${codeOf(error)})` };
      return file.includes('\uFFFD') ? { skipped: SKIPPED.badName } : undefined;
    }
  }

  /** What a symbolic link points at, as git stores it. */
  linkTarget(file: string): Buffer | undefined {
    try {
      return fs.readlinkSync(path.join(this.root, file), 'buffer');
    } catch {
      return undefined;
    }
  }

  private isRealFolder(folder: string): boolean {
    let isReal = this.realFolders.get(folder);
    if (isReal === undefined) {
      isReal =
        this.isRealFolder(path.posix.dirname(folder)) && fs.lstatSync(this.root + path.sep + folder).isDirectory();
      this.realFolders.set(folder, isReal);
    }
    return isReal;
  }
}
