import { Flag, KIND, nameIn, siteExpression, siteLine, siteSource } from '@crg/core';
import { Context } from '../context.js';
import { entitiesIn } from '../edges/uses.js';
import { denote } from '../evaluate/expressions.js';
import type { Entity } from '../module.js';
import type { BrokenUse, World } from '../world.js';

interface Injection {
  name: string;
  source: string;
  line: number;
  target: Entity | undefined;
}

function injectionsIn(cx: Context, path: string): Injection[] {
  const module = cx.module(path);
  return (module?.facts.sites ?? []).flatMap((site) => {
    const expression = module!.facts.expressions[siteExpression(site)];
    if (expression[KIND] !== 'injected') return [];
    const [target] = entitiesIn(cx.recorder.attempt(() => denote(cx, module!, siteExpression(site), 'value')));
    const source = module!.qualifiedName(module!.facts.symbols[siteSource(site)]);
    return { name: nameIn(expression), source, line: siteLine(site), target };
  });
}

/**
 * The parameters in these files that a declaration filled at the base, and that none fills now. `hasNewPackage` says
 * that one from outside may have taken over.
 */
export function lostInjections(
  base: World,
  head: World,
  paths: readonly string[],
  hasNewPackage: boolean,
): BrokenUse[] {
  const [before, after] = [new Context(base), new Context(head)];
  const mayHaveMoved = (name: string): boolean =>
    paths.some((path) =>
      head.factsOf(path)!.declarations.some((one) => one.name === name && (one.flags ?? 0) & Flag.Injectable),
    );
  return paths.flatMap((path) => {
    const language = head.languageOf(path);
    const unfilled = language?.injectionSources ? injectionsIn(after, path).filter(({ target }) => !target) : [];
    const old = unfilled.length > 0 && base.sources.has(path) ? injectionsIn(before, path) : [];
    return unfilled.flatMap(({ name, source, line }): BrokenUse | BrokenUse[] => {
      const alike = old.filter((one) => one.name === name);
      const target = alike.every((one) => one.target) ? alike[0]?.target?.qualifiedName : undefined;
      if (target === undefined || language!.isInjectedFromOutside?.(name)) return [];
      const reason = `asks for the fixture ${name}, which is no longer there`;
      const isDoubtful = hasNewPackage || mayHaveMoved(name);
      return { target, cause: 'missing', source, file_path: path, line, reason, isDoubtful };
    });
  });
}
