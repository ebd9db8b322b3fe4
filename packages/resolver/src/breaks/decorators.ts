import {
  Flag,
  KIND,
  siteExpression,
  siteRole,
  siteSource,
  type ExprId,
  type Site,
  type Term,
  type Transcript,
} from '@crg/core';
import type { Context } from '../context.js';
import { entitiesIn } from '../edges/uses.js';
import { matchArguments } from '../evaluate/arguments.js';
import { explicitParameters } from '../evaluate/declarations.js';
import { denote, evaluate } from '../evaluate/expressions.js';
import { parametersFor } from '../evaluate/overloads.js';
import type { Entity, Module } from '../module.js';
import { writtenOf } from '../wiring/written.js';
import { isWrapped, type Verdict } from './verdicts.js';

const decoratorsOf = ({ module, id }: Entity): readonly Term[] => writtenOf(module.facts).decorators.get(id) ?? [];

/** The repository's one function that an expression names. */
export function functionAt(cx: Context, module: Module, id: ExprId): Entity | undefined {
  const kind = module.facts.expressions[id][KIND];
  if (kind !== 'name' && kind !== 'member') return undefined;
  const [named, other] = entitiesIn(denote(cx, module, id, 'value')).filter((one) => !one.has(Flag.Setter));
  return named?.kind === 'function' && named.symbol && !other ? named : undefined;
}

/** The outermost decorator of the function that an expression names, where its result takes the function's place. */
export function decoratorAt(cx: Context, module: Module, id: ExprId): Entity | undefined {
  const named = module.semantics.duckTyped ? functionAt(cx, module, id) : undefined;
  if (!named || !isWrapped(named)) return undefined;
  const [term] = decoratorsOf(named);
  return typeof term === 'number' ? functionAt(cx, named.module, term) : undefined;
}

/** A decorator without brackets, which is called with just what it decorates. */
export function judgeDecorator(cx: Context, module: Module, site: Site): Verdict {
  const id = siteExpression(site);
  if (!module.semantics.duckTyped || siteRole(site) !== 'use') return {};
  const target = functionAt(cx, module, id);
  if (!target || target.has(Flag.AnyArguments | Flag.Getter)) return {};
  const { transcript, declarations } = module.facts;
  const decorates = ([decorated, term]: Transcript['decorators'][number]): boolean =>
    term === id && declarations[decorated].symbol === siteSource(site);
  const value = transcript?.decorators.some(decorates) ? evaluate(cx, module, id) : undefined;
  if (value?.kind !== 'function') return {};
  const { misfit } = matchArguments(parametersFor(target, value.access), [0]);
  return { target, fault: misfit ? { cause: 'arguments', detail: misfit } : undefined };
}

/** Whether all of a function's decorators are declared to give the type that they get. */
export function keepsSignature(cx: Context, code: Entity): boolean {
  if (!isWrapped(code)) return true;
  const { module } = code;
  const isIdentity = (term: Term): boolean => {
    const decorator = typeof term === 'number' ? functionAt(cx, module, term) : undefined;
    const [parameter] = decorator ? explicitParameters(decorator) : [];
    const [taken, given] = [parameter, decorator].map((one) => one && evaluate(cx, one.module, one.declaration.type));
    return taken?.kind === 'generic' && given?.kind === 'generic' && taken.parameter === given.parameter;
  };
  const terms = decoratorsOf(code);
  return terms.length > 0 && terms.every(isIdentity);
}
