import type { DeclId, ResolvedFile, Site } from '@crg/core';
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
    const { declarations, sites } = module.facts;
    const resolveType = (id: DeclId): void => inheritance.resolve(module.entity(id));
    const resolveUse = (site: Site): void => uses.resolve(site);
    for (let id = 0; id < declarations.length; id++)
      if (TYPE_KINDS.has(declarations[id].kind)) cx.recorder.attempt(resolveType, id);
    for (let at = 0; at < sites.length; at++) cx.recorder.attempt(resolveUse, sites[at]);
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
