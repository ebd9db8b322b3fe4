import { siteExpression, siteLine, siteRole, type DeclId, type Project, type ResolvedFile, type Site } from '@crg/core';
import { judgeLiteral } from './breaks/literals.js';
import { judgeInterfaceUse } from './breaks/types.js';
import { Context } from './context.js';
import { Collector } from './edges/collector.js';
import { InheritanceResolver } from './edges/inheritance.js';
import { UseResolver } from './edges/uses.js';
import { denote } from './evaluate/expressions.js';
import type { Module } from './module.js';
import { wireFile, wireSource, type IsFatal } from './wiring/wire-file.js';
import type { Resolver, World } from './world.js';

const TYPE_KINDS = new Set(['class', 'interface', 'object', 'extension']);

type Found = Omit<ResolvedFile, 'lookups'>;

const NOTHING: Found = {
  isTest: false,
  edges: [],
  constructors: [],
  possibleCalls: new Map(),
  outsideCalls: new Map(),
};

function resolveModule(cx: Context, module: Module, sites: readonly Site[]): Found {
  const out = new Collector(module);
  const uses = new UseResolver(cx, module, out);
  const inheritance = new InheritanceResolver(cx, out);
  // A config that changes is held against the files that consulted it, so each must ask all that others may.
  cx.recorder.attempt(() => cx.bearings.allOf(module));
  const isTest = cx.bearings.isTest(module);
  const { declarations } = module.facts;
  const resolveType = (id: DeclId): void => inheritance.resolve(module.entity(id));
  const resolveUse = (site: Site): boolean => {
    uses.resolve(site);
    // These make no edge. Their look-ups put the file among those that a change may break.
    if (siteRole(site) === 'fill' || siteRole(site) === 'read') denote(cx, module, siteExpression(site), 'value');
    if (module.semantics.implicitInterfaces) judgeInterfaceUse(cx, module, site);
    else if (siteRole(site) === 'fit') judgeLiteral(cx, module, site);
    return true;
  };
  let tooDeepAt: number | undefined;
  for (let id = 0; id < declarations.length; id++)
    if (TYPE_KINDS.has(declarations[id].kind)) cx.recorder.attempt(resolveType, id);
  for (let at = 0; at < sites.length; at++) {
    if (cx.recorder.attempt(resolveUse, sites[at])) continue;
    uses.giveUp(sites[at]);
    tooDeepAt ??= siteLine(sites[at]);
  }
  const { edges, constructors, possibleCalls, outsideCalls } = out;
  const testNames = cx.bearings.testNames(module);
  const found = { isTest, testNames, edges, constructors, possibleCalls, outsideCalls };
  if (tooDeepAt === undefined) return found;
  return {
    ...found,
    wires: { offers: [], needs: [], fault: `inference reached its depth limit at line ${tooDeepAt}` },
  };
}

export const projectOf = (world: World): Project => new Context(world).project;

/**
 * A framework's rule that throws costs only its file's wires, unless `isFatal` says that the error is not the rule's.
 */
export function createResolver(world: World, isFatal: IsFatal = () => false): Resolver {
  let cx = new Context(world);

  function resolveSource(module: Module): Found {
    const { sites } = module.facts;
    const found = resolveModule(cx, module, sites);
    if (!world.frameworks) return found;
    const { wires, entries } = wireSource(cx, [module, sites], found.isTest, world.frameworks, isFatal);
    return { ...found, entries, wires: found.wires ? { ...wires, fault: found.wires.fault } : wires };
  }

  return {
    get project() {
      return cx.project;
    },
    resolveFile(path, parsed) {
      let found = NOTHING;
      const lookups = cx.recorder.record(() => {
        found = cx.withModule(path, resolveSource) ?? NOTHING;
        if (parsed) found = { ...found, wires: wireFile(cx, parsed, world, isFatal, found.wires) };
      });
      if (found === NOTHING) throw new Error(`${path} has no facts to resolve.`);
      return { ...found, lookups };
    },
    forget() {
      cx = new Context(world);
    },
  };
}
