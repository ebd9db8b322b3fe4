import { KIND, partsIn, siteRole, typeIn, type ExprId, type Site } from '@crg/core';
import type { Context } from '../context.js';
import { entitiesIn } from '../edges/uses.js';
import { denote, evaluate } from '../evaluate/expressions.js';
import { memberOfType } from '../evaluate/members.js';
import { isFound, optionsOf, type Value } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import { hasOptionalTypes } from './annotations.js';
import { typeNamedBy } from './handovers.js';
import { memberAt } from './results.js';
import { lacksMember } from './shapes.js';
import { spellType } from './sorts.js';
import { isUnchecked, type Verdict } from './verdicts.js';

/** A name that is defined in several ways, such as an import and its stand-in, is a union to crg alone. */
function isWrittenUnion(cx: Context, { module, declaration }: Entity): boolean {
  const written = module.facts.expressions[declaration.type ?? 0];
  const [named, other] = written[KIND] === 'instance' ? entitiesIn(denote(cx, module, typeIn(written), 'type')) : [];
  const isPlain = (id: ExprId): boolean => optionsOf(evaluate(cx, module, id)).length < 2;
  return written[KIND] === 'union'
    ? partsIn(written).every(isPlain) || !hasOptionalTypes(module)
    : named?.kind === 'alias' && !other;
}

/** A member that is taken from a variable which is declared as one of several types. Each of them must have it. */
export function judgeUnionMember(cx: Context, module: Module, site: Site): Verdict {
  const isOptional = hasOptionalTypes(module);
  if (!isOptional && (!module.semantics.structuralTypes || isUnchecked(module))) return {};
  const member = siteRole(site) === 'need' || siteRole(site) === 'fill' ? undefined : memberAt(module, site);
  if (!member || module.facts.expressions[member.object][KIND] !== 'name') return {};
  const options = optionsOf(evaluate(cx, module, member.object));
  if (options.length < 2) return {};
  const [variable, other] = entitiesIn(denote(cx, module, member.object, 'value'));
  if (other || !variable || variable.symbol || !isWrittenUnion(cx, variable)) return {};
  const has = (option: Value): boolean =>
    option.kind === 'instance' && isFound(memberOfType(cx, option, member.name, 'value', 'instance'));
  const lacks = (option: Value): boolean =>
    option.kind === 'instance' &&
    !option.vague &&
    !has(option) &&
    !(member.name in Object.prototype) &&
    lacksMember(cx, option, member.name);
  if (options.every(has)) return { target: options.map(typeNamedBy).find(Boolean) };
  const lacking = options.every(lacks) ? undefined : options.find(lacks);
  const target = typeNamedBy(lacking);
  const detail = `${variable.name}.${member.name}, though it may be ${spellType(lacking)}, which has none`;
  const unlessNarrowed = { subject: variable.name, member: member.name, isUnion: true };
  return target ? { target, fault: { cause: 'interface', detail, unlessNarrowed, needsChecker: isOptional } } : {};
}
