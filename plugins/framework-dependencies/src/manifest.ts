import {
  CHANNELS,
  type FileReader,
  type LockedPackage,
  type LockfileReader,
  type PackageOffer,
  type Wires,
} from '@crg/core';

export interface Declared {
  name: string;
  version: string;
  isDevelopment?: boolean;
  /** How the manifest spells it, if not by its name. */
  spelling?: string;
}

/** What one language's package managers share. */
export interface Ecosystem {
  family: string;
  /** The specifiers that a package is likely to serve. */
  importsOf(name: string): string[];
}

type Parsed = readonly Declared[] | ((wires: Wires) => readonly Declared[]);

/** The folder whose code a manifest serves, where that is the one above its own. */
const HELD_APART = /(^|\/)(requirements|gradle)\/[^/]+\.(txt|in|toml)$/;

export function offer({ family, importsOf }: Ecosystem, { spelling: _, ...declared }: Declared, wires: Wires): void {
  const folder: Partial<PackageOffer> = HELD_APART.test(wires.file)
    ? { folder: wires.file.replace(HELD_APART, '') }
    : {};
  wires.package({ ...declared, ...folder, family, imports: importsOf(declared.name) });
}

/** `parse` may leave to a function what needs other files. */
export const manifest = (
  ecosystem: Ecosystem,
  paths: RegExp,
  parse: (text: string, path: string) => Parsed | Promise<Parsed>,
): FileReader<{ text: string; parsed: Parsed }> => ({
  matches: (path) => paths.test(path),
  parse: async (text, path) => ({ text, parsed: await parse(text, path) }),
  wire({ text, parsed }, wires) {
    wires.provide(CHANNELS.project, wires.file.replace(HELD_APART.test(wires.file) ? HELD_APART : /\/?[^/]*$/, ''));
    const lower = text.toLowerCase();
    for (const declared of typeof parsed === 'function' ? parsed(wires) : parsed) {
      const spelling = (declared.spelling ?? declared.name).toLowerCase().replace(/[^\w]/g, '\\$&');
      wires.atOffset(lower.search(new RegExp(`(?<![\\w./-])${spelling}(?![\\w./-])`)));
      offer(ecosystem, declared, wires);
    }
  },
});

export const lockfile = (
  { family }: Ecosystem,
  paths: RegExp,
  parse: (text: string) => readonly LockedPackage[] | Promise<readonly LockedPackage[]>,
): LockfileReader => ({ family, matches: (path) => paths.test(path), parse });
