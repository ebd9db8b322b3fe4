import { Flag, KIND, specifierIn } from '@crg/core';
import { Slot, type Context } from '../context.js';
import type { Entity, Module } from '../module.js';

/** Paths, since a module may be released and loaded again. */
function computeIncluded(cx: Context, { module: start }: Entity): ReadonlySet<string> {
  const paths = new Set([start.path]);
  for (const path of paths) {
    const module = cx.module(path);
    const name = module?.semantics.includeName;
    for (const { declaration } of name ? cx.named(module.root, name) : []) {
      const written = module!.facts.expressions[declaration.value ?? 0];
      const target = written[KIND] === 'module' && cx.bearings.targetOf(module!, specifierIn(written));
      if (target && 'file' in target) paths.add(target.file);
    }
  }
  return paths;
}

export const isIncluded = (cx: Context, from: Module, { path }: Module): boolean =>
  !!from.semantics.includeName && !!cx.memo(from.root, Slot.Included, computeIncluded)?.has(path);

/** A prototype has the default arguments, which its definition may not repeat. */
export const givesDefaults = (entity: Entity): boolean =>
  entity.has(Flag.Signature) && entity.parameters.some((parameter) => parameter.has(Flag.Optional));

/**
 * The namesakes that a file has before it, where that settles which it means. A prototype alone does not: its
 * definition lies in a file that nothing includes.
 */
export function includedAmong(cx: Context, from: Module, namesakes: readonly Entity[]): readonly Entity[] | undefined {
  const [first] = namesakes;
  const isPlain = !first || (!first.has(Flag.Hidden) && namesakes.every(({ module }) => module === first.module));
  // The parts of one type are no rivals.
  if (!from.semantics.includeName || isPlain || namesakes.some((one) => one.has(Flag.ExportOnly))) return undefined;
  const included = namesakes.filter(({ module }) => isIncluded(cx, from, module));
  const defined = included.filter((entity) => entity.kind !== 'namespace' && !entity.has(Flag.Signature));
  const isSettled = ({ kind, parameters }: Entity): boolean =>
    defined.some((one) => one.kind === kind && one.parameters.length === parameters.length);
  return included.length > 0 && included.every(isSettled) ? [...defined, ...included.filter(givesDefaults)] : undefined;
}
