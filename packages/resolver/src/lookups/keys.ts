import { Flag, type Declaration, type FileFacts, type Language } from '@crg/core';
import { mixText } from '../hash-index.js';
import { hollowPartsIn, isDeputy } from './parts.js';

/** Set in the key of a look-up that only a file's wiring made. What it finds can break no use in the file's code. */
export const WIRING_BIT = 1;

export const isCodeLookup = (key: number): boolean => (key & WIRING_BIT) === 0;

/** These look-ups, whether a file's code or only its wiring made them. */
export const byCodeOrWiring = (keys: Iterable<number>): number[] => [...keys].flatMap((key) => [key, key | WIRING_BIT]);

/** A collision costs a needless resolve, never a wrong result. */
export const extendKey = (key: number, text: string): number => mixText(key, text) & ~WIRING_BIT;

/** The questions that can be asked of a repository. `declarations` is extended by each name on the way to a member. */
export type Question =
  | 'declarations'
  | 'exists'
  | 'folder'
  | 'text'
  | 'consulted'
  | 'bearings'
  | 'quotes'
  | 'named'
  | 'spelled'
  | 'providers'
  | 'provided'
  | 'content'
  | `written ${string}`;

export const lookupKey = (question: Question, subject: string): number =>
  extendKey(extendKey(0x811c9dc5, question), subject);

/** The look-ups whose answers depend on who provides these keys. */
export const providerLookups = (keys: readonly string[]): number[] =>
  byCodeOrWiring(keys.flatMap((key) => [lookupKey('providers', key), lookupKey('provided', key)]));

/** In place of a member's name: the list of all members. */
export const ALL_MEMBERS = '\0';

/** In place of a member's name: a file's extensions of the types with a name. */
export const extensionsNamed = (typeName: string): string => `\0of ${typeName}`;

/** The flags by which members are looked for. */
export const SOUGHT_FLAGS = [Flag.Constructor, Flag.Embedded] as const;
export type SoughtFlag = (typeof SOUGHT_FLAGS)[number];

/** In place of a member's name: the list of those that have a flag. */
export const flaggedMembers = (flag: SoughtFlag): string => `\0${flag}`;

export const familyOf = (language: Language): string => language.family ?? language.id;

export const providerKey = {
  member: (family: string, packageName: string, name: string): string => `m|${family}|${packageName}|${name}`,
  package: (family: string, name: string): string => `p|${family}|${name}`,
  /** A package with this name, or one inside it. */
  within: (name: string): string => `w|${name}`,
  extension: (family: string, typeName: string): string => `e|${family}|${typeName}`,
  /** The parts of a type that only hold other types. */
  hollow: (family: string, typeName: string): string => `h|${family}|${typeName}`,
  /** A type in such a part. */
  nested: (family: string, typeName: string, name: string): string => `n|${family}|${typeName}|${name}`,
  /** In place of a `member` or `nested` key, for a declaration that stands for its type only if no other does. */
  deputy: (key: string, kind: string): string => `${key}|${kind}`,
  /** Interfaces, by their first method; '' for those that only embed others. */
  interface: (family: string, method: string): string => `i|${family}|${method}`,
};

/** The declaration in whose scope this one's name lives. */
export function homeOf(declarations: readonly Declaration[], { parent }: Declaration): Declaration {
  const home = declarations[parent];
  return (home.flags ?? 0) & Flag.Transparent && parent ? homeOf(declarations, home) : home;
}

/** The keys under which other files find this one without naming its path. */
export function providedKeys(language: Language, { declarations }: FileFacts): string[] {
  const family = familyOf(language);
  const keys = new Set<string>();
  const firstMethods = new Map<Declaration, string>();
  const hollow = language.semantics?.reopensTypes ? hollowPartsIn(declarations) : undefined;
  for (const declaration of declarations) {
    const { kind, name } = declaration;
    if (declaration.package !== undefined) {
      keys.add(providerKey.package(family, declaration.package));
      const parts = declaration.package.split('.');
      parts.forEach((_, i) => keys.add(providerKey.within(parts.slice(0, i + 1).join('.'))));
    }
    const parent = declarations[declaration.parent];
    const add = (key: string): unknown =>
      keys.add(hollow && isDeputy(declaration) ? providerKey.deputy(key, kind) : key);
    if (kind === 'extension') keys.add(providerKey[hollow?.has(declaration) ? 'hollow' : 'extension'](family, name));
    else if (hollow?.has(parent)) add(providerKey.nested(family, parent.name, name));
    else if (name && kind !== 'file') {
      for (const home of [parent, homeOf(declarations, declaration)]) {
        if (home.package !== undefined && kind !== 'import') add(providerKey.member(family, home.package, name));
      }
    }
    if (kind === 'interface' && language.semantics?.implicitInterfaces) firstMethods.set(declaration, '');
    if (kind === 'function' && firstMethods.get(parent) === '') firstMethods.set(parent, name);
  }
  for (const method of firstMethods.values()) keys.add(providerKey.interface(family, method));
  return [...keys];
}
