import { routeNamedIn, UNKNOWN, type End, type Need } from '@crg/core';
import type { Comparison, Snapshot } from '@crg/indexer';
import type { Linker, Route } from '@crg/linker';
import type { BrokenUse } from '@crg/resolver';
import { nameOfRoute } from './wiring.js';

const qualify = ({ file, name }: End): string => (name ? `${file}::${name}` : file);
const shown = (text: string): string => text.replaceAll(UNKNOWN, '{?}');
const keyOf = ({ source: _source, line: _line, ...need }: Need): string => JSON.stringify({ ...need, app: undefined });

/** Finds the requests and names in strings that led somewhere at the base, and now lead nowhere. */
class LinkComparison {
  readonly #base: Linker;

  constructor(
    private readonly comparison: Comparison,
    private readonly head: Snapshot,
  ) {
    this.#base = comparison.linker();
  }

  breakAt(path: string, need: Need): BrokenUse | undefined {
    const use = { source: qualify(need.source), file_path: path, line: need.line };
    if (need.type === 'check') {
      const worked =
        need.fault &&
        this.comparison.needsOf(path).find((old) => old.type === 'check' && old.subject === need.subject && !old.fault);
      const target = worked && worked.type === 'check' && (need.target ?? worked.target);
      return target
        ? {
            ...use,
            target: qualify(target),
            cause: need.target ? 'arguments' : 'missing',
            reason: `${need.subject}${need.fault}`,
          }
        : undefined;
    }
    const isRequired =
      need.type === 'request' || need.type === 'file' || (need.type === 'use' && need.channel.isRequired);
    if (!isRequired || this.head.linker.targetsOf(path, need).length > 0) return undefined;
    const [target, other] = this.#base.targetsOf(path, need);
    if (!target) return undefined;
    const lost = { ...use, target: qualify(target), cause: 'missing' } as const;
    switch (need.type) {
      case 'request': {
        const what = routeNamedIn(need.url) === undefined ? target.name : `the route ${routeNamedIn(need.url)}`;
        const reason = `${need.isLink ? 'links to' : 'requests'} ${what}, which is no longer there`;
        return { ...lost, reason, isDoubtful: !this.#isCertain(path, need, lost.target) };
      }
      case 'use': {
        // What the repository overrode may still be found in a package.
        const isOverride = this.head.linker.packages.some(({ imports }) =>
          imports.includes(`${need.key.split('/')[0]}.`),
        );
        const reason = `names the ${need.channel.name} ${need.key.includes('#') ? target.name : shown(need.key)}, which is no longer there`;
        return { ...lost, reason, isDoubtful: need.key.includes(UNKNOWN) || (need.channel.isExclusive && isOverride) };
      }
      default:
        // Code may look whether a file is there, or make it. An import may not, unless the build makes what it names.
        return {
          ...lost,
          reason: `uses ${target.file}, which is no longer there`,
          isDoubtful: !need.isCertain || other !== undefined,
        };
    }
  }

  #isCertain(path: string, need: Extract<Need, { type: 'request' }>, routeName: string): boolean {
    const { head } = this;
    // A new test may show that the route is gone.
    if (head.graph.node(path)?.is_test && !this.comparison.needsOf(path).some((old) => keyOf(old) === keyOf(need)))
      return false;
    const filled = { ...need, url: need.url.replace(/(?<=\/)\uE000(?=[/?]|$)/g, '1') };
    if (!this.#base.targetsOf(path, filled).some((end) => qualify(end) === routeName)) return false;
    const route = this.#base.routes.find((one) => nameOfRoute(one) === routeName)!;
    // A test's own route may have fitted another test's request by chance.
    return !route.isTest && !route.path.shown.includes('{?}') && !mayStillBeServed(route, head);
  }
}

/** Whether its handler is still registered, in a way that crg cannot follow to a whole path. */
export function mayStillBeServed({ wire }: Route, { graph }: Snapshot): boolean {
  return wire.handlers.ends.some((end) => {
    const handler = end.name ? graph.node(qualify(end)) : undefined;
    const edges = handler ? graph.edgesInto(handler).filter(({ source }) => !source.is_test) : [];
    const routes = edges.filter(({ kind }) => kind === 'ROUTES_TO');
    return routes.length > 0
      ? routes.some(({ source }) => source.name.includes('{?}'))
      : edges.some(({ kind }) => kind === 'REFERENCES');
  });
}

export function brokenLinks(comparison: Comparison, head: Snapshot): BrokenUse[] {
  // Unless something that was on offer is gone, only a file that resolves otherwise can have lost a link.
  const hasLost =
    comparison.changes.some(({ status }) => status === 'deleted') || comparison.linker().offersMoreThan(head.linker);
  const links = new LinkComparison(comparison, head);
  const paths = hasLost ? [...new Set([...head.world.sources, ...head.world.configs])] : comparison.rewired;
  return paths.flatMap((path) => head.needsOf(path).flatMap((need) => links.breakAt(path, need) ?? []));
}
