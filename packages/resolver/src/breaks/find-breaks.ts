import { appendTo, type ExprId, type Site } from '@crg/core';
import { Context } from '../context.js';
import type { Entity, Module } from '../module.js';
import type { BrokenUse, World } from '../world.js';
import { typesOf, lackingMethods, namesSuppliedBy } from './subtypes.js';
import { isUnchecked, judgeSite, spell, type Verdict } from './verdicts.js';

interface Side {
  cx: Context;
  module: Module;
}

const judge = ({ cx, module }: Side, site: Site): Verdict =>
  cx.recorder.attempt(() => judgeSite(cx, module, site)) ?? {};
const spellSite = ({ module }: Side, [role, id]: Site): string =>
  `${role === 'import' ? 'import' : 'use'} ${spell(module, id)}`;
const sourceOf = ({ module }: Side, site: Site): string => module.facts.symbols[site[2]].localName;

function stillExists(world: World, { module, symbol }: Entity, field?: string): boolean {
  const facts = world.sources.has(module.path) ? world.factsOf(module.path) : undefined;
  const id = facts?.symbols.findIndex(({ localName }) => localName === symbol?.localName) ?? -1;
  if (!facts || id < 0 || field === undefined) return id >= 0;
  return facts.declarations.some(({ name, parent }) => name === field && facts.declarations[parent].symbol === id);
}

/** Whether the use starts with a name that is now imported from another package, which may lie outside the repository. */
function isNewlyImported(before: Module, after: Module, [, id]: Site): boolean {
  const [name] = spell(after, id).split(/[.(]/);
  const importsOf = ({ facts }: Module): ExprId[] =>
    facts.declarations.flatMap((declaration) =>
      declaration.kind === 'import' && declaration.name === name ? [declaration.value ?? 0] : [],
    );
  const known = importsOf(before).map((value) => spell(before, value));
  return importsOf(after).some((value) => startsAtPackage(after, value) && !known.includes(spell(after, value)));
}

function startsAtPackage(module: Module, id: ExprId): boolean {
  const expression = module.facts.expressions[id];
  if (expression[0] === 'first') return startsAtPackage(module, expression[1][0]);
  return expression[0] === 'member' ? startsAtPackage(module, expression[1]) : expression[0] === 'package';
}

/**
 * The sources that the head lacks. An import of one looks like that of an outside module, which it may have become if a
 * manifest changed too. Then nothing is known.
 */
function lostSources(base: World, head: World): Set<string> {
  const lost = [...base.sources].filter((path) => !head.sources.has(path));
  const differs = (path: string): boolean => !base.configs.has(path) || base.read(path) !== head.read(path);
  return new Set(lost.length > 0 && [...head.configs].some(differs) ? [] : lost);
}

function brokenSites(before: Side, after: Side, head: World, lost: ReadonlySet<string>): BrokenUse[] {
  const { module } = after;
  const stillImported = new Set<string>();
  let counterparts: Map<string, Site[]> | undefined;
  return module.facts.sites.flatMap((site): BrokenUse[] => {
    const { fault: certain, target, isOutside } = site[0] === 'reflect' ? ({} as Verdict) : judge(after, site);
    if (!certain && !(isOutside && lost.size > 0)) return [];
    if (!counterparts) {
      counterparts = new Map();
      for (const old of before.module.facts.sites) appendTo(counterparts, spellSite(before, old), old);
    }
    const verdicts = (counterparts.get(spellSite(after, site)) ?? [])
      .filter((old) => sourceOf(before, old) === sourceOf(after, site))
      .map((old) => judge(before, old));
    const { target: worked, field } = verdicts.find((verdict) => verdict.target) ?? {};
    if (!worked || verdicts.some((verdict) => verdict.fault)) return [];
    if (!certain && site[0] === 'import' && lost.has(worked.module.path)) stillImported.add(worked.module.path);
    if (!certain && !stillImported.has(worked.module.path)) return [];
    const fault: NonNullable<Verdict['fault']> = certain ?? { cause: 'name' };
    if (fault.cause === 'name' && isNewlyImported(before.module, module, site)) return [];
    const remains = stillExists(head, worked, field);
    // The member is still there, so it is the receiver's type that changed, or what is known of it.
    if (fault.cause === 'member' && remains) return [];
    // A field that went with its whole type adds nothing to that type's own broken uses.
    if (field !== undefined && (fault.cause !== 'member' || !stillExists(head, worked))) return [];
    const suffix = field === undefined ? '' : `.${field}`;
    const used = target ?? worked;
    const name = (used.symbol!.localName || used.module.path) + suffix;
    const verb = site[0] === 'call' ? 'calls' : site[0] === 'import' ? 'imports' : 'uses';
    const cause =
      fault.cause === 'arguments'
        ? 'arguments'
        : fault.cause === 'hidden' || fault.cause === 'private'
          ? 'hidden'
          : 'missing';
    const absence = remains ? 'which this name no longer leads to' : 'which is no longer there';
    const reason = {
      arguments: `calls ${name} and ${fault.detail}`,
      hidden: `${verb} ${name}, which is no longer visible here`,
      missing: `${verb} ${name}, ${absence}`,
    }[cause];
    return [
      {
        target: used.qualifiedName! + suffix,
        cause,
        source: module.qualifiedName(module.facts.symbols[site[2]]),
        file_path: module.path,
        line: site[3],
        reason,
      },
    ];
  });
}

function brokenClasses(before: Side, after: Side): BrokenUse[] {
  const lacking = ({ cx }: Side, type: Entity): string[] | undefined =>
    cx.recorder.attempt(() => lackingMethods(cx, type));
  return typesOf(after.module).flatMap((type) => {
    const methods = lacking(after, type) ?? [];
    const old =
      methods.length > 0
        ? typesOf(before.module).find(({ symbol }) => symbol!.localName === type.symbol!.localName)
        : undefined;
    if (!old || lacking(before, old)?.length !== 0) return [];
    return methods.map((target): BrokenUse => {
      const reason = `${type.name} lacks ${target.slice(target.lastIndexOf('::') + 2)}`;
      return {
        target,
        cause: 'unimplemented',
        source: type.qualifiedName!,
        file_path: type.module.path,
        line: type.symbol!.lineStart,
        reason,
      };
    });
  });
}

const suppliedIn = (cx: Context, path: string): string[] =>
  cx.withModule(path, (module) =>
    typesOf(module).flatMap((type) => cx.recorder.attempt(() => namesSuppliedBy(cx, type)) ?? []),
  ) ?? [];

/**
 * The broken uses in these files of the head: those with a certain fault, whose counterpart at the base had none.
 * `renames` maps a head path to its path at the base.
 */
export function findBreaks(
  base: World,
  head: World,
  paths: Iterable<string>,
  renames?: ReadonlyMap<string, string>,
): BrokenUse[] {
  const baseContext = new Context(base);
  // A module that the base lacks too may be one that the build writes.
  const headContext = new Context(head, ({ language, path }, specifier) =>
    [path, renames?.get(path) ?? path].every(
      (from) => 'missing' in (language.resolveModule?.(specifier, from, baseContext.project) ?? {}),
    ),
  );
  const lost = lostSources(base, head);
  const breaks = new Map<string, BrokenUse>();
  const affected = [...paths].filter((path) => head.sources.has(path));
  for (const path of affected) {
    const basePath = renames?.get(path) ?? path;
    if (!base.sources.has(basePath)) continue;
    const compare = (old: Module, module: Module): void => {
      const [before, after] = [
        { cx: baseContext, module: old },
        { cx: headContext, module },
      ];
      for (const broken of [...brokenSites(before, after, head, lost), ...brokenClasses(before, after)]) {
        const key = `${broken.target}\0${path}\0${broken.line}`;
        if (!breaks.has(key)) breaks.set(key, broken);
      }
    };
    baseContext.recorder.record(() =>
      headContext.recorder.record(() => {
        baseContext.withModule(basePath, (old) => headContext.withModule(path, (module) => compare(old, module)));
      }),
    );
  }
  // Where nothing checks types, a receiver may always be of a subclass that has the method. A field may be read after a narrowing.
  const isSymbol = ({ target }: BrokenUse): boolean => {
    const [path, localName] = target.split(/::(.*)/s);
    return (
      !base.sources.has(path) || base.factsOf(path)!.symbols.some((symbol) => symbol.localName === (localName ?? ''))
    );
  };
  const isInDoubt = (broken: BrokenUse): boolean =>
    broken.cause === 'missing' && (headContext.withModule(broken.file_path, isUnchecked) || !isSymbol(broken));
  const supplied = new Set(
    [...breaks.values()].some(isInDoubt) ? affected.flatMap((path) => suppliedIn(headContext, path)) : [],
  );
  return [...breaks.values()].filter((broken) => !(isInDoubt(broken) && supplied.has(broken.target)));
}
