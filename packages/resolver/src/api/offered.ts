import { Flag } from '@crg/core';
import type { Context } from '../context.js';
import { entitiesIn } from '../edges/uses.js';
import { selfOf, valueOf } from '../evaluate/declarations.js';
import { denote } from '../evaluate/expressions.js';
import { memberOfType } from '../evaluate/members.js';
import { allMemberNames } from '../evaluate/methods.js';
import { fileOf, memberOfFile, memberOfPackage } from '../evaluate/modules.js';
import type { Denotation, Meaning } from '../evaluate/values.js';
import type { Entity } from '../module.js';

const NOT_PUBLIC = Flag.Hidden | Flag.Private | Flag.Restricted;

export function isPublic({ declaration, module, name, flags, kind, symbol, parent }: Entity): boolean {
  if (flags & NOT_PUBLIC || kind === 'typeParameter' || symbol?.isTest) return false;
  if (kind === 'import' && !(flags & Flag.ExportOnly) && !module.semantics.importsAreMembers) return false;
  if (parent?.declaration.wildcardNames?.includes(name)) return true;
  return module.language.publicApi?.isPublic?.(declaration, module.path) ?? true;
}

/** The public names of a file or namespace, with those that it passes on. */
function namesIn(cx: Context, scope: Entity, seen = new Set<Entity>()): string[] {
  if (seen.has(scope) || scope.module.isLibrary) return [];
  seen.add(scope);
  const { module, declaration } = scope;
  const { publicApi, hidesFromWildcard } = module.language;
  const wildcards = publicApi?.offersWildcards?.(module.path) ? (declaration.wildcards ?? []) : [];
  const passedOn = [...(declaration.reexports ?? []), ...wildcards].flatMap((id) => {
    const root = fileOf(cx, denote(cx, module, id, 'value'))?.root;
    if (!root) return [];
    return root.declaration.wildcardNames ?? namesIn(cx, root, seen).filter((name) => !hidesFromWildcard?.(name));
  });
  const own = [...scope.members].flatMap(([name, namesakes]) => (namesakes.some(isPublic) ? name : []));
  return [...own, ...(declaration.wildcardNames ?? []), ...passedOn];
}

/** Something with members, as outside code sees it. */
export interface Offer {
  /** What stands for it, so that it is visited once. */
  scope: Entity;
  names(): Iterable<string>;
  member(name: string, meaning: Meaning): Denotation;
}

export const offerOfScope = (cx: Context, scope: Entity): Offer => ({
  scope,
  names: () => new Set(namesIn(cx, scope)),
  member: (name, meaning) => memberOfFile(cx, scope, name, meaning, new Set()),
});

/** The part of a package that `scope` declares, with each name looked up in all of the package. */
export const offerOfPackage = (cx: Context, scope: Entity): Offer => ({
  ...offerOfScope(cx, scope),
  member: (name, meaning) => memberOfPackage(cx, scope.module.language, scope.declaration.package!, name, meaning),
});

function offerOfType(cx: Context, type: Entity): Offer | undefined {
  const self = type.module.isLibrary ? undefined : selfOf(cx, type);
  if (!self) return undefined;
  const member: Offer['member'] = (name, meaning) => memberOfType(cx, self, name, meaning, 'implicit');
  const isOffered = (name: string): boolean => entitiesIn(member(name, 'value')).some(isPublic);
  return { scope: type, names: () => [...allMemberNames(cx, type)].filter(isOffered), member };
}

/** The members of a module, a namespace, a type or an object literal. */
export function offerOf(cx: Context, denotation: Denotation): Offer | undefined {
  const value = valueOf(cx, denotation);
  const scope = value?.kind === 'namespace' ? value.parts[0] : fileOf(cx, value)?.root;
  if (scope) return offerOfScope(cx, scope);
  if (value?.kind === 'class' && value.instance.kind === 'instance') return offerOfType(cx, value.instance.type);
  return value?.kind === 'instance' && value.type.kind === 'object' ? offerOfType(cx, value.type) : undefined;
}
