import { Flag, siteExpression, siteLine, siteSource } from '@crg/core';
import type { Context } from '../context.js';
import { lineageOf } from '../evaluate/hierarchy.js';
import { takesPart } from '../evaluate/methods.js';
import type { Entity, Module } from '../module.js';
import type { BrokenUse } from '../world.js';
import type { BaseEvidence } from './base-evidence.js';
import type { Checker } from './checkers.js';
import { buildsOnMissing, holderOf } from './lost-members.js';
import { checksOverrides, overridingBy } from './overrides.js';
import { lackingMethods, typesOf } from './subtypes.js';
import { isUnchecked } from './verdicts.js';

const localNameOf = (qualifiedName: string): string => qualifiedName.slice(qualifiedName.lastIndexOf('::') + 2);

/** The line on which a class names its supertypes. Its first may be that of an annotation. */
function headingOf({ module, declaration, symbol }: Entity): number {
  const supertypes = [...(declaration.bases ?? []), ...(declaration.interfaces ?? [])];
  const site = module.facts.sites.find(
    (one) => siteSource(one) === declaration.symbol && supertypes.includes(siteExpression(one)),
  );
  return site ? siteLine(site) : symbol!.lineStart;
}

export function brokenClasses(head: Context, module: Module, base: BaseEvidence): BrokenUse[] {
  const lacking = (cx: Context, type: Entity): string[] | undefined =>
    cx.recorder.attempt(() => lackingMethods(cx, type));
  return typesOf(module).flatMap((type) => {
    const own = lacking(head, type) ?? [];
    if (own.length === 0) return [];
    // What its base class lacks too is mended there.
    const [, parent] = head.recorder.attempt(() => lineageOf(head, type)) ?? [];
    const inherited = parent?.symbol && !isUnchecked(module) ? lacking(head, parent) : undefined;
    const methods = own.filter((method) => !inherited?.includes(method));
    if (methods.length === 0) return [];
    const old = base.old && typesOf(base.old).find(({ symbol }) => symbol!.localName === type.symbol!.localName);
    if (lacking(base.cx, old ?? base.transplant.entity(type.id))?.length !== 0) return [];
    return methods.map((target): BrokenUse => {
      const reason = `${type.name} lacks ${localNameOf(target)}`;
      return {
        target,
        cause: 'unimplemented',
        source: type.qualifiedName!,
        file_path: type.module.path,
        line: headingOf(type),
        reason,
      };
    });
  });
}

/** The methods that worked as overrides at the base, and now override nothing or do not fit. */
export function brokenOverrides(head: Context, module: Module, base: BaseEvidence, checker: Checker): BrokenUse[] {
  const needsTarget = !!module.semantics.nominalTypes && !isUnchecked(module);
  if (!needsTarget && !checksOverrides(module)) return [];
  const methodsIn = (home: Module): Entity[] =>
    home.facts.declarations.flatMap(({ kind, parent }, id) => {
      const { bases, interfaces, kind: ownerKind } = home.facts.declarations[parent];
      const isOfHeir = kind === 'function' && ownerKind !== 'extension' && (bases ?? interfaces);
      return isOfHeir && home.entity(id).symbol && takesPart(home.entity(id)) ? [home.entity(id)] : [];
    });
  return methodsIn(module).flatMap((method): BrokenUse[] => {
    if (!method.has(Flag.Override) && !checksOverrides(module)) return [];
    const now = head.recorder.attempt(() => overridingBy(head, method));
    if (!now || (!(now.isOrphan && needsTarget) && !now.misfit)) return [];
    const { localName, lineStart } = method.symbol!;
    const old = base.old && methodsIn(base.old).find(({ symbol }) => symbol!.localName === localName);
    const before = base.cx.recorder.attempt(() => overridingBy(base.cx, old ?? base.transplant.entity(method.id)));
    if (!before?.target || before.misfit) return [];
    const isDoubtful = now.misfit
      ? isUnchecked(module) && !checker.covers(method.declaration.symbol!, lineStart)
      : now.isUnsure && (before.isUnsure || !buildsOnMissing(base.cx, head, method.parent!));
    const target = (now.target ?? before.target).qualifiedName!;
    const why = now.misfit ? `and ${now.misfit}` : 'which is no longer there with these parameters';
    return [
      {
        target,
        cause: now.misfit ? 'result' : 'missing',
        source: holderOf(method).qualifiedName!,
        file_path: module.path,
        line: lineStart,
        reason: `overrides ${localNameOf(target)}, ${why}`,
        isDoubtful: isDoubtful || undefined,
      },
    ];
  });
}
