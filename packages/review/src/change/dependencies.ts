import { appendTo, compareText, type LockedPackage, type LockfileReader, type PackageWire } from '@crg/core';
import type { Comparison, Snapshot } from '@crg/indexer';
import type { ChangedDependency } from '@crg/reports';

export interface DependencyChanges {
  changed: ChangedDependency[];
  /** The Packages among them that only serve development, by qualified name. */
  forDevelopment: ReadonlySet<string>;
  /** The manifests and lockfiles that account for them. */
  explained: ReadonlySet<string>;
  /** The changed lockfiles, and those that cannot be read. */
  lockfiles: string[];
  faults: { path: string; reason: string }[];
}

/** How many of the packages that one pulls in are named. */
const MAX_THROUGH = 5;

const keyOf = ({ file, name }: PackageWire): string => `${file}::${name}`;
const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

class Lock {
  readonly #byName = new Map<string, LockedPackage[]>();

  constructor(packages: readonly LockedPackage[]) {
    for (const one of packages) appendTo(this.#byName, one.name.toLowerCase(), one);
  }

  /** All of its versions, where several are installed. */
  versionOf(name: string): string | undefined {
    const versions = this.#byName.get(name.toLowerCase())?.map(({ version }) => version);
    return versions && [...new Set(versions)].sort().join(', ');
  }

  pulledInBy(name: string): string[] {
    const names = new Set([name.toLowerCase()]);
    for (const one of names) {
      for (const { dependencies = [] } of this.#byName.get(one) ?? [])
        dependencies.forEach((other) => names.add(other.toLowerCase()));
    }
    return [...names].slice(1);
  }
}

/** The Packages whose version, or that of one which they pull in, differs from the base. */
export async function changedDependencies(
  comparison: Comparison,
  head: Snapshot,
  paths: readonly string[],
): Promise<DependencyChanges> {
  const readers = head.world.frameworks?.flatMap(({ lockfiles = [] }) => lockfiles) ?? [];
  const lockfiles = paths.flatMap((path) =>
    readers.filter((reader) => reader.matches(path)).map((reader) => ({ path, reader })),
  );
  const isConfig = (path: string): boolean => head.world.configs.has(path) || comparison.world.configs.has(path);
  const found = new Map<string, ChangedDependency>();
  const result = {
    changed: [],
    forDevelopment: new Set<string>(),
    explained: new Set<string>(),
    lockfiles: lockfiles.map(({ path }) => path),
    faults: [] as DependencyChanges['faults'],
  };
  const note = (one: PackageWire, cause: string, versions: Omit<ChangedDependency, 'name' | 'file_path'>): void => {
    found.set(keyOf(one), { name: one.name, file_path: one.file, ...versions });
    result.explained.add(cause);
    if (one.isDevelopment) result.forDevelopment.add(keyOf(one));
  };

  // A manifest that cannot be read has lost no package.
  const unreadable = new Set([...head.faults, ...head.skipped].map(({ path }) => path));
  const [was, is] = [comparison.linker(), head.linker].map(
    ({ packages }) => new Map(packages.map((one) => [keyOf(one), one])),
  );
  for (const [key, one] of new Map([...was, ...is])) {
    const [before = null, after = null] = [was.get(key)?.version, is.get(key)?.version];
    const isCaused = paths.some((path) => path === one.file || isConfig(path));
    if (before === after || !isCaused || unreadable.has(one.file)) continue;
    note(one, one.file, { before, after });
    // A manifest may take its versions from a changed file above it.
    if (!paths.includes(one.file))
      for (const path of paths) if (isConfig(path) && one.file.startsWith(folderOf(path))) result.explained.add(path);
  }
  for (const { path, reader } of lockfiles) {
    const locks = await readLocks(reader, path, [comparison.textOf(path), head.textOf(path)], result.faults);
    if (!locks) continue;
    const [old, fresh] = locks;
    for (const one of new Map([...was, ...is]).values()) {
      if (one.family !== reader.family || !one.file.startsWith(folderOf(path))) continue;
      const [before = null, after = null] = locks.map((lock) => lock.versionOf(one.name));
      const differs = (name: string): boolean => old.versionOf(name) !== fresh.versionOf(name);
      const through = [...new Set(locks.flatMap((lock) => lock.pulledInBy(one.name)))].filter(differs).sort();
      if (before !== null && after !== null && before !== after) note(one, path, { before, after });
      else if (found.has(keyOf(one))) result.explained.add(path);
      else if (before !== null && after !== null && through.length > 0)
        note(one, path, { before, after, through: through.slice(0, MAX_THROUGH) });
    }
  }
  const byPlace = (a: ChangedDependency, b: ChangedDependency): number =>
    Number(Boolean(a.through)) - Number(Boolean(b.through)) ||
    compareText(a.file_path, b.file_path) ||
    compareText(a.name, b.name);
  return { ...result, changed: [...found.values()].sort(byPlace) };
}

async function readLocks(
  reader: LockfileReader,
  path: string,
  texts: (string | undefined)[],
  faults: DependencyChanges['faults'],
): Promise<Lock[] | undefined> {
  try {
    return await Promise.all(
      texts.map(async (text) => new Lock(text === undefined ? [] : await reader.parse(text, path))),
    );
  } catch (error) {
    faults.push({ path, reason: `it cannot be parsed: ${String((error as Error)?.message ?? error).split('\n')[0]}` });
    return undefined;
  }
}
