import { flatMap, KIND, typeArgumentsIn } from '@crg/core';
import type { Context } from '../context.js';
import { hierarchyOf, lineageOf, partsOf, supertypesAt } from '../evaluate/hierarchy.js';
import { takesPart } from '../evaluate/methods.js';
import { NONE, type Entity } from '../module.js';
import type { Collector } from './collector.js';

const isProtocol = ({ symbol }: Entity): boolean => !!symbol?.traits?.includes('protocol');

const methodsIn = (cx: Context, part: Entity): Entity[] =>
  flatMap([...cx.memberNames(part)], (name) => cx.named(part, name).filter((one) => takesPart(one) && one.symbol));

const implementsOutside = (cx: Context, { module, declaration }: Entity): boolean =>
  supertypesAt(cx, module, declaration.interfaces).some((one) => !one || one.type.module.isLibrary);

/** The types that an extension hands to its interfaces: `Row` in `impl From<Row> for String`. */
const argumentsOf = (cx: Context, { module, declaration }: Entity): Entity[] =>
  flatMap(declaration.interfaces ?? NONE, (id) => {
    const written = module.facts.expressions[id];
    const types = supertypesAt(cx, module, written[KIND] === 'instance' ? typeArgumentsIn(written) : NONE);
    return flatMap(types, (one) => (one ? [one.type] : NONE));
  });

/** An extension that implements an interface from outside has its methods for outside code to call. */
export function noteCalledFromOutside(cx: Context, part: Entity, type: Entity | undefined, out: Collector): void {
  if (!implementsOutside(cx, part)) return;
  const isHere = (one: Entity | undefined): boolean => one?.module === part.module && one.symbol !== undefined;
  const holder = isHere(type) ? type : argumentsOf(cx, part).find(isHere);
  // A type's own protocol methods come with each instance.
  for (const method of methodsIn(cx, part))
    if (!isProtocol(method) || (holder && holder !== type))
      out.possibleCall(holder?.declaration.symbol ?? 0, method.qualifiedName!);
}

/** What the repository adds to a type's bases from the library. No edge leads there. */
function reopenedBasesOf(cx: Context, type: Entity): Entity[] {
  const bases = type.module.semantics.reopensTypes ? hierarchyOf(cx, type).direct : NONE;
  const lineage = flatMap(bases, (base) => (base.type.module.isLibrary ? lineageOf(cx, base.type) : NONE));
  return flatMap(lineage, (base) => partsOf(cx, base).filter(({ symbol }) => symbol));
}

/**
 * Notes what comes with an instance, though it lies apart from its class: a part that has a node, or the methods in
 * another file that the language or outside code calls. What tests add serves only them.
 */
export function joinParts(cx: Context, type: Entity, out: Collector): void {
  if (!type.symbol) return;
  for (const part of [...partsOf(cx, type), ...reopenedBasesOf(cx, type)]) {
    if (part.symbol === type.symbol || (!part.symbol && part.module === type.module)) continue;
    if (cx.bearings.isTest(part.module) && !cx.bearings.isTest(type.module)) continue;
    const joined = part.symbol
      ? [part]
      : methodsIn(cx, part).filter((one) => isProtocol(one) || implementsOutside(cx, part));
    for (const { qualifiedName } of joined) out.possibleCall(type.declaration.symbol!, qualifiedName!);
  }
}
