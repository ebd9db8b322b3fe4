import type { Language, Semantics } from '@crg/core';

/** Without the shorthand, so that each rule has to name the meaning that it depends on. */
export type ExplicitSemantics = Omit<Semantics, 'overloads'>;

const known = new WeakMap<Language, ExplicitSemantics>();

function spellOut({ overloads, ...semantics }: Semantics = {}): ExplicitSemantics {
  const { namesakesOverload = overloads, nominalTypes = overloads, functionalInterfaces = overloads } = semantics;
  return { ...semantics, namesakesOverload, nominalTypes, functionalInterfaces };
}

export const semanticsOf = (language: Language): ExplicitSemantics =>
  known.get(language) ?? known.set(language, spellOut(language.semantics)).get(language)!;
