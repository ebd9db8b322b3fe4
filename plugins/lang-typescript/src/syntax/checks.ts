import { declarationIn, KIND, nameIn, partsIn, type ExprId } from '@crg/core';
import ts from 'typescript';
import type { Place, Walker } from './walker.js';

/** Whether a value may be a function or a call's result: at once, awaited, as one branch, or through a variable. */
function mayMisfit(w: Walker, id: ExprId, place: Place, mayBeHeld = true): boolean {
  const value = w.facts.expressions[id];
  if (value[KIND] === 'union' || value[KIND] === 'first')
    return partsIn(value).some((part) => mayMisfit(w, part, place, mayBeHeld));
  const variable = mayBeHeld && value[KIND] === 'name' ? w.find(nameIn(value), place) : undefined;
  if (variable) return mayMisfit(w, w.declaration(variable).value ?? 0, place, false);
  return (
    value[KIND] === 'call' || (value[KIND] === 'declared' && w.declaration(declarationIn(value)).kind === 'function')
  );
}

/** Notes the type that such a value must have, on the line where `node` starts. */
export function noteFit(w: Walker, value: ExprId, type: ExprId | undefined, place: Place, node: ts.Node): void {
  if (type && !w.isJavaScript && !w.isQuiet && mayMisfit(w, value, place))
    w.facts.site('fit', w.facts.expression(['tuple', [value, type]]), place.symbol, w.start(node));
}

/** What an element gives without an attribute, or keeps for the framework. */
const IMPLIED_PROPS = ['children', 'key', 'ref'];

/** Notes the props that an element sets, and that they must be all which its component requires. */
export function noteProps(
  w: Walker,
  node: ts.JsxOpeningLikeElement,
  component: ExprId,
  props: ExprId,
  place: Place,
): void {
  const { facts } = w;
  const attributes = node.attributes.properties;
  const names = attributes.flatMap(({ name }) => (name && ts.isIdentifier(name) ? [name] : []));
  for (const name of names)
    if (!IMPLIED_PROPS.includes(name.text) && !name.text.includes('-'))
      w.site('fill', facts.member(props, name.text), place, name);
  if (names.length < attributes.length || w.isQuiet) return;
  const keys = [...IMPLIED_PROPS, ...names.map(({ text }) => text)].map((key) => [key, 0] as const);
  // With default props, none is known to be required.
  const type = facts.first([facts.member(component, 'defaultProps'), props]);
  facts.site('fit', facts.expression(['new', type, keys]), place.symbol, w.start(node));
}

/** Notes the members that a literal type names, or a union of them. */
export function noteKeyTypes(w: Walker, owner: ExprId, keys: ts.TypeNode, place: Place): void {
  for (const key of ts.isUnionTypeNode(keys) ? keys.types : [keys])
    if (owner && ts.isLiteralTypeNode(key) && ts.isStringLiteral(key.literal))
      w.site(
        'read',
        w.facts.first([w.facts.member(owner, key.literal.text), w.facts.member(owner, '[index]')]),
        place,
        key,
      );
}
