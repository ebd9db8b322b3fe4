import { instanceOfType } from '../evaluate/values.js';
import { Flag } from '@crg/core';
import { memberOf } from '../evaluate/members.js';
import type { Denotation, Meaning } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import type { Interpreter } from './interpreter.js';
import { Thing } from './thing.js';

const MAX_ORIGIN_LENGTH = 300;
/** The origin of a member of a text starts with this. */
const TEXT = 'text';

export const suffixed = (origins: readonly string[], suffix: string): string[] =>
  origins.filter(({ length }) => length < MAX_ORIGIN_LENGTH).map((origin) => origin + suffix);

const dottedNameOf = ({ name, parent }: Entity): string => (parent?.name ? `${dottedNameOf(parent)}.${name}` : name);

/** A type that the repository only adds to has its other members from outside, as `module Rails` has. */
const isReopened = (type: Entity): boolean => type.has(Flag.ExportOnly) && type.has(Flag.Conditional);

/** Absent where the object is known and lacks it. */
export function memberOfThing(run: Interpreter, object: Thing, name: string, meaning: Meaning): Thing {
  const { shape } = object;
  const step = { method: name, receiver: object };
  switch (shape.kind) {
    case 'map':
      return object.entries.findLast(([key]) => key === name)?.[1] ?? run.absent;
    case 'text':
      return run.outside([`${TEXT}.${name}`], { step });
    case 'outside':
      return run.outside(suffixed(shape.origins, `.${name}`), { step }, shape.specifier);
    case 'module':
      return moduleMember(run, shape.denotation, shape.from, shape.root, name, meaning);
    case 'class':
    case 'instance': {
      const { entity } = shape;
      const instance = instanceOfType(entity);
      const owner = shape.kind === 'class' ? ({ kind: 'class', instance } as const) : instance;
      const own = run.denoted(memberOf(run.cx, owner, name, meaning, entity.module), entity.module, run.top);
      // A field that is given nothing known may be what the framework put there.
      if (own && (own.facets.entity?.kind !== 'variable' || own.kind !== 'unknown' || !object.origins.length))
        return own;
      const origins = object.origins.map((origin) => (shape.kind === 'class' ? origin.replace(/\(\)$/, '') : origin));
      if (shape.kind === 'class' && isReopened(entity)) origins.push(dottedNameOf(entity));
      return origins.length > 0 ? run.outside(suffixed(origins, `.${name}`), { step }) : run.absent;
    }
    case 'function': {
      // A decorator from outside may have made it an object with members, such as a task.
      const made = run.definitions.of(shape.entity, run.top).decorators.flatMap(({ origins }) => origins);
      const origins = made.map((origin) => `${origin.replace(/\(\)$/, '')}()`);
      return origins.length > 0 ? run.outside(suffixed(origins, `.${name}`), { step }) : run.unknown;
    }
    default:
      return run.unknown;
  }
}

function moduleMember(
  run: Interpreter,
  denotation: Denotation,
  from: Module,
  root: Entity | undefined,
  name: string,
  meaning: Meaning,
): Thing {
  const found = memberOf(run.cx, denotation, name, meaning, from);
  // What a module exports as a whole may be written out, where the resolver keeps only its type.
  const whole =
    root?.declaration.value && run.cx.named(root, name).length === 0
      ? run.whole(run.definitions.of(root, run.top))
      : undefined;
  if (whole?.kind === 'map' || whole?.kind === 'outside') return name === 'default' ? whole : run.member(whole, name);
  const own = run.denoted(found, from, run.top);
  if (own) return own;
  const imported = root && run.cx.named(root, name).findLast(({ kind }) => kind === 'import');
  if (imported) return run.definitions.of(imported, run.top);
  if (denotation?.kind !== 'module' || !('package' in denotation.target)) return run.absent;
  const origin = denotation.target.package ? `${denotation.target.package}.${name}` : name;
  return run.outside([origin], { step: { method: name, receiver: run.absent } });
}
