import { ancestorsOf, appendTo, type PackageWire } from '@crg/core';
import { folderOf, least } from './layout.js';

/** How much of a specifier the package's best claim covers. */
const claimOf = ({ imports }: PackageWire, written: string): number =>
  imports.reduce((best, claimed) => {
    const [claim, specifier] = [claimed.toLowerCase(), written.toLowerCase()];
    const fits = /[^\p{L}\p{N}_]$/u.test(claim)
      ? specifier.startsWith(claim) || specifier === claim.slice(0, -1)
      : specifier === claim;
    return fits ? Math.max(best, claim.length) : best;
  }, 0);

/** The packages that an import means: those of the nearest manifest that claim the most of its specifier. */
export function packageFinder(
  packages: readonly PackageWire[],
): (family: string, specifier: string, from: string) => readonly PackageWire[] {
  const byFolder = new Map<string, PackageWire[]>();
  for (const one of packages) appendTo(byFolder, `${one.family}\0${one.folder ?? folderOf(one.file)}`, one);
  const known = new Map<string, readonly PackageWire[]>();
  return (family, specifier, from) => {
    for (const folder of byFolder.size > 0 ? ancestorsOf(from) : []) {
      const declared = byFolder.get(`${family}\0${folder}`);
      if (!declared) continue;
      const key = `${family}\0${folder}\0${specifier}`;
      if (!known.has(key)) {
        const claiming = declared.filter((one) => claimOf(one, specifier) > 0);
        known.set(
          key,
          least(claiming, (one) => -claimOf(one, specifier)),
        );
      }
      if (known.get(key)!.length > 0) return known.get(key)!;
    }
    return [];
  };
}
