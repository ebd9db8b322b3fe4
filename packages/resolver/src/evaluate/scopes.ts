import { Flag, KIND, nameIn, type DeclId, type ExprId } from '@crg/core';
import { type Context, Variant } from '../context.js';
import { type Entity, type Module, NONE } from '../module.js';
import { selfOf } from './declarations.js';
import { ownMembers } from './hierarchy.js';
import { givesDefaults } from './includes.js';
import { memberOfType } from './members.js';
import { impliedMembers, memberOfFile, memberOfModule, memberOfPackage, memberOfWildcards } from './modules.js';
import { isFunction, rebindingsAt, referTo, withMeaning } from './namesakes.js';
import { takeSameTypes } from './overloads.js';
import { packageExtendedBy } from './package-extensions.js';
import { rootOf } from './roots.js';
import { alternativesOf, isFound, MEANINGS, missing, type Bound, type Denotation, type Meaning } from './values.js';

const isTypeScope = (scope: Entity): boolean => scope.isType || scope.kind === 'extension';

/**
 * A name as seen from a scope. Most are declared once, at the top of the file, and so are looked up once for all
 * scopes.
 */
export function lookUpName(
  cx: Context,
  module: Module,
  scope: DeclId,
  name: string,
  usedAt: DeclId,
  meaning: Meaning,
): Denotation {
  const { root, innerNames } = module;
  if (!innerNames || innerNames.has(name) || root.named(name).length > 1)
    return searchScopes(cx, module.entity(scope), name, usedAt, meaning);
  return cx.memoByName(root, name, Variant.AtTop + MEANINGS.indexOf(meaning), () =>
    searchScopes(cx, root, name, usedAt, meaning),
  );
}

/** A subclass does not inherit what is private, so that hides nothing further out. */
const isPrivateToBase = (member: Denotation, type: Entity): boolean =>
  member?.kind === 'reference' &&
  !!type.module.semantics.nominalTypes &&
  member.members.every(({ entity }) => entity.has(Flag.Private) && entity.parent!.name !== type.name);

/** A function that is defined under its package's name sees that package, and those around it. */
function memberOfExtendedPackage(cx: Context, scope: Entity, name: string, meaning: Meaning): Denotation {
  const { module } = scope;
  for (const parts = packageExtendedBy(cx, scope)?.split('.') ?? []; parts.length > 0; parts.pop()) {
    const around = { kind: 'module', target: { package: parts.join('.') }, language: module.language } as const;
    const member = memberOfModule(cx, around, name, meaning, module);
    if (isFound(member)) return member;
  }
  return undefined;
}

/** Of a type that is not known, an extension still sees what it adds itself. An overload may be the type's own. */
function memberBeside(cx: Context, scope: Entity, name: string, meaning: Meaning): Denotation {
  const own = scope.module.semantics.namesakesOverload ? NONE : withMeaning(cx.named(scope, name), meaning);
  return own.length > 0 ? referTo(cx, own, meaning) : undefined;
}

/** A member of the type around the code. What it inherits cannot be known before its supertypes are. */
function implicitMember(cx: Context, scope: Entity, name: string, meaning: Meaning, isSupertype: boolean): Denotation {
  const self = selfOf(cx, scope);
  if (!self) return memberOfExtendedPackage(cx, scope, name, meaning) ?? memberBeside(cx, scope, name, meaning);
  if (!isSupertype) return memberOfType(cx, self, name, meaning, 'implicit');
  const own = withMeaning(ownMembers(cx, self.type, name), meaning);
  return own.length > 0 ? referTo(cx, own, meaning) : missing('member');
}

/** A file's own functions, with the overloads that the other files of its package add to them. */
function withOverloadsBeside(cx: Context, scope: Entity, own: readonly Entity[], meaning: Meaning): readonly Entity[] {
  const { module, declaration } = scope;
  if (declaration.package === undefined || !module.semantics.namesakesOverload || !own.every(isFunction)) return own;
  const all = memberOfPackage(cx, module.language, declaration.package, own[0].name, meaning, module);
  const isNew = (other: Bound): boolean =>
    isFunction(other.entity) &&
    !own.includes(other.entity) &&
    (givesDefaults(other.entity) || !own.some((entity) => takeSameTypes(cx, { entity, bindings: undefined }, other)));
  return all?.kind === 'reference' ? [...own, ...all.members.filter(isNew).map(({ entity }) => entity)] : own;
}

/** A scope's own declarations, then its package and wildcards, and so outwards to the prelude. */
function searchScopes(cx: Context, start: Entity, name: string, usedAt: DeclId, meaning: Meaning): Denotation {
  const { module } = start;
  const { implicitThis, separateTypes, reopensTypes } = module.semantics;
  let at = usedAt;
  let isCertain = true;
  let inFunction = false;
  let outOfSight: Denotation;
  for (let scope: Entity | undefined = cx.touch(start); scope; scope = cx.parentOf(scope)) {
    let namesakes = withMeaning(rebindingsAt(scope, cx.named(scope, name), at), meaning);
    if (namesakes.some((entity) => entity.has(Flag.ExportOnly)))
      namesakes = namesakes.filter((entity) => !entity.has(Flag.ExportOnly));
    // A search may start in a block for its wildcards alone, before the block has the name.
    if (scope.kind === 'block' && scope.declaration.wildcards)
      namesakes = namesakes.filter(({ id, kind }) => id < at || kind !== 'variable');
    if (isTypeScope(scope)) {
      if (implicitThis) {
        const parameters = namesakes.filter(({ kind }) => kind === 'typeParameter');
        const isSupertype = !!reopensTypes && usedAt === 0 && scope === start;
        const member =
          parameters.length > 0
            ? referTo(cx, parameters, meaning)
            : implicitMember(cx, scope, name, meaning, isSupertype);
        if (isPrivateToBase(member, scope)) outOfSight ??= member;
        else if (isFound(member)) return member;
        isCertain &&= member !== undefined;
      }
      // Without an implicit receiver, members are in scope only in the class's own body, and only where it is code that
      // runs.
      if (implicitThis || inFunction || separateTypes)
        namesakes = namesakes.filter(({ kind }) => kind === 'typeParameter');
      else namesakes = namesakes.filter(({ id, kind }) => id < at || kind === 'typeParameter');
    }
    if (namesakes.length > 0) return referTo(cx, withOverloadsBeside(cx, scope, namesakes, meaning), meaning, { at });

    if (scope.declaration.package !== undefined || scope.declaration.wildcards) {
      const member = lookUpBeside(cx, scope, name, meaning);
      if (isFound(member)) return member;
      isCertain &&= member !== undefined;
    }
    if (scope.kind === 'function') {
      // A function runs later, when every assignment around it may have happened.
      at = Infinity;
      inFunction = true;
    }
    if (scope.kind === 'file' && module.facts.errorLines.length > 0) isCertain = false;
  }
  if (outOfSight) return outOfSight;
  const prelude = cx.prelude(module.language);
  const builtin = prelude && memberOfFile(cx, prelude.root, name, meaning, new Set());
  return isFound(builtin) ? builtin : isCertain ? missing('name') : undefined;
}

/**
 * The wildcards of a scope that may supply a name. If one starts with that name, those from there on that start with
 * any name do not. They would need each other, and what meets a cycle is worked out again for every file.
 */
function wildcardsFor({ module, declaration: { wildcards = NONE } }: Entity, name: string): readonly ExprId[] {
  const { expressions } = module.facts;
  const firstNameOf = (wildcard: ExprId): string | undefined => {
    const root = expressions[rootOf(expressions, wildcard)];
    return root[KIND] === 'name' ? nameIn(root) : undefined;
  };
  const own = wildcards.findIndex((wildcard) => firstNameOf(wildcard) === name);
  return own < 0 ? wildcards : wildcards.filter((wildcard, at) => at < own || firstNameOf(wildcard) === undefined);
}

/** A name in a scope's package, or else in its wildcards. Every use within the scope finds the same. */
const lookUpBeside = (cx: Context, scope: Entity, name: string, meaning: Meaning): Denotation =>
  cx.memoByName(scope, name, Variant.Beside + MEANINGS.indexOf(meaning), () => {
    const { module } = scope;
    const packageName = scope.declaration.package;
    const sibling =
      packageName === undefined ? undefined : memberOfPackage(cx, module.language, packageName, name, meaning, module);
    if (isFound(sibling)) return sibling;
    const member = memberOfWildcards(cx, scope, wildcardsFor(scope, name), name, meaning, new Set([module.root]));
    return isFound(member) ? member : (impliedMembers(cx, scope, name, meaning).find(isFound) ?? member);
  });

/** The nearest injectable declaration of this name, other than the one that asks for it. */
export function lookUpInjected(cx: Context, start: Entity, name: string): Denotation {
  const isInjectable = (denotation: Denotation): boolean =>
    alternativesOf(denotation).some(
      (option) =>
        option?.kind === 'reference' &&
        option.members.some(({ entity }) => entity !== start && entity.has(Flag.Injectable)),
    );
  for (let scope = cx.parentOf(start); scope; scope = cx.parentOf(scope)) {
    const self = scope.isType ? selfOf(cx, scope) : undefined;
    const found = self
      ? memberOfType(cx, self, name, 'value', 'implicit')
      : memberOfFile(cx, scope, name, 'value', new Set());
    if (isInjectable(found)) return found;
  }
  for (const source of cx.bearings.injectionSources(start.module)) {
    const module = cx.module(source);
    const found = module && memberOfFile(cx, module.root, name, 'value', new Set());
    if (isInjectable(found)) return found;
  }
  return undefined;
}
