import { Context } from '../context.js';
import type { Entity, Module } from '../module.js';
import type { BrokenUse, World } from '../world.js';
import { brokenSites, type Side } from './broken-sites.js';
import { typesOf, lackingMethods, namesSuppliedBy } from './subtypes.js';
import { isUnchecked } from './verdicts.js';

/**
 * The sources that the head lacks. An import of one looks like that of an outside module, which it may have become if a
 * manifest changed too. Then nothing is known.
 */
function lostSources(base: World, head: World): Set<string> {
  const lost = [...base.sources].filter((path) => !head.sources.has(path));
  const differs = (path: string): boolean => !base.configs.has(path) || base.read(path) !== head.read(path);
  // Of the configs that are code, only those named so (vite.config.ts) can send an import elsewhere.
  const isManifest = (path: string): boolean => !head.sources.has(path) || /config[^/]*$/.test(path);
  return new Set(lost.length > 0 && [...head.configs].filter(isManifest).some(differs) ? [] : lost);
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

function wasSymbol(base: World, qualifiedName: string): boolean {
  const [path, localName = ''] = qualifiedName.split(/::(.*)/s);
  return !base.sources.has(path) || base.factsOf(path)!.symbols.some((symbol) => symbol.localName === localName);
}

/**
 * Drops the uses of missing members that a subclass in one of `paths` supplies. Where nothing checks types, a receiver
 * may always be
 * of that subclass. A field may be read after a narrowing.
 */
function withoutSupplied(breaks: BrokenUse[], base: World, head: Context, paths: readonly string[]): BrokenUse[] {
  const isInDoubt = ({ cause, file_path, target }: BrokenUse): boolean =>
    cause === 'missing' && (head.withModule(file_path, isUnchecked) || !wasSymbol(base, target));
  if (!breaks.some(isInDoubt)) return breaks;
  const supplied = new Set(paths.flatMap((path) => suppliedIn(head, path)));
  return breaks.filter((broken) => !(isInDoubt(broken) && supplied.has(broken.target)));
}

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
  return withoutSupplied([...breaks.values()], base, headContext, affected);
}
