import type { DeclId } from '@crg/core';
import type { Module } from '../module.js';
import { Frame, type Interpreter } from './interpreter.js';
import { writtenOf } from './written.js';

/** A longer list is data, and no table of routes or handlers. */
const MAX_TURNS = 100;

/** A frame for each turn of the loops around a scope, where their lists are known. */
export function turnsIn(run: Interpreter, module: Module, scope: DeclId, outer: Frame): Frame[] {
  const { loops } = writtenOf(module.facts);
  if (loops.size === 0 || scope === 0) return [outer];
  const frames = turnsIn(run, module, module.facts.declarations[scope].parent, outer);
  if (!loops.has(scope)) return frames;
  const [item, written] = loops.get(scope)!;
  const turns = frames.flatMap((frame) => {
    if (frame.bound.has(module.entity(item))) return [frame];
    const list = run.whole(run.term(module, written, frame));
    if (list.kind !== 'list' || list.items.length > MAX_TURNS) return [frame];
    return list.items.map((value) => new Frame(new Map(frame.bound).set(module.entity(item), value), frame.depth));
  });
  return turns.length > 0 && turns.length <= MAX_TURNS ? turns : frames;
}
