import type { Context } from '../context.js';
import { signatureOf } from './calls.js';
import { apparentType, argumentType, explicitParameters, resultOf, valueOf } from './declarations.js';
import { asSupertype, ownMemberNames } from './hierarchy.js';
import { memberOf } from './members.js';
import { bind, boundTo, mayBeGeneric, optionsOf, substitute, type Bindings, type Maybe } from './values.js';

const MAX_DEPTH = 5;
const MAX_SHAPE = 6;

/** Adds what an argument tells about the unbound type parameters in the type that is expected of it. */
export function infer(cx: Context, expected: Maybe, actual: Maybe, known: Bindings, depth = 0): Bindings {
  if (!expected || !actual || depth > MAX_DEPTH || !mayBeGeneric(expected)) return known;
  if (expected.kind === 'generic')
    return boundTo(known, expected.parameter) ? known : bind(expected.parameter, actual, known);
  let bindings = known;
  const inner = (expectedPart: Maybe, actualPart: Maybe): unknown =>
    (bindings = infer(cx, expectedPart, actualPart, bindings, depth + 1));
  if (expected.kind === 'union' || expected.kind === 'intersection') {
    // In `T | Promise<T>`, a promise speaks of its element.
    for (const option of expected.options) if (option.kind !== 'generic') inner(option, actual);
    for (const option of expected.options) if (option.kind === 'generic') inner(option, actual);
  } else if (actual.kind === 'union') for (const option of optionsOf(actual)) inner(expected, option);
  else if (expected.kind === 'class') inner(expected.instance, actual.kind === 'class' ? actual.instance : undefined);
  else if (expected.kind === 'tuple')
    expected.items.forEach((item, i) => inner(item, actual.kind === 'tuple' ? actual.items[i] : undefined));
  else if (actual.kind === 'class') {
    const wanted = signatureOf(cx, expected, true);
    if (wanted) inner(substitute(resultOf(cx, wanted.entity), wanted.bindings), actual.instance);
  } else if (expected.kind === 'function' || actual.kind === 'function') {
    const [wanted, given] = [signatureOf(cx, expected), signatureOf(cx, actual)];
    if (!wanted || !given) return known;
    const result = substitute(resultOf(cx, wanted.entity), wanted.bindings);
    if (mayBeGeneric(result)) inner(result, substitute(resultOf(cx, given.entity), given.bindings));
    const parameters = explicitParameters(given.entity);
    explicitParameters(wanted.entity).forEach((parameter, i) => {
      if (parameters[i]?.declaration.type)
        inner(argumentType(cx, parameter, wanted.bindings), argumentType(cx, parameters[i], given.bindings));
    });
  } else if (expected.kind === 'instance') {
    const type = apparentType(cx, actual);
    const seen = type?.kind === 'instance' ? asSupertype(cx, type, expected.type) : undefined;
    // What is expected of a result may be a supertype of it.
    const own = seen || type?.kind !== 'instance' ? undefined : asSupertype(cx, expected, type.type);
    if (own) inner(own, type);
    const names =
      !seen && !own && type && depth < 2 && expected.type.kind !== 'class'
        ? [...ownMemberNames(cx, expected.type)]
        : [];
    // A shape is matched member by member: `{ value: T }`, `Record<string, T>`.
    for (const name of names.length <= MAX_SHAPE ? names : []) {
      const member = (owner: Maybe): Maybe => valueOf(cx, memberOf(cx, owner, name, 'value', expected.type.module));
      if (mayBeGeneric(member(expected))) inner(member(expected), member(type));
    }
    for (let entry = expected.bindings; entry && seen; entry = entry.next)
      inner(entry.value, boundTo(seen.bindings, entry.key));
  }
  return bindings;
}
