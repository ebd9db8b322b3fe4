import { appendTo, type DeclId, type FileFacts, type WrittenCall } from '@crg/core';
import { partsOf } from '../evaluate/hierarchy.js';
import { NONE } from '../module.js';
import type { Interpreter } from './interpreter.js';
import { turnsIn } from './loops.js';
import type { Thing } from './thing.js';
import { noteContent, writtenOf } from './written.js';

/** How the calls of one file stand to each other. Few rules ask, so it is no part of `Written`. */
class Neighbours {
  /** By the body that they stand in. A lambda that no transcribed call takes is part of the body around it. */
  readonly within = new Map<DeclId, WrittenCall[]>();
  readonly chained = new Map<WrittenCall, WrittenCall>();

  constructor(facts: FileFacts) {
    const { calls, takers } = writtenOf(facts);
    const { declarations } = facts;
    for (const call of calls) {
      let { scope } = call;
      while (scope && !declarations[scope].name && declarations[scope].kind !== 'class' && !takers.has(scope))
        scope = declarations[scope].parent;
      appendTo(this.within, scope, call);
      const object = typeof call.callee === 'object' && 'member' in call.callee ? call.callee.of : 0;
      if (typeof object === 'object' && 'call' in object) this.chained.set(calls[object.call], call);
    }
  }
}

const known = new WeakMap<FileFacts, Neighbours>();

const neighboursOf = (facts: FileFacts): Neighbours =>
  known.get(facts) ?? known.set(facts, new Neighbours(facts)).get(facts)!;

export function chainedTo(run: Interpreter, { facets: { call, lines, frame = run.top } }: Thing): Thing {
  const next = call && neighboursOf(lines!.module.facts).chained.get(call);
  return next ? run.call(lines!.module, next, frame) : run.absent;
}

export function callsWithin(run: Interpreter, { definition, chain }: Thing): Thing[] {
  if (!definition) return NONE;
  const { frame = run.top } = chain.at(-1)!.facets;
  return (definition.isType ? partsOf(run.cx, definition) : [definition]).flatMap(({ module, id }) => {
    noteContent(run.cx, module);
    return (neighboursOf(module.facts).within.get(id) ?? NONE).flatMap((call) =>
      turnsIn(run, module, call.scope, frame).map((turn) => run.call(module, call, turn)),
    );
  });
}
