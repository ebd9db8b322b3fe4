import { Flag, type Declaration } from '@crg/core';

// Where any file may open a type again, hundreds open one only as a namespace. Those parts are found by what they hold,
// so that no look-up has to read them all.

const isStandIn = ({ kind, flags = 0 }: Declaration): boolean =>
  (kind === 'class' || kind === 'interface') && (flags & Flag.ExportOnly) !== 0;

/** Whether it stands for its type only if no other declaration does. */
export const isDeputy = (declaration: Declaration): boolean =>
  isStandIn(declaration) && ((declaration.flags ?? 0) & Flag.Conditional) !== 0;

/** The parts of types that add nothing but the types in them. */
export function hollowPartsIn(declarations: readonly Declaration[]): Set<Declaration> {
  const hollow = new Set(
    declarations.filter(
      ({ kind, symbol, flags, bases, interfaces }) =>
        kind === 'extension' && symbol === undefined && !flags && !bases && !interfaces,
    ),
  );
  for (const one of declarations)
    if (one.kind !== 'extension' && !isStandIn(one)) hollow.delete(declarations[one.parent]);
  return hollow;
}
