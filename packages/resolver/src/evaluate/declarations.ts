import { flatMap, Flag, only, type Language } from '@crg/core';
import { Slot, type Context } from '../context.js';
import { NONE, type Entity } from '../module.js';
import { signatureOf } from './calls.js';
import { evaluate, evaluateAll } from './expressions.js';
import { throughDescriptor } from './members.js';
import { memberOfFile, wholeExport } from './modules.js';
import { isFunction } from './namesakes.js';
import {
  bind,
  blurred,
  classOf,
  external,
  functionValue,
  instanceOfType,
  mapOptions,
  rebound,
  substitute,
  unionOf,
} from './values.js';
import type { Access, Bindings, Bound, Denotation, Instance, Maybe, Reference } from './values.js';

export function typeParametersOf(cx: Context, { module, declaration }: Entity): Entity[] {
  if (!declaration.typeParameters) return NONE;
  return flatMap(evaluateAll(cx, module, declaration.typeParameters), (value) => {
    const generic = value?.kind === 'class' ? value.instance : value;
    return generic?.kind === 'generic' ? [generic.parameter] : NONE;
  });
}

/** Binds a declaration's type parameters to these arguments, or to their defaults. */
export function bindTypeArguments(
  cx: Context,
  entity: Entity,
  args: readonly Maybe[],
  outer: Bindings,
  withDefaults = true,
): Bindings {
  if (!entity.declaration.typeParameters) return outer;
  let bindings = outer;
  typeParametersOf(cx, entity).forEach((parameter, i) => {
    const fallback =
      i >= args.length && withDefaults ? evaluate(cx, parameter.module, parameter.declaration.value) : undefined;
    bindings = bind(parameter, args[i] ?? substitute(fallback, bindings), bindings);
  });
  return bindings;
}

/** What `this` is in the methods of a type or of an extension of one. */
export function selfOf(cx: Context, scope: Entity): Instance | undefined {
  if (scope.kind === 'extension') {
    const extended = evaluate(cx, scope.module, scope.declaration.type);
    const instance = extended?.kind === 'class' ? extended.instance : extended;
    return instance?.kind === 'instance' ? rebound(instance, instance.bindings, true) : undefined;
  }
  let bindings: Bindings;
  for (const parameter of typeParametersOf(cx, scope))
    bindings = bind(parameter, { kind: 'generic', parameter }, bindings);
  return instanceOfType(scope, bindings, true);
}

export function receiverAround(cx: Context, start: Entity): Maybe {
  let isStatic = false;
  for (let scope: Entity | undefined = cx.touch(start); scope; scope = cx.parentOf(scope)) {
    if (scope.isType || scope.kind === 'extension') return isStatic ? classOf(selfOf(cx, scope)) : selfOf(cx, scope);
    isStatic ||= scope.has(Flag.Static | Flag.ClassReceiver);
    if (scope.kind !== 'function' || scope.has(Flag.Arrow)) continue;
    const declared = scope.parameters.find((parameter) => parameter.has(Flag.Receiver))?.declaration.type;
    if (declared) return evaluate(cx, scope.module, declared);
    const expected = signatureOf(cx, evaluate(cx, scope.module, scope.declaration.context));
    const given = expected?.entity.parameters.find(
      (parameter) => parameter.has(Flag.Receiver) && parameter.declaration.type,
    );
    if (given) return argumentType(cx, given, expected?.bindings);
    const isMethod = scope.parent?.isType || scope.parent?.kind === 'extension';
    if (!isMethod && !scope.module.semantics.implicitThis) return undefined;
  }
  return undefined;
}

export function superAround(cx: Context, scope: Entity): Maybe {
  const receiver = receiverAround(cx, scope);
  const self = receiver?.kind === 'class' ? receiver.instance : receiver;
  return self?.kind === 'instance' ? { kind: 'super', self, isStatic: self !== receiver } : undefined;
}

/** What a function returns, in terms of its own type parameters. */
export function resultOf(cx: Context, entity: Entity): Maybe {
  const { type, value } = entity.declaration;
  return type || value ? cx.memo(entity, Slot.Result, () => evaluate(cx, entity.module, type || value)) : undefined;
}

const isExplicit = (parameter: Entity): boolean => !parameter.has(Flag.Receiver);

/** The parameters that a caller fills. */
export const explicitParameters = (entity: Entity): readonly Entity[] => only(entity.parameters, isExplicit);

/** What one argument for this parameter must be. `position` is its place among those that a rest parameter takes. */
export function argumentType(cx: Context, parameter: Entity, bindings: Bindings, position = 0): Maybe {
  const declared = evaluate(cx, parameter.module, parameter.declaration.type);
  if (!parameter.has(Flag.Rest | Flag.KeywordRest)) return substitute(declared, bindings);
  // The last item of a tuple may itself be a rest.
  const itemOf = (items: readonly Maybe[]): Maybe => items[Math.min(position, items.length - 1)];
  // Substituting in one item only keeps the cost of a call linear in its arguments.
  if (declared?.kind === 'tuple') return substitute(itemOf(declared.items), bindings, 1);
  const type = substitute(declared, bindings);
  if (type?.kind === 'tuple') return itemOf(type.items);
  // Bindings are listed last first.
  let entry = type?.kind === 'instance' ? type.bindings : undefined;
  while (entry?.next && parameter.has(Flag.Rest)) entry = entry.next;
  return entry?.value;
}

function valueOfParameter(cx: Context, parameter: Entity): Maybe {
  const { module, declaration } = parameter;
  if (declaration.type) return evaluate(cx, module, declaration.type);
  const owner = cx.parentOf(parameter)!;
  if (parameter.has(Flag.Receiver) && owner.has(Flag.Arrow) && !owner.name) {
    // A lambda's receiver is the one that its expected type declares.
    const signature = signatureOf(cx, evaluate(cx, module, owner.declaration.context));
    const declared = signature?.entity.parameters.find((other) => other.has(Flag.Receiver));
    return declared && argumentType(cx, declared, signature?.bindings);
  }
  if (parameter.has(Flag.Receiver)) return receiverAround(cx, owner);
  const position = explicitParameters(owner).indexOf(parameter);
  const expected = parameter.has(Flag.Rest | Flag.KeywordRest)
    ? undefined
    : signatureOf(cx, evaluate(cx, module, owner.declaration.context));
  const counterparts = expected ? explicitParameters(expected.entity) : NONE;
  const counterpart = counterparts[position] ?? counterparts.find((other) => other.has(Flag.Rest));
  const place = counterpart ? position - counterparts.indexOf(counterpart) : 0;
  return (
    (counterpart && argumentType(cx, counterpart, expected?.bindings, place)) ?? evaluate(cx, module, declaration.value)
  );
}

export function valueOfEntity(cx: Context, entity: Entity): Maybe {
  switch (entity.kind) {
    case 'class':
    case 'interface':
      return { kind: 'class', instance: instanceOfType(entity) };
    case 'object':
      return instanceOfType(entity);
    case 'function':
      return entity.has(Flag.Getter) ? resultOf(cx, entity) : functionValue([{ entity, bindings: undefined }]);
    case 'namespace':
    case 'file': {
      const { package: name } = entity.declaration;
      return name === undefined
        ? { kind: 'namespace', parts: [entity] }
        : { kind: 'module', target: { package: name }, language: entity.module.language };
    }
    case 'typeParameter':
      return { kind: 'class', instance: { kind: 'generic', parameter: entity } };
    case 'alias':
      return classOf(resultOf(cx, entity));
    case 'parameter':
      return cx.memo(entity, Slot.Value, () => valueOfParameter(cx, entity));
    default:
      return resultOf(cx, entity);
  }
}

const isPlainFunction = ({ entity }: Bound): boolean => isFunction(entity) && !entity.has(Flag.Getter);

function read(cx: Context, { entity, bindings }: Bound, access: Access | undefined): Maybe {
  const value = substitute(valueOfEntity(cx, entity), bindings);
  return access === 'instance' && entity.kind === 'variable' ? throughDescriptor(cx, value, entity.module) : value;
}

function valueOfReference(cx: Context, { members, declared, access, receiver }: Reference): Maybe {
  if (members.every(isPlainFunction)) return functionValue(members, access, receiver);
  if (members.length > 1 && members[0].entity.kind === 'namespace')
    return { kind: 'namespace', parts: members.map(({ entity }) => entity) };
  const value =
    members.length === 1 ? read(cx, members[0], access) : unionOf(members.map((member) => read(cx, member, access)));
  return value ?? (declared && read(cx, declared, access));
}

export function valueOf(cx: Context, denotation: Denotation): Maybe {
  if (denotation?.kind === 'reference') return valueOfReference(cx, denotation);
  if (denotation?.kind === 'choice') return unionOf(denotation.options.map((option) => valueOf(cx, option)));
  return denotation?.kind === 'missing' ? undefined : denotation;
}

/** A value of the type that is denoted. */
export function instanceOf(cx: Context, denotation: Denotation, args: readonly Maybe[]): Maybe {
  if (denotation?.kind === 'choice') return unionOf(denotation.options.map((option) => instanceOf(cx, option, args)));
  if (denotation?.kind === 'reference' && denotation.members[0].entity.kind === 'alias') {
    const { entity, bindings } = denotation.members[0];
    const aliased = substitute(resultOf(cx, entity), bindTypeArguments(cx, entity, args, bindings));
    return entity.module.isLibrary && entity.module.semantics.structuralTypes ? blurred(aliased, 'members') : aliased;
  }
  return mapOptions(valueOf(cx, wholeExport(cx, denotation, 'type')), (type) => {
    if (type.kind === 'external') return external(type.name, true, type.vague);
    if (type.kind !== 'class') return undefined;
    const { instance } = type;
    if (instance.kind !== 'instance' || instance.bindings || instance.isSelf) return instance;
    return rebound(instance, bindTypeArguments(cx, instance.type, args, undefined));
  });
}

export function builtinInstance(
  cx: Context,
  language: Language,
  name: string | undefined,
  args: readonly Maybe[] = NONE,
): Maybe {
  const prelude = name === undefined ? undefined : cx.prelude(language);
  const meaning = language.semantics?.separateTypes ? 'type' : 'value';
  return prelude && instanceOf(cx, memberOfFile(cx, prelude.root, name!, meaning, new Set()), args);
}

/** The instance whose members a value has. */
export function apparentType(cx: Context, value: Maybe, depth = 0): Maybe {
  if (value?.kind === 'tuple')
    return builtinInstance(cx, value.language, value.language.semantics?.tupleType, [unionOf(value.items)]);
  if (value?.kind !== 'generic') return value;
  const { module, declaration } = value.parameter;
  return depth > 4 ? undefined : apparentType(cx, evaluate(cx, module, declaration.type), depth + 1);
}
