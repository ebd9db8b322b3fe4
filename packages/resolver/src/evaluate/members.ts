import { Flag, flatMap, only } from '@crg/core';
import { type Context, Variant } from '../context.js';
import { NONE, type Entity, type Module } from '../module.js';
import { apparentType, builtinInstance, resultOf, typeParametersOf, valueOf } from './declarations.js';
import { hierarchyOf, outsidePartsOf, ownMembers, supertypesAt } from './hierarchy.js';
import { memberOfFile, memberOfModule } from './modules.js';
import { isFunction, isVariable, referTo, withMeaning } from './namesakes.js';
import { external, bind, boundTo, choiceOf, isFound, mapOptions, MEANINGS, missing, substitute } from './values.js';
import type { Access, Bindings, Bound, Denotation, External, Instance, Maybe, Meaning, Value } from './values.js';

/** From where a type's members are seen. `implicit` is a bare name inside the class. */
type Side = 'instance' | 'class' | 'implicit' | 'super' | 'static-super' | 'delegate';

const ACCESS: Record<Side, Access> = {
  instance: 'instance',
  implicit: 'instance',
  delegate: 'instance',
  class: 'class',
  super: 'exact',
  'static-super': 'class',
};

function isOnSide(member: Entity, side: Side): boolean {
  if (side === 'implicit' || member.module.semantics.sharedStatics || (!isFunction(member) && !isVariable(member)))
    return true;
  return member.has(Flag.Static) === (ACCESS[side] === 'class');
}

/** An extension names the type's parameters in its own way. */
function bindingsFor(cx: Context, { parent }: Entity, owner: Instance, receiver: Value): Bindings {
  let bindings = bind(owner.type, receiver, owner.bindings);
  if (parent && parent !== owner.type && parent.declaration.typeParameters) {
    const originals = typeParametersOf(cx, owner.type);
    typeParametersOf(cx, parent).forEach(
      (parameter, i) => (bindings = bind(parameter, originals[i] && boundTo(owner.bindings, originals[i]), bindings)),
    );
  }
  return bindings;
}

/** A member of a type or of the nearest supertype that has it. Overloads are gathered from all of them. */
export function memberOfType(
  cx: Context,
  instance: Instance,
  name: string,
  meaning: Meaning,
  side: Side,
  receiver: Value = instance,
): Denotation {
  if (side !== 'instance' || receiver !== instance || instance.bindings)
    return searchType(cx, instance, name, meaning, side, receiver);
  // Every method of a class asks for the same members of its receiver.
  const variant = MEANINGS.indexOf(meaning) * 3 + (instance.isSelf === undefined ? 0 : instance.isSelf ? 1 : 2);
  const vagueness = instance.vague === undefined ? 0 : instance.vague === 'options' ? 9 : 18;
  return cx.memoByName(instance.type, name, Variant.Member + variant + vagueness, () =>
    searchType(cx, instance, name, meaning, side, receiver),
  );
}

function searchType(
  cx: Context,
  instance: Instance,
  name: string,
  meaning: Meaning,
  side: Side,
  receiver: Value,
): Denotation {
  const overloads: Bound[] = [];
  let untyped: Denotation;
  const search = (owner: Instance, isInherited: boolean): Denotation => {
    let namesakes = withMeaning(ownMembers(cx, owner.type, name), meaning);
    if (namesakes.length === 0) return undefined;
    namesakes = only(
      namesakes,
      (member) => isOnSide(member, side) && !(member.has(Flag.Constructor) && side === 'implicit'),
    );
    if (namesakes.length === 0) return undefined;
    const seen = isInherited ? (substitute(owner, instance.bindings) as Instance) : owner;
    const bindings = bindingsFor(cx, namesakes[0], seen, receiver);
    const found = referTo(cx, namesakes, meaning, { bindings, access: ACCESS[side], receiver });
    if (found?.kind !== 'reference') return found;
    const { entity } = found.members[0];
    if (isFunction(entity) && entity.module.semantics.namesakesOverload && !entity.has(Flag.Constructor))
      return void overloads.push(...found.members);
    if (overloads.length > 0) return undefined;
    // A field that is only assigned keeps the type that a supertype declares for it.
    const isUntyped = entity.kind === 'variable' && !entity.declaration.type && !entity.symbol;
    if (isUntyped && untyped === undefined) untyped = found;
    if (isUntyped) return undefined;
    // What a class's body assigns takes a property's place. What a method assigns goes through it.
    const isReplaced = untyped?.kind === 'reference' && !untyped.members[0].entity.has(Flag.Conditional);
    return entity.kind === 'variable' || (entity.has(Flag.Getter) && !isReplaced) ? found : (untyped ?? found);
  };
  let found = side === 'super' || side === 'static-super' ? undefined : search(instance, false);
  if (found) return found;
  const { ancestors, hidesMembers } = hierarchyOf(cx, instance.type);
  for (const ancestor of ancestors) if ((found = search(ancestor, true))) return found;
  if (overloads.length > 0) return { kind: 'reference', members: overloads, access: ACCESS[side], receiver };
  if (untyped) return untyped;
  const delegated = meaning === 'type' ? missing('member') : memberOfDelegates(cx, instance, name, meaning, side);
  return !isFound(delegated) && (hidesMembers || instance.type.module.facts.errorLines.length > 0)
    ? undefined
    : delegated;
}

/**
 * A member that one of a type's `delegateField`s has. The delegates' own delegates are not searched, so there is no
 * cycle.
 */
function memberOfDelegates(cx: Context, instance: Instance, name: string, meaning: Meaning, side: Side): Denotation {
  const { delegateField } = instance.type.module.semantics;
  if (delegateField === undefined || side === 'delegate') return missing('member');
  const fields = [instance, ...hierarchyOf(cx, instance.type).ancestors].flatMap((owner) =>
    ownMembers(cx, owner.type, delegateField)
      .filter((field) => isOnSide(field, side))
      .map((field) => ({ field, owner }))
      .reverse(),
  );
  if (fields.length === 0) return missing('member');
  return firstFound(fields, ({ field, owner }) => {
    const bindings = bindingsFor(
      cx,
      field,
      owner === instance ? owner : (substitute(owner, instance.bindings) as Instance),
      instance,
    );
    const delegate = apparentType(cx, valueOf(cx, referTo(cx, [field], 'value', { bindings })));
    return delegate?.kind === 'instance' ? memberOfType(cx, delegate, name, meaning, 'delegate') : undefined;
  });
}

/** What the repository adds to a type from outside. Only its name is known, so several that fit prove nothing. */
function addedMember(
  cx: Context,
  from: Module,
  type: External,
  name: string,
  meaning: Meaning,
  access: 'instance' | 'class',
): Denotation {
  const found = flatMap(outsidePartsOf(cx, from, type.name), (part): Denotation[] => {
    const lenders = supertypesAt(cx, part.module, part.declaration.interfaces);
    // An interface from outside has implementations there too.
    if (lenders.some((lender) => !lender || lender.type.module.isLibrary)) return NONE;
    const own = withMeaning(cx.named(part, name), meaning);
    if (own.length > 0) return [referTo(cx, own, meaning, { access, receiver: type })];
    return lenders.map((lender) => memberOfType(cx, lender!, name, meaning, access, type)).filter(isOwnReference);
  });
  return found.length === 1 ? found[0] : undefined;
}

const isOwnReference = (found: Denotation): boolean =>
  found?.kind === 'reference' && !found.members[0].entity.module.isLibrary;

function firstFound<T>(options: readonly T[], find: (option: T) => Denotation): Denotation {
  let isCertain = options.length > 0;
  for (const option of options) {
    const found = find(option);
    if (isFound(found)) return found;
    isCertain &&= found !== undefined;
  }
  return isCertain ? missing('member') : undefined;
}

function memberOfValue(
  cx: Context,
  value: Maybe,
  name: string,
  meaning: Meaning,
  from: Module,
  side: Side = 'instance',
  self = value,
): Denotation {
  const type = apparentType(cx, value);
  switch (type?.kind) {
    case 'instance': {
      const member = memberOfType(cx, type, name, meaning, side, self);
      const fallback = isFound(member) ? undefined : type.type.module.semantics.fallbackMember;
      const standIn = fallback === undefined ? undefined : memberOfType(cx, type, fallback, meaning, side, self);
      return (isFound(standIn) && valueOf(cx, standIn)) || (isFound(standIn) ? undefined : member);
    }
    case 'class':
      return side === 'class' ? undefined : memberOfValue(cx, type.instance, name, meaning, from, 'class');
    case 'super':
      return memberOfType(cx, type.self, name, meaning, type.isStatic ? 'static-super' : 'super');
    case 'union':
      return choiceOf(type.options.map((option) => memberOfValue(cx, option, name, meaning, from, side)));
    case 'intersection':
      return firstFound(type.options, (option) => memberOfValue(cx, option, name, meaning, from, side, self));
    case 'namespace':
      return firstFound(type.parts, (part) => memberOfFile(cx, part, name, meaning, new Set()));
    case 'module':
      return memberOfModule(cx, type, name, meaning, from);
    case 'function':
      return memberOfValue(
        cx,
        builtinInstance(cx, from.language, from.semantics.functionType),
        name,
        meaning,
        from,
        side,
        type,
      );
    case 'external': {
      const access = type.isInstance && side !== 'class' ? 'instance' : 'class';
      const added = from.semantics.extendsOutsideTypes && addedMember(cx, from, type, name, meaning, access);
      return added || (type.isInstance ? undefined : external(name));
    }
    default:
      return undefined;
  }
}

export function memberOf(cx: Context, object: Denotation, name: string, meaning: Meaning, from: Module): Denotation {
  if (object?.kind === 'missing') return object;
  if (object?.kind === 'choice')
    return choiceOf(object.options.map((option) => memberOf(cx, option, name, meaning, from)));
  const namespaces = (object?.kind === 'reference' && object.namespaces) || NONE;
  for (let at = 0; at < namespaces.length; at++) {
    const member = memberOfFile(cx, namespaces[at], name, meaning, new Set());
    if (isFound(member)) return member;
  }
  return memberOfValue(cx, valueOf(cx, object), name, meaning, from);
}

/** What reading a field gives, where its value is a descriptor. */
export function throughDescriptor(cx: Context, value: Maybe, module: Module): Maybe {
  const { descriptorMethod } = module.semantics;
  if (!descriptorMethod) return value;
  return mapOptions(value, (option) => {
    const method =
      option.kind === 'instance' ? memberOfType(cx, option, descriptorMethod, 'callee', 'instance') : undefined;
    if (method?.kind !== 'reference') return option;
    const { entity, bindings } =
      method.members.findLast((member) => member.entity.has(Flag.Signature)) ?? method.members[0];
    return substitute(resultOf(cx, entity), bindings);
  });
}
