import type { Value, Wires } from '@crg/core';
import { methodsOf, WEB } from './names.js';

/** How deep objects are followed into the objects that they hold. */
const MAX_DEPTH = 4;
const GETTER = /^(get|is)\p{Lu}/u;
const SETTER = /^set\p{Lu}/u;

export const returnsBody = (handler: Value): boolean =>
  [handler, handler.owner].some((one) => one.decorator(`${WEB}.{ResponseBody,RestController}`).exists);

/** The accessors that are called to write or read these types, and the types inside them. */
function accessorsOf(
  types: readonly Value[],
  accessor: RegExp,
  seen = new Set<string | undefined>(),
  depth = 0,
): Value[] {
  if (depth > MAX_DEPTH) return [];
  const arity = accessor === SETTER ? 1 : 0;
  return types.flatMap((type) => {
    const isNew = type.kind === 'class' && seen.size < seen.add(type.id).size;
    const own = (isNew ? methodsOf(type) : []).filter(
      ({ name, parameters, modifiers }) =>
        accessor.test(name) && parameters.length === arity && !modifiers.includes('static'),
    );
    const inner = [...type.typeArgs, ...own.map((method) => method.parameters[0] ?? method)].map((one) => one.type);
    return [...own, ...accessorsOf(inner, accessor, seen, depth + 1)];
  });
}

/** Spring fills a handler's parameters through their setters, and writes its result through its getters. */
export function useAccessors(handler: Value, w: Wires): void {
  const taken = handler.parameters.map(({ type }) => type);
  const given = returnsBody(handler) ? [handler.type] : [];
  w.edge('REFERENCES', [...accessorsOf(taken, SETTER), ...accessorsOf(given, GETTER)], handler);
}
