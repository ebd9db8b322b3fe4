import type { EdgeRecord, GraphEdge, NodeRecord } from '@crg/core';
import type { ImpactedNode, ScoredSymbol } from '../findings.js';
import { isSideCode, type Landscape, type Material, type ReadingItem } from '../material.js';
import { forecastLine, placeOf, shortName } from '../phrases.js';
import type { Mention, PageData, PageEdit, PageNode } from './page-data.js';
import { diffRows, type Excerpt } from './source-rows.js';

const LISTED_USES = 50;

const labelOf = (node: NodeRecord): string =>
  node.kind === 'File' ? `${node.file_path.split('/').at(-1)} (top level)` : shortName(node);

/** The changed symbols in the packet's order, and then those that it folds or does not list. */
function changedInOrder({ reading, assessment }: Material): ScoredSymbol[] {
  const ranked = [...reading.map(({ lead }) => lead), ...reading.flatMap(({ others }) => others)];
  return [...new Set([...ranked, ...assessment.scored.map(({ record }) => record)])];
}

/** The symbols that the page shows: the changed ones, top-level code that uses them, and the blast radius. */
export class PageGraph {
  readonly #changed: ScoredSymbol[];
  readonly #impacted: ImpactedNode[];
  readonly #uses: Map<ScoredSymbol, GraphEdge[]>;
  readonly #positions: Map<string, number>;
  readonly #leads: Map<ScoredSymbol, ReadingItem>;
  readonly #omitted: number;

  constructor(
    private readonly material: Material,
    private readonly landscape: Landscape,
    private readonly excerpt: Excerpt,
  ) {
    const { maxNodes, usesOf } = landscape;
    const standing = ({ source }: GraphEdge): number =>
      source.is_test ? 2 : Number(isSideCode(material.roleOf(source.file_path)));
    this.#changed = changedInOrder(material).slice(0, maxNodes);
    this.#leads = new Map(material.reading.map((item) => [item.lead, item]));
    this.#uses = new Map(this.#changed.map((one) => [one, usesOf(one).sort((a, b) => standing(a) - standing(b))]));
    const impacted = [...material.radius.nodes, ...this.#topLevelUsers()].sort((a, b) => a.depth - b.depth);
    this.#impacted = impacted.slice(0, maxNodes);
    const shown = [...this.#changed, ...this.#impacted];
    this.#positions = new Map(shown.map(({ qualified_name: name }, position) => [name, position]));
    this.#omitted = material.assessment.scored.length + impacted.length - shown.length;
  }

  positionOf(qualifiedName: string): number | undefined {
    return this.#positions.get(qualifiedName);
  }

  mention(node: NodeRecord, place = placeOf(node)): Mention {
    return { label: labelOf(node), place, node: this.positionOf(node.qualified_name) };
  }

  data(): Pick<PageData, 'nodes' | 'edges' | 'omitted'> {
    const common = (node: NodeRecord): Omit<PageNode, 'depth' | 'score'> => ({
      id: node.qualified_name,
      label: labelOf(node),
      kind: node.kind,
      place: placeOf(node),
      isTest: node.is_test,
    });
    const nodes: PageNode[] = [
      ...this.#changed.map((node) => ({ ...common(node), depth: 0, score: node.risk_score, edit: this.#editOf(node) })),
      ...this.#impacted.map((node) => ({
        ...common(node),
        depth: node.depth,
        score: node.impact_score,
        via: this.#stepTo(node),
      })),
    ];
    const pairs = [
      ...nodes.map(({ via }, to) => [via?.from, to]),
      ...this.#changed.flatMap((symbol, from) =>
        this.#uses.get(symbol)!.map(({ source }) => [from, this.positionOf(source.qualified_name)]),
      ),
    ].filter((pair): pair is [number, number] => !pair.includes(undefined));
    return { nodes, edges: [...new Map(pairs.map((pair) => [String(pair), pair])).values()], omitted: this.#omitted };
  }

  /** A blast radius lists no Files, so these have no impact score. */
  #topLevelUsers(): ImpactedNode[] {
    const changed = new Set(this.#changed.map(({ qualified_name: name }) => name));
    const users = new Map<string, ImpactedNode>();
    for (const [{ qualified_name: target }, edges] of this.#uses)
      for (const { source, kind, file_path, line } of edges) {
        const { qualified_name: name } = source;
        if (source.kind !== 'File' || changed.has(name) || users.has(name)) continue;
        const via: EdgeRecord = { kind, source: name, target, file_path, line };
        users.set(name, { ...source, line_start: line, depth: 1, impact_score: 0, via });
      }
    return [...users.values()];
  }

  #groupOf(symbol: ScoredSymbol): string {
    if (symbol.is_test) return 'Changed tests';
    if (symbol.change === 'moved') return 'Only moved';
    return this.#leads.has(symbol) ? 'Changed, in reading order' : 'Changed like one above';
  }

  #editOf(symbol: ScoredSymbol): PageEdit {
    const { material, landscape } = this;
    const uses = [...new Map(this.#uses.get(symbol)!.map((edge) => [`${edge.file_path}:${edge.line}`, edge]))];
    const isRanked = !symbol.is_test && symbol.change !== 'moved';
    return {
      change: symbol.moved_from ? `moved from ${symbol.moved_from}` : symbol.change,
      group: this.#groupOf(symbol),
      forecast: symbol.defect_likelihood > 0 ? forecastLine(symbol) : undefined,
      factors: isRanked ? symbol.factors.map(({ id, score, reason }) => ({ id, score, reason })) : [],
      diff: diffRows(landscape.textsOf(symbol)),
      uses: uses
        .slice(0, LISTED_USES)
        .map(([place, { source, kind, file_path: path, line }]) => ({
          ...this.mention(source, place),
          kind,
          code: material.quote(path, line),
        })),
      omittedUses: Math.max(0, uses.length - LISTED_USES),
      possibleCallers: (this.#leads.get(symbol)?.possibleCallers() ?? []).map((node) => this.mention(node)),
    };
  }

  #stepTo({ qualified_name: name, depth, via }: ImpactedNode): PageNode['via'] {
    const { graph } = this.landscape;
    const target = via.source === name ? via.target : via.source;
    const named = graph.node(target);
    // A dispatched call names the method or class, and the path comes from an override or a constructor.
    const dispatched = named ? graph.dispatchTargets(named).map((node) => node.qualified_name) : [];
    const known = [target, ...dispatched].flatMap((candidate) => this.positionOf(candidate) ?? []);
    const depthAt = (position: number): number => this.#impacted[position - this.#changed.length]?.depth ?? 0;
    return {
      from: known.find((at) => depthAt(at) === depth - 1) ?? known.find((at) => depthAt(at) < depth),
      kind: via.kind,
      target: target.replace(/^.*?::/s, ''),
      place: `${via.file_path}:${via.line}`,
      source: this.excerpt(via.file_path, via.line),
    };
  }
}
