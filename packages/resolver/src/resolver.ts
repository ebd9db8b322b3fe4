import {
  isBundle,
  siteExpression,
  siteLine,
  siteRole,
  type DeclId,
  type Project,
  type ResolvedFile,
  type Site,
} from '@crg/core';
import { lookAtExpected } from './breaks/literals.js';
import { judgeInterfaceUse } from './breaks/implicit-interfaces.js';
import { Context } from './context.js';
import { Collector } from './edges/collector.js';
import { InheritanceResolver } from './edges/inheritance.js';
import { hangingOnUnknown } from './edges/long-chains.js';
import { UseResolver } from './edges/uses.js';
import { denote } from './evaluate/expressions.js';
import { TooMuchWork } from './lookups/recorder.js';
import type { Module } from './module.js';
import { wireFile, wireSource, type IsFatal, type ParsedFile } from './wiring/wire-file.js';
import type { Found, Resolver, World } from './world.js';

/** docs/limits.md states this. */
const MAX_STEPS = 50_000_000;

const TYPE_KINDS = new Set(['class', 'interface', 'object', 'extension']);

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
    else if (siteRole(site) === 'fit') lookAtExpected(cx, module, site);
    return true;
  };
  const hangsOnUnknown = hangingOnUnknown(cx, module);
  let tooDeepAt: number | undefined;
  for (let id = 0; id < declarations.length; id++)
    if (TYPE_KINDS.has(declarations[id].kind)) cx.recorder.attempt(resolveType, id);
  for (let at = 0; at < sites.length; at++) {
    if (cx.recorder.attempt(resolveUse, sites[at])) continue;
    uses.giveUp(sites[at]);
    if (!hangsOnUnknown(siteExpression(sites[at]))) tooDeepAt ??= siteLine(sites[at]);
  }
  const { edges, constructors, outsideCalls } = out;
  const possibleCalls = isBundle(module.path, module.facts) ? new Map() : out.possibleCalls;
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
export function createResolver(world: World, isFatal: IsFatal = () => false, maxSteps = MAX_STEPS): Resolver {
  let cx = new Context(world);

  function resolveSource(module: Module): Found {
    const { sites } = module.facts;
    const found = resolveModule(cx, module, sites);
    if (!world.frameworks) return found;
    cx.recorder.beginWiring();
    return wireSource(cx, [module, sites], found, world.frameworks, isFatal);
  }

  function resolveWithin(steps: number, path: string, parsed?: ParsedFile): ResolvedFile | undefined {
    let found = NOTHING;
    try {
      const lookups = cx.recorder.record(() => {
        found = cx.withModule(path, resolveSource) ?? NOTHING;
        if (parsed) found = { ...found, wires: wireFile(cx, parsed, world, isFatal, found.wires) };
      }, steps);
      if (found === NOTHING) throw new Error(`${path} has no facts to resolve.`);
      return { ...found, lookups };
    } catch (error) {
      if (!(error instanceof TooMuchWork)) throw error;
      cx = new Context(world);
      return undefined;
    }
  }

  return {
    get project() {
      return cx.project;
    },
    resolveFile(path, parsed) {
      // A costly file starts again with nothing memoised, so that its count does not depend on the files before it.
      const resolved = resolveWithin(maxSteps / 10, path, parsed) ?? resolveWithin(maxSteps, path, parsed);
      if (!resolved) throw new Error(`they take over ${maxSteps.toLocaleString('en')} steps`);
      return resolved;
    },
    forget() {
      cx = new Context(world);
    },
  };
}
