import { flatMap, anyMethodOf, argumentsIn, valueIn } from '@crg/core';
import type { Context } from '../context.js';
import type { Call } from '../evaluate/calls.js';
import { evaluate } from '../evaluate/expressions.js';
import { lineageOf, partsOf, supertypesAt } from '../evaluate/hierarchy.js';
import { optionsOf, type Instance } from '../evaluate/values.js';
import { NONE, type Entity, type Module } from '../module.js';

/** The possible call that stands for outside code calling an instance of this type. */
export const callbackInto = ({ module, qualifiedName }: Entity): string[] =>
  qualifiedName && !module.isLibrary ? [anyMethodOf(qualifiedName)] : [];

/** Outside code may call the methods of the objects that it is handed. */
export const callbacksOf = (cx: Context, module: Module, call: Call): string[] =>
  flatMap(argumentsIn(call), (argument) =>
    flatMap(optionsOf(evaluate(cx, module, valueIn(argument))), (option) =>
      option.kind === 'instance' && option.type.kind === 'class' ? callbackInto(option.type) : NONE,
    ),
  );

/** A type's extensions may implement interfaces, which concern only their own methods. */
const supertypesOf = (cx: Context, type: Entity): (Instance | undefined)[] =>
  flatMap(partsOf(cx, type), (part) => {
    const { bases = NONE, interfaces = NONE } = part.declaration;
    return supertypesAt(cx, part.module, part === type ? [...bases, ...interfaces] : bases);
  });

/** Whether it, or a supertype, extends something that is not the repository's, nor what all types extend. */
export const hasOutsideBase = (cx: Context, type: Entity): boolean =>
  lineageOf(cx, type).some(
    (one) =>
      !one.module.isLibrary &&
      supertypesOf(cx, one).some(
        (base) => !base || (base.type.module.isLibrary && base.type.name !== one.module.semantics.rootType),
      ),
  );
