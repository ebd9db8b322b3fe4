import { createHash, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { toRepoPath } from './paths.js';

const INDEX_FILE = /(^|\/)(crg-index-[0-9a-f]{8}(?:-v[0-9a-f]{8})?)(\.id|-[0-9a-f]{16}[^/]*)$/;

/** Other versions of crg may share the folder. Of their indexes, so many stay for so long after they were written. */
const OTHER_VERSIONS = { most: 3, forMs: 30 * 86_400_000 };

/** The start that the files of one version's index of one repository share. */
const ownerOf = (name: string): string => INDEX_FILE.exec(name)![2];

/** The `.gitignore` of a folder that crg made. */
export const OWN_IGNORE_TEXT = '/.gitignore\n/crg-index-*\n';

/** Whether crg made this file. It deletes no others. */
export const isIndexFile = (file: string): boolean => file.includes('crg-index-') && INDEX_FILE.test(file);

const digest = (text: string, length: number): string => createHash('sha1').update(text).digest('hex').slice(0, length);

/** False if the step fails with this code, which means that another process came between. */
function unlessRaced(code: string, step: () => void): boolean {
  try {
    step();
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== code) throw error;
    return false;
  }
}

function deleteIfPossible(file: string): void {
  try {
    fs.unlinkSync(file);
  } catch {
    // Gone already, or open on Windows. The next sweep has it.
  }
}

/**
 * The folder that holds the index. A store's name has a digest of crg's version, and one of the inode and change time
 * of an empty marker file, which no commit or archive can carry. So an index of another version, or one that came with
 * the repository, is never opened. The marker is deleted before its store, so a process can tell a store that was taken
 * away from one that is at fault.
 */
export class DataDir {
  private readonly repository: string;
  private readonly prefix: string;
  private readonly marker: string;
  private readonly isInside: boolean;

  constructor(
    private readonly root: string,
    readonly location: string,
    version: string,
  ) {
    this.repository = `crg-index-${digest(root, 8)}`;
    this.prefix = `${this.repository}-v${digest(version, 8)}`;
    this.marker = path.join(location, `${this.prefix}.id`);
    this.isInside = toRepoPath(root, location) !== undefined;
  }

  /** The name of the store to use now. Throws if the folder cannot be used. */
  storeName(): string {
    this.refuseLinks();
    for (;;) {
      const stats = fs.lstatSync(this.marker, { bigint: true, throwIfNoEntry: false });
      if (stats) return `${this.prefix}-${digest(`${stats.ino} ${stats.ctimeNs}`, 16)}`;
      fs.mkdirSync(this.location, { recursive: true });
      if (this.hideFromGit()) unlessRaced('EEXIST', () => fs.writeFileSync(this.marker, '', { flag: 'wx' }));
    }
  }

  /** Deletes this version's other stores, and the indexes of other versions that seem to be out of use. */
  sweep(): void {
    // Listed before the name is read, so that no newer store is among them.
    const names = this.storeFiles();
    const current = this.storeName();
    for (const name of [...names.filter((one) => !one.startsWith(current)), ...this.disusedFiles()])
      deleteIfPossible(path.join(this.location, name));
  }

  /**
   * Deletes all this version's stores. A process that has one open keeps its view, and moves on at its next
   * question.
   */
  retire(): void {
    for (const name of [path.basename(this.marker), ...this.storeFiles()])
      deleteIfPossible(path.join(this.location, name));
  }

  /**
   * A database comes after its logs. Were it deleted first, a late process could make it anew and write to logs that
   * are in use.
   */
  private indexFiles(): string[] {
    this.refuseLinks();
    return (fs.existsSync(this.location) ? fs.readdirSync(this.location) : [])
      .filter((name) => isIndexFile(name) && (this.isInside || name.startsWith(this.repository)))
      .sort()
      .reverse();
  }

  private storeFiles(): string[] {
    return this.indexFiles().filter((name) => ownerOf(name) === this.prefix && name !== path.basename(this.marker));
  }

  /** Also those of a repository that has moved. A marker comes before its store. */
  private disusedFiles(): string[] {
    const others = this.indexFiles().filter((name) => ownerOf(name) !== this.prefix);
    const recent = others
      .filter((name) => name.startsWith(this.repository))
      .map((name) => ({
        name,
        at: fs.lstatSync(path.join(this.location, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now(),
      }))
      .filter(({ at }) => Date.now() - at < OTHER_VERSIONS.forMs)
      .sort((a, b) => b.at - a.at);
    const inUse = [...new Set(recent.map(({ name }) => ownerOf(name)))].slice(0, OTHER_VERSIONS.most);
    return others.filter((name) => !inUse.includes(ownerOf(name)));
  }

  /**
   * The file appears whole, since its text is what marks it as crg's. False if another process swept the draft away.
   */
  private hideFromGit(): boolean {
    // A folder that holds anything else is the user's, and so is its .gitignore.
    if (!fs.readdirSync(this.location).every(isIndexFile)) return true;
    const draft = path.join(this.location, `${this.prefix}-${randomBytes(8).toString('hex')}.draft`);
    try {
      fs.writeFileSync(draft, OWN_IGNORE_TEXT, { flag: 'wx' });
      return unlessRaced('ENOENT', () => fs.renameSync(draft, path.join(this.location, '.gitignore')));
    } finally {
      deleteIfPossible(draft);
    }
  }

  /** A repository could commit a link where its index goes, to have crg write elsewhere. */
  private refuseLinks(): void {
    for (let dir = this.location; this.isInside && dir.length > this.root.length; dir = path.dirname(dir)) {
      if (fs.lstatSync(dir, { throwIfNoEntry: false })?.isSymbolicLink()) throw new Error('it is a symbolic link');
    }
  }
}
