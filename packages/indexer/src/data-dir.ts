import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { toRepoPath } from './paths.js';

const INDEX_FILE = /(^|\/)crg-index-[0-9a-f]{8}(\.id|-[0-9a-f]{16}[^/]*)$/;

/** Whether crg made this file. It deletes no others. */
export const isIndexFile = (file: string): boolean => file.includes('crg-index-') && INDEX_FILE.test(file);

const digest = (text: string, length: number): string => createHash('sha1').update(text).digest('hex').slice(0, length);

function createIfAbsent(file: string, text: string): void {
  try {
    fs.writeFileSync(file, text, { flag: 'wx' });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}

/**
 * The folder that holds the index. A store's name is a digest of crg's version and of the inode and change time of an empty marker
 * file, which no commit or archive can carry. So an index of another version, or one that came with the repository, is never opened.
 */
export class DataDir {
  private readonly prefix: string;
  private readonly marker: string;
  private readonly isInside: boolean;

  constructor(private readonly root: string, readonly location: string, private readonly version: string) {
    this.prefix = `crg-index-${digest(root, 8)}`;
    this.marker = path.join(location, `${this.prefix}.id`);
    this.isInside = toRepoPath(root, location) !== undefined;
  }

  /** The name of the store to use now. Throws if the folder cannot be used. */
  storeName(): string {
    this.refuseLinks();
    let stats = fs.lstatSync(this.marker, { bigint: true, throwIfNoEntry: false });
    if (!stats) {
      fs.mkdirSync(this.location, { recursive: true });
      // A folder that holds anything else is the user's, and so is its .gitignore.
      if (fs.readdirSync(this.location).every(isIndexFile)) createIfAbsent(this.ignoreFile, '/.gitignore\n/crg-index-*\n');
      createIfAbsent(this.marker, '');
      stats = fs.lstatSync(this.marker, { bigint: true });
    }
    return `${this.prefix}-${digest(`${this.version} ${stats.ino} ${stats.ctimeNs}`, 16)}`;
  }

  /** Deletes this repository's other stores. A process that has one open keeps its view, and moves on at its next question. */
  sweep(keep?: string): void {
    this.refuseLinks();
    for (const name of fs.existsSync(this.location) ? fs.readdirSync(this.location) : []) {
      const file = path.join(this.location, name);
      const isKept = keep !== undefined && (name.startsWith(keep) || file === this.marker);
      if (isKept || !isIndexFile(name) || !(this.isInside || name.startsWith(this.prefix))) continue;
      try {
        fs.unlinkSync(file);
      } catch {
        // Gone already, or open on Windows. The next sweep has it.
      }
    }
  }

  private get ignoreFile(): string {
    return path.join(this.location, '.gitignore');
  }

  /** A repository could commit a link where its index goes, to have crg write elsewhere. */
  private refuseLinks(): void {
    for (let dir = this.location; this.isInside && dir.length > this.root.length; dir = path.dirname(dir)) {
      if (fs.lstatSync(dir, { throwIfNoEntry: false })?.isSymbolicLink()) throw new Error('it is a symbolic link');
    }
  }
}
