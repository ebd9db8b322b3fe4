import { Flag, only, type DeclId } from '@crg/core';
import { Slot, type Context } from '../context.js';
import { NONE, type Entity } from '../module.js';
import { denote } from './expressions.js';
import { choiceOf, type Bindings, type Denotation, type Meaning, type Reference } from './values.js';

const IMPORT_SLOTS = { type: Slot.TypeImport, value: Slot.ValueImport, callee: Slot.CalleeImport } as const;

export const isVariable = ({ kind }: Entity): boolean => kind === 'variable' || kind === 'parameter';
export const isFunction = ({ kind }: Entity): boolean => kind === 'function';
const isValue = (entity: Entity): boolean =>
  isVariable(entity) || isFunction(entity) || entity.kind === 'class' || entity.kind === 'import';
const isImport = ({ kind }: Entity): boolean => kind === 'import';
const mayBeCalled = (entity: Entity): boolean => !isVariable(entity);
const mayBeType = (entity: Entity): boolean => !isVariable(entity) && !isFunction(entity);

/** Those that can have this meaning at all. */
export function withMeaning(namesakes: readonly Entity[], meaning: Meaning): readonly Entity[] {
  return meaning === 'value' ? namesakes : only(namesakes, meaning === 'callee' ? mayBeCalled : mayBeType);
}

export function preferring(entities: readonly Entity[], test: (entity: Entity) => boolean): readonly Entity[] {
  const preferred = only(entities, test);
  return preferred.length > 0 ? preferred : entities;
}

/** The definitions that may be in force: the last one before `at`, and earlier ones while it may not have run. */
function inForce(definitions: readonly Entity[], at: DeclId): readonly Entity[] {
  const earlier = preferring(definitions, ({ id }) => id < at);
  const certain = earlier.findLastIndex((entity) => !entity.has(Flag.Conditional));
  return earlier.slice(Math.max(certain, 0));
}

/** Below this, the filters cost less than finding out whether they can be skipped. */
const MANY_NAMESAKES = 16;
const isOnlyRebound = new WeakMap<readonly Entity[], boolean>();

/** Of a variable that is assigned again and again, only the assignments in force. Any other namesakes stay whole. */
export function rebindingsAt(scope: Entity, namesakes: readonly Entity[], at: DeclId): readonly Entity[] {
  if (namesakes.length < MANY_NAMESAKES || scope.isType || scope.kind === 'extension') return namesakes;
  const isPlain = ({ kind, flags, declaration, id }: Entity, place: number): boolean =>
    kind === 'variable' &&
    !(flags & (Flag.ExportOnly | Flag.Setter)) &&
    !declaration.type &&
    id > (namesakes[place - 1]?.id ?? 0);
  if (!isOnlyRebound.has(namesakes)) isOnlyRebound.set(namesakes, namesakes.every(isPlain));
  if (!isOnlyRebound.get(namesakes)) return namesakes;
  let end = 0;
  for (let high = namesakes.length; end < high;) {
    const middle = (end + high) >> 1;
    if (namesakes[middle].id < at) end = middle + 1;
    else high = middle;
  }
  end ||= namesakes.length;
  let start = end - 1;
  while (start > 0 && namesakes[start].has(Flag.Conditional)) start--;
  return namesakes.slice(start, end);
}

function choose(namesakes: readonly Entity[], meaning: Meaning, at: DeclId): readonly Entity[] {
  const { semantics } = namesakes[0].module;
  let chosen = preferring(namesakes, ({ kind }) => kind !== 'namespace');
  if (meaning !== 'type') chosen = preferring(chosen, isValue);
  if (meaning === 'value' && semantics.separateMethods) chosen = preferring(chosen, isVariable);
  chosen = preferring(chosen, (entity) => !entity.has(Flag.Setter));
  if (chosen.every(({ kind }) => kind === 'namespace')) return chosen;
  if (chosen.some(isFunction) && (semantics.namesakesOverload || chosen.some((entity) => entity.has(Flag.Signature))))
    return only(chosen, isFunction);
  if (semantics.separateTypes && chosen.every(({ isType }) => isType)) {
    return [
      preferring(
        preferring(chosen, ({ kind }) => kind === 'class'),
        (entity) => !entity.has(Flag.Conditional),
      )[0],
    ];
  }
  if (semantics.namesakesOverload && chosen.every(isImport)) return chosen;
  const owner = chosen[0].parent;
  if (!owner?.isType) return inForce(chosen, at);
  // A field may be assigned anywhere and in any order. A method or a declared type says more than the assignments.
  if (chosen.some(isFunction)) return inForce(chosen.filter(isFunction), at);
  const typed = chosen.find(({ declaration }) => declaration.type);
  return typed ? [typed] : chosen;
}

interface Viewpoint extends Pick<Reference, 'access' | 'receiver'> {
  at?: DeclId;
  bindings?: Bindings;
}

const ANYWHERE: Viewpoint = {};

const followImport = (cx: Context, entity: Entity, meaning: Meaning): Denotation =>
  cx.memo(entity, IMPORT_SLOTS[meaning], () => denote(cx, entity.module, entity.declaration.value ?? 0, meaning));

/** What the declarations of one name in one scope amount to, with imports followed. */
export function referTo(cx: Context, namesakes: readonly Entity[], meaning: Meaning, from = ANYWHERE): Denotation {
  if (namesakes.length !== 1) return referToSeveral(cx, namesakes, meaning, from);
  const entity = namesakes[0];
  if (isImport(entity)) return followImport(cx, entity, meaning);
  return {
    kind: 'reference',
    members: [{ entity, bindings: from.bindings }],
    access: from.access,
    receiver: from.receiver,
  };
}

/** A function does not hide a module of its name, where both are members of their file. */
function modulesAmong(cx: Context, namesakes: readonly Entity[]): Denotation[] {
  const { importsAreMembers, namesakesOverload } = namesakes[0].module.semantics;
  const imports = importsAreMembers && namesakesOverload ? only(namesakes, isImport) : NONE;
  return imports.map((entity) => followImport(cx, entity, 'value')).filter((one) => one?.kind === 'module');
}

function referToSeveral(cx: Context, namesakes: readonly Entity[], meaning: Meaning, from: Viewpoint): Denotation {
  const { at = Infinity, bindings, access, receiver } = from;
  const chosen = choose(namesakes, meaning, at);
  const imports = only(chosen, isImport);
  const options =
    imports.length > 0 ? imports.map((entity) => followImport(cx, entity, meaning)) : modulesAmong(cx, namesakes);
  const members = only(chosen, (entity) => !isImport(entity)).map((entity) => ({ entity, bindings }));
  if (members.length === 0) return choiceOf(options);
  const typed = namesakes.find((entity) => isVariable(entity) && entity.declaration.type);
  const namespaces = only(namesakes, ({ kind }) => kind === 'namespace');
  const declared = typed && { entity: typed, bindings };
  const rivalClass = isFunction(members[0].entity) ? namesakes.find(({ kind }) => kind === 'class') : undefined;
  const reference: Reference = { kind: 'reference', members, namespaces, rivalClass, declared, access, receiver };
  return options.length > 0 ? choiceOf([...options, reference]) : reference;
}
