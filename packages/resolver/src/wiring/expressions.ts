import {
  argumentsIn,
  calleeIn,
  callTypeArgumentsIn,
  declarationIn,
  keywordIn,
  KIND,
  memberNameIn,
  nameIn,
  objectIn,
  operandIn,
  ownMemberIn,
  partsIn,
  positionIn,
  scopeIn,
  specifierIn,
  typeArgumentsIn,
  typeIn,
  valueIn,
  type ExpressionOf,
  type ExprId,
  type Term,
  type WrittenCall,
} from '@crg/core';
import { denote } from '../evaluate/expressions.js';
import { rootOf } from '../evaluate/roots.js';
import type { Meaning } from '../evaluate/values.js';
import { NONE, type Entity, type Module } from '../module.js';
import type { Frame, Interpreter } from './interpreter.js';
import { suffixed } from './members.js';
import { eitherOf, listThing, typedAs } from './shapes.js';
import { Thing } from './thing.js';

export function thingOfExpression(run: Interpreter, module: Module, id: ExprId, frame: Frame, meaning: Meaning): Thing {
  const expression = module.facts.expressions[id];
  const part = (inner: ExprId | undefined): Thing => run.expression(module, inner ?? 0, frame, meaning);
  const resolved = (): Thing | undefined => run.denoted(denote(run.cx, module, id, meaning), module, frame);
  const wrappers = module.semantics.wrappers ?? NONE;
  switch (expression[KIND]) {
    case 'name':
      return resolved() ?? outsideName(run, module, id, expression, frame);
    case 'member': {
      const name = memberNameIn(expression);
      const object = run.expression(module, objectIn(expression), frame, meaning === 'type' ? meaning : 'value');
      if (wrappers.includes(name) && object.kind !== 'module' && object.kind !== 'map') return object;
      const member = run.member(object, name, meaning);
      return member.exists && (member.facets.entity || member.kind !== 'unknown')
        ? member
        : (resolved() ?? run.unknown);
    }
    case 'extended':
      return resolved() ?? part(ownMemberIn(expression));
    case 'module':
      return resolved() ?? run.outside([specifierIn(expression)], undefined, specifierIn(expression));
    case 'injected':
      return resolved() ?? run.outside([`injected:${nameIn(expression)}`]);
    case 'call':
    case 'new': {
      const callee = module.facts.expressions[calleeIn(expression)];
      if (callee[KIND] === 'member' && wrappers.includes(memberNameIn(callee))) return part(objectIn(callee));
      return run.makeCall(module, typedCall(id, expression, { scope: 0, source: 0, line: 0 }), frame);
    }
    case 'instance': {
      const [type, args = NONE] = [module.facts.expressions[typeIn(expression)], typeArgumentsIn(expression)];
      if (type[KIND] === 'name' && wrappers.includes(nameIn(type))) return part(args[0]);
      const typeArgs = (): Thing[] => args.map((one) => run.expression(module, one, frame));
      return run.instanceOf(run.whole(run.expression(module, typeIn(expression), frame, 'type')), { typeArgs });
    }
    case 'builtin':
      return wrappers.includes(nameIn(expression)) ? part(typeArgumentsIn(expression)?.[0]) : run.unknown;
    case 'classOf':
      return part(operandIn(expression)).type;
    case 'declared':
      return run.definitions.of(run.cx.touch(module.entity(declarationIn(expression))), frame);
    case 'tuple':
      return listThing(run, () => partsIn(expression).map(part));
    case 'item': {
      const list = part(operandIn(expression));
      return (list.kind === 'list' && list.items.at(positionIn(expression))) || run.unknown;
    }
    case 'union':
    case 'intersection':
      return new Thing(run, () => eitherOf(run, partsIn(expression).map(part)));
    case 'first': {
      // Any name may be from outside, so such an option does not end the search.
      const options: Thing[] = [];
      for (const option of partsIn(expression)) {
        const thing = part(option);
        if (thing.kind !== 'unknown' && thing.kind !== 'outside') return thing;
        options.push(thing);
      }
      return options.reduce((value, other) => (other.kind === 'unknown' ? value : typedAs(run, value, other)));
    }
    default:
      return resolved() ?? run.unknown;
  }
}

/** A call that was not transcribed, by what its expression keeps. */
export function typedCall(
  id: ExprId,
  call: ExpressionOf<'call' | 'new'>,
  place: Pick<WrittenCall, 'scope' | 'source' | 'line'>,
): WrittenCall {
  const [args, keywords]: [Term[], [string, Term][]] = [[], []];
  for (const argument of argumentsIn(call)) {
    const [keyword, value] = [keywordIn(argument), valueIn(argument)];
    if (keyword === undefined || keyword === '*') args.push(keyword ? { spread: value } : value);
    else keywords.push([keyword, value]);
  }
  const typeArgs = callTypeArgumentsIn(call);
  return { callee: calleeIn(call), args, keywords, typeArgs, expression: id, ...place, lastLine: place.line };
}

/** A name that leads to nothing in the repository: imported from outside, inherited from there, or global. */
function outsideName(run: Interpreter, module: Module, id: ExprId, written: ExpressionOf<'name'>, frame: Frame): Thing {
  const [name, start] = [nameIn(written), scopeIn(written)];
  const origins = [name];
  for (let scope: Entity | undefined = run.cx.touch(module.entity(start)); scope; scope = run.cx.parentOf(scope)) {
    const imported = run.cx.named(scope, name).findLast(({ kind }) => kind === 'import');
    if (imported) return run.definitions.of(imported, frame);
    const { wildcards = NONE } = scope.declaration;
    // A wildcard may itself start with a name, which none of them can supply.
    if (!wildcards.some((wildcard) => rootOf(module.facts.expressions, wildcard) === id))
      for (const wildcard of wildcards) origins.push(...wildcardOrigins(run, module, wildcard, name));
    if (scope.isType && module.semantics.implicitThis)
      origins.push(...suffixed(run.definitions.originsOf(scope), `.${name}`));
  }
  return run.outside(origins, {
    step: { method: name, receiver: run.absent },
    lines: { module, line: 0, lastLine: 0 },
  });
}

function wildcardOrigins(run: Interpreter, module: Module, wildcard: ExprId, name: string): readonly string[] {
  const { shape } = run.member(run.expression(module, wildcard, run.top), name);
  return shape.kind === 'outside' ? shape.origins : NONE;
}
