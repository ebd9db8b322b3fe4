import { ancestorsOf, appendTo, type PackageWire } from '@crg/core';
import { folderOf, least } from './layout.js';

const ENDS_OPEN = /[^\p{L}\p{N}_]$/u;

const covers = (claim: string, specifier: string): boolean =>
  specifier.startsWith(claim) || (specifier.length === claim.length - 1 && claim.startsWith(specifier));

/** How much of a specifier the package's best claim covers. */
function claimOf({ imports }: PackageWire, written: string): number {
  const specifier = written.toLowerCase();
  return imports.reduce((best, claimed) => {
    const claim = claimed.toLowerCase();
    const fits = specifier === claim || (covers(claim, specifier) && ENDS_OPEN.test(claim));
    return fits ? Math.max(best, claim.length) : best;
  }, 0);
}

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
