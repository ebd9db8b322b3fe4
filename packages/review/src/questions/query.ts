import { byQualifiedName, counted, CrgError, type GraphNode, isSymbol } from '@crg/core';
import { more } from '@crg/reports';
import { entryOf } from '../answers/entries.js';
import { lookUp, unresolvedLines } from '../answers/lookup.js';
import { lookUpTarget } from '../answers/members.js';
import { allNodes, answer, describe, edgeRecords, nodeRecord, page } from '../answers/records.js';
import { ends, PATTERNS, productionFirst, type Found } from '../answers/relations.js';
import { possibleCallers } from '../impact/possible-callers.js';
import { skippedWarning } from '../impact/scope.js';
import { checkLength, choice, detailLevel, integer, limit, question, required, text, withDefault } from './question.js';
import { kind } from './shared-params.js';

export const query = question({
  command: 'query',
  tool: 'query_graph_tool',
  isDefaultTool: true,
  description:
    'One relation of a symbol, file or route, resolved by scopes and types. Cheaper than grep with detail_level compact.',
  params: {
    pattern: required(choice('The relation', Object.keys(PATTERNS) as (keyof typeof PATTERNS)[], { positional: true })),
    target: required(text('A name, Class.method, path::name, path or URL', { positional: true })),
    maxResults: limit(100),
    detailLevel: detailLevel(),
  },
  async run(inquiry, { pattern, target, maxResults }) {
    checkLength('target', target);
    const named = lookUpTarget(inquiry, target);
    if ('status' in named) return named;
    const { node, fieldUses } = named;
    if (fieldUses && pattern !== 'references_to')
      throw new CrgError(`${node.qualified_name} is a field: ask for references_to.`, 'usage');
    const [description, find] = PATTERNS[pattern];
    const {
      nodes,
      edges = [],
      end = 'source',
      extra,
    }: Found = fieldUses ? ends(fieldUses, ['REFERENCES'], 'source') : await find(inquiry, node);
    const shown = new Set(nodes.slice(0, maxResults));
    const possible = pattern === 'callers_of' ? possibleCallers(inquiry.graph, node) : undefined;
    const doubt = possible ? ` ${possible} more may call it on a receiver of unknown type.` : '';
    const referrers = pattern === 'callers_of' ? PATTERNS.references_to[1](inquiry, node).nodes.length : 0;
    const otherwise = referrers ? ` ${referrers} refer to it without a call: see references_to.` : '';
    return answer(`${pattern} ${node.qualified_name}: ${counted(nodes.length, 'result')}.${doubt}${otherwise}`, {
      pattern,
      target: node.qualified_name,
      description,
      result_count: nodes.length,
      results_omitted: nodes.length - shown.size,
      ...(possible === undefined ? {} : { possible_callers: possible }),
      results: [...shown].map((found) => ({ ...nodeRecord(found), ...extra?.(found) })),
      results_total: nodes.length,
      edges: edgeRecords(edges.filter((edge) => shown.has(edge[end]))),
      warnings: skippedWarning(inquiry),
    });
  },
  text: (result) =>
    result.status !== 'ok'
      ? unresolvedLines(result)
      : [
          result.summary,
          ...result.results.map((node) => `  ${describe(node)}`),
          ...more(result.result_count, result.results.length),
          ...result.warnings,
        ],
  minimal(result) {
    if (result.status !== 'ok') return result;
    const { edges: _edges, ...rest } = result;
    const results = result.results.slice(0, 5).map(({ name, kind, file_path }) => ({ name, kind, file_path }));
    return {
      ...rest,
      results,
      results_omitted: result.result_count - results.length,
      truncated: result.result_count > results.length,
    };
  },
  compact(result) {
    if (result.status !== 'ok') return undefined;
    // A user is listed at its uses, and anything else at its declaration.
    const entries = result.results.map((node) => {
      const uses = result.edges.filter(
        (edge) => edge.source === node.qualified_name && edge.file_path === node.file_path,
      );
      if ('is_handler' in node) return entryOf(node, { note: node.is_handler ? 'handler' : undefined });
      return entryOf(
        node,
        uses.length > 0 ? { lines: [...new Set(uses.map(({ line }) => line))].sort((a, b) => a - b) } : {},
      );
    });
    return { lists: { results: { entries, total: result.result_count } } };
  },
  cuts: ['edges', 'results'],
  afterCut: (result) =>
    result.status === 'ok' ? { ...result, results_omitted: result.result_count - result.results.length } : result,
});

export const traverse = question({
  command: 'traverse',
  tool: 'traverse_graph_tool',
  description: 'Walk the graph in both directions from the best match for a name.',
  params: {
    query: required(text('A name, or words to search for', { positional: true })),
    mode: withDefault(choice('Breadth first or depth first', ['bfs', 'dfs']), 'bfs'),
    depth: withDefault(integer('The most hops', 0), 3),
    tokenBudget: limit(2000, {}, 'About how many tokens the walk may take'),
  },
  async run(inquiry, args) {
    const { graph } = inquiry;
    checkLength('query', args.query);
    const found = lookUp(inquiry, args.query);
    const [candidate] = 'status' in found ? found.candidates : [found];
    const start = candidate
      ? graph.node(candidate.qualified_name)
      : (await import('../search/keywords.js')).byKeywords(inquiry, args.query).at(0)?.node;
    if (!start) return found as Exclude<typeof found, GraphNode>;
    const neighbours = (node: GraphNode): GraphNode[] =>
      [
        ...new Set([
          ...graph.edgesFrom(node).map(({ target }) => target),
          ...graph.edgesInto(node).map(({ source }) => source),
          ...graph.childrenOf(node),
        ]),
      ].sort(productionFirst);
    const depths = new Map([[start, 0]]);
    const tree = new Map<GraphNode, GraphNode[]>();
    for (const [node, depth] of depths) {
      tree.set(node, depth < args.depth ? neighbours(node).filter((next) => !depths.has(next)) : []);
      for (const next of tree.get(node)!) depths.set(next, depth + 1);
    }
    const below = (node: GraphNode): GraphNode[] => [node, ...tree.get(node)!.flatMap(below)];
    const steps = (args.mode === 'bfs' ? [...depths.keys()] : below(start)).map((node) => ({
      name: node.name,
      qualified_name: node.qualified_name,
      kind: node.kind,
      file: node.file_path,
      depth: depths.get(node)!,
    }));
    let spent = 0;
    const traversal = steps.filter(
      (step, index) => (spent += JSON.stringify(step).length / 3) <= args.tokenBudget || index === 0,
    );
    return answer(`${counted(steps.length, 'node')} within ${counted(args.depth, 'hop')} of ${start.qualified_name}.`, {
      start_node: start.qualified_name,
      mode: args.mode,
      max_depth: args.depth,
      nodes_visited: traversal.length,
      traversal,
      traversal_total: steps.length,
      next_tool_suggestions: ['query_graph_tool', 'get_impact_radius_tool'],
    });
  },
  text: (result) =>
    result.status !== 'ok'
      ? unresolvedLines(result)
      : [
          result.summary,
          ...result.traversal.map(({ depth, qualified_name }) => `  ${depth} ${qualified_name}`),
          ...more(result.traversal_total, result.traversal.length),
        ],
});

export const largeFunctions = question({
  command: 'large-functions',
  tool: 'find_large_functions_tool',
  description: 'The longest symbols, or with kind File the longest files.',
  params: {
    minLines: limit(50, {}, 'The least number of lines'),
    kind,
    filePathPattern: text('Only paths that hold this text', { flags: ['path'] }),
    limit: limit(50),
  },
  async run({ graph }, args) {
    const found = allNodes(graph)
      .filter(
        (node) =>
          (args.kind ? node.kind === args.kind : isSymbol(node)) && node.file_path.includes(args.filePathPattern ?? ''),
      )
      .map((node) => ({ ...nodeRecord(node), line_count: node.line_end - node.line_start + 1 }))
      .filter(({ line_count }) => line_count >= args.minLines)
      .sort((a, b) => b.line_count - a.line_count || byQualifiedName(a, b));
    const summary = `${counted(found.length, 'node')} of ${args.minLines} lines or more.`;
    return answer(summary, {
      total_found: found.length,
      min_lines: args.minLines,
      ...page('results', found, args.limit),
    });
  },
  text: ({ summary, results, total }) => [
    summary,
    ...results.map((node) => `  ${describe(node, `${node.line_count} lines`)}`),
    ...more(total, results.length),
  ],
});
