import type { ResolvedFile } from '@crg/core';
import { Context } from './context.js';
import { Collector } from './edges/collector.js';
import { InheritanceResolver } from './edges/inheritance.js';
import { UseResolver } from './edges/uses.js';
import type { Module } from './module.js';
import type { Resolver, World } from './world.js';

const TYPE_KINDS = new Set(['class', 'interface', 'object', 'extension']);

function resolveModule(cx: Context, module: Module): ResolvedFile {
  const out = new Collector(module);
  const uses = new UseResolver(cx, module, out);
  const inheritance = new InheritanceResolver(cx, out);
  let isTest = false;
  const lookups = cx.recorder.record(() => {
    isTest = module.language.isTestFile?.(module.path, cx.project) ?? false;
    module.facts.declarations.forEach(
      ({ kind }, id) => TYPE_KINDS.has(kind) && cx.recorder.attempt(() => inheritance.resolve(module.entity(id))),
    );
    for (const site of module.facts.sites) cx.recorder.attempt(() => uses.resolve(site));
  });
  const { edges, constructors, possibleCalls, outsideCalls } = out;
  return { isTest, edges, constructors, possibleCalls, outsideCalls, lookups };
}

export function createResolver(world: World): Resolver {
  let cx = new Context(world);
  return {
    get project() {
      return cx.project;
    },
    resolveFile(path) {
      const resolved = cx.withModule(path, (module) => resolveModule(cx, module));
      if (!resolved) throw new Error(`${path} has no facts to resolve.`);
      return resolved;
    },
    forget() {
      cx = new Context(world);
    },
  };
}
