import { appendTo, isBundle, siteRole } from '@crg/core';
import { Context } from '../context.js';
import { lineageOf } from '../evaluate/hierarchy.js';
import type { Entity, Module } from '../module.js';
import type { BrokenUse, Surroundings, World } from '../world.js';
import { BaseEvidence } from './base-evidence.js';
import { brokenClasses, brokenOverrides } from './broken-classes.js';
import { SiteComparison } from './broken-sites.js';
import { Certainties, type Circumstances } from './certainties.js';
import { Checker } from './checkers.js';
import { judgedSites } from './judged-sites.js';
import { LostModules } from './lost-modules.js';
import { memberAt } from './results.js';
import { typesOf, namesSuppliedBy } from './subtypes.js';
import { isUnchecked } from './verdicts.js';

const NO_SURROUNDINGS: Surroundings = {
  textOf: () => undefined,
  mayBeBuilt: () => false,
  isPackage: () => false,
  hasNewPackages: false,
};

const suppliedIn = (cx: Context, path: string, sought: ReadonlyMap<string, readonly string[]>): string[] =>
  cx.withModule(path, (module) =>
    typesOf(module).flatMap((type) => cx.recorder.attempt(() => namesSuppliedBy(cx, type, sought)) ?? []),
  ) ?? [];

const timesIn = (text = '', name: string): number =>
  text.split(/[^\p{L}\p{N}_$]+/u).filter((word) => word === name).length;

function wasSymbol(base: World, qualifiedName: string): boolean {
  const [path, localName = ''] = qualifiedName.split(/::(.*)/s);
  return !base.sources.has(path) || base.factsOf(path)!.symbols.some((symbol) => symbol.localName === localName);
}

/**
 * Drops the uses of missing members that a subclass in one of `paths` supplies. Where nothing checks types, a receiver
 * may always be of that subclass. A field may be read after a narrowing. A test's subclass serves only tests.
 */
function withoutSupplied(
  breaks: BrokenUse[],
  base: World,
  { head, sought, rejected }: Circumstances,
  paths: readonly string[],
): BrokenUse[] {
  const isInDoubt = (use: BrokenUse): boolean =>
    use.cause === 'missing' &&
    !rejected.has(use) &&
    (head.withModule(use.file_path, isUnchecked) || !wasSymbol(base, use.target));
  const nameOf = (use: BrokenUse): string => sought.get(use) ?? use.target;
  const members = new Map<string, string[]>();
  for (const name of new Set(breaks.filter(isInDoubt).map(nameOf))) {
    const [, owner, member] = /^(.*::.*)\.(.+)$/s.exec(name) ?? [];
    if (owner) appendTo(members, owner, member);
  }
  if (members.size === 0) return breaks;
  const isTest = (path: string): boolean => !!head.withModule(path, (module) => head.bearings.isTest(module));
  const suppliedBy = (files: readonly string[]): Set<string> =>
    new Set(files.flatMap((path) => suppliedIn(head, path, members)));
  const [byCode, byTests] = [suppliedBy(paths.filter((path) => !isTest(path))), suppliedBy(paths.filter(isTest))];
  const isSupplied = (use: BrokenUse): boolean =>
    byCode.has(nameOf(use)) || (byTests.has(nameOf(use)) && isTest(use.file_path));
  return breaks.filter((broken) => !(isInDoubt(broken) && isSupplied(broken)));
}

/** Drops the C++ classes that lack a method and have a subclass. Nothing marks one as abstract but that lack. */
function withoutAbstract(breaks: BrokenUse[], head: Context, paths: readonly string[]): BrokenUse[] {
  const isUnmarked = (path: string): boolean => !!head.withModule(path, ({ semantics }) => semantics.includeName);
  const mayBeAbstract = (use: BrokenUse): boolean => use.cause === 'unimplemented' && isUnmarked(use.file_path);
  if (!breaks.some(mayBeAbstract)) return breaks;
  const basesIn = (module: Module): Entity[] =>
    typesOf(module).flatMap((type) => head.recorder.attempt(() => lineageOf(head, type).slice(1)) ?? []);
  const bases = new Set(paths.flatMap((path) => head.withModule(path, basesIn) ?? []).map((one) => one.qualifiedName));
  return breaks.filter((use) => !(mayBeAbstract(use) && bases.has(use.source)));
}

/** The file that each symbol has left, by its name there. */
function departures(base: World, head: World, paths: readonly string[]): Map<string, string> {
  const lost = [...base.sources].filter((path) => !head.sources.has(path));
  const namesIn = (world: World, path: string): string[] =>
    (world.sources.has(path) && world.factsOf(path)?.symbols.map(({ localName }) => localName)) || [];
  return new Map(
    [...paths, ...lost].flatMap((path) => {
      const kept = new Set(namesIn(head, path));
      return namesIn(base, path).flatMap((name) => (name && !kept.has(name) ? [[name, path] as const] : []));
    }),
  );
}

/** The members that a file sets on objects other than a method's own. */
function namesSetIn(module: Module): string[] {
  return module.facts.sites.flatMap((site) => (siteRole(site) === 'set' && memberAt(module, site)?.name) || []);
}

/**
 * The broken and doubtful uses in these files of the head: those with a fault that they did not have at the base, or
 * would not have had. `renames` maps a head path to its path at the base.
 */
export function findBreaks(
  base: World,
  head: World,
  paths: Iterable<string>,
  renames?: ReadonlyMap<string, string>,
  surroundings = NO_SURROUNDINGS,
): BrokenUse[] {
  const baseContext = new Context(base);
  // A module that the base lacks too may be one that the build writes.
  const headContext = new Context(head, ({ language, path }, specifier) =>
    [path, renames?.get(path) ?? path].every(
      (from) => 'missing' in (language.resolveModule?.(specifier, from, baseContext.project) ?? {}),
    ),
  );
  const affected = [...paths].filter((path) => head.sources.has(path));
  let left: Map<string, string> | undefined;
  let set: Set<string> | undefined;
  let given: string[] | undefined;
  const newlyGivenIn = (path: string): string[] => {
    const [old, module] = [base.sources.has(path) && baseContext.module(path), headContext.module(path)!];
    const known = new Set(old ? namesSetIn(old) : []);
    // Where any object takes new members, such a site is an assignment. A type that is reopened takes them by macros.
    return isUnchecked(module) && !module.semantics.reopensTypes
      ? []
      : namesSetIn(module).filter((name) => !known.has(name));
  };
  const originOf = (localName: string): Module | undefined => {
    const path = (left ??= departures(base, head, affected)).get(localName);
    return path === undefined ? undefined : baseContext.module(path);
  };
  const change: Circumstances = {
    head: headContext,
    sought: new Map(),
    rejected: new Set(),
    newMacroNames: () => (given ??= affected.flatMap(newlyGivenIn)),
    modules: new LostModules({ base, head }, { base: baseContext, head: headContext }, surroundings),
    mayHide: (path, name) =>
      !!headContext.module(path)?.facts.errorLines.length &&
      timesIn(surroundings.textOf(path), name) >= (timesIn(surroundings.textAtBase?.(path), name) || Infinity),
    isSetOutside: (name) =>
      (set ??= new Set(affected.flatMap((path) => namesSetIn(headContext.module(path)!)))).has(name),
  };
  const breaks = new Map<string, BrokenUse>();
  const compare = (old: Module | undefined, module: Module): void => {
    // A minifier deals its few names anew in each build.
    if (isBundle(module.path, module.facts)) return;
    const evidence = new BaseEvidence(baseContext, old, module, originOf);
    const checker = new Checker(headContext, module, surroundings);
    const comparison = new SiteComparison(module, evidence, change, new Certainties(module, evidence, change, checker));
    const sites = judgedSites(module).flatMap((site) => comparison.breakAt(site) ?? []);
    const heirs = [
      ...brokenClasses(headContext, module, evidence),
      ...brokenOverrides(headContext, module, evidence, checker),
    ];
    for (const broken of [...sites, ...heirs]) {
      const key = `${broken.target}\0${module.path}\0${broken.line}`;
      if (breaks.get(key)?.isDoubtful ?? !breaks.has(key)) breaks.set(key, broken);
    }
  };
  for (const path of affected) {
    const basePath = renames?.get(path) ?? path;
    const compareWith = (old?: Module): void => headContext.withModule(path, (module) => compare(old, module));
    baseContext.recorder.record(() =>
      headContext.recorder.record(() =>
        base.sources.has(basePath) ? baseContext.withModule(basePath, compareWith) : compareWith(),
      ),
    );
  }
  return withoutSupplied(withoutAbstract([...breaks.values()], headContext, affected), base, change, affected);
}
