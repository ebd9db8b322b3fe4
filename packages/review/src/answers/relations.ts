import { type Graph, type GraphEdge, type GraphNode, byQualifiedName, TEST_REACH } from '@crg/core';
import { bySourceOrder } from '../impact/scope.js';
import type { Inquiry } from '../repository/inquiry.js';
import { dependentEdges } from './records.js';
import { handlersOf, routesByName } from './routes.js';

export interface Found {
  nodes: GraphNode[];
  edges?: GraphEdge[];
  /** The end of each edge that is among `nodes`. */
  end?: 'source' | 'target';
  /** More keys for a result. */
  extra?(node: GraphNode): object;
}

export const productionFirst = (a: GraphNode, b: GraphNode): number =>
  Number(a.is_test) - Number(b.is_test) || byQualifiedName(a, b);

export function ends(
  edges: readonly GraphEdge[],
  kinds: readonly string[],
  end: 'source' | 'target',
  extra?: Found['extra'],
): Found {
  const kept = edges.filter((edge) => kinds.includes(edge.kind));
  return { nodes: [...new Set(kept.map((edge) => edge[end]))].sort(productionFirst), edges: kept, end, extra };
}

/** A File stands for everything in it. */
const contentOf = ({ graph }: Inquiry, node: GraphNode): readonly GraphNode[] =>
  node.kind === 'File' ? graph.nodesIn(node.file_path) : [node];
const fileOf = ({ graph }: Inquiry, node: GraphNode): GraphNode => graph.nodesIn(node.file_path)[0];

/** The triggers that a node is one end of. For an event's class or object, those whose ends both name it. */
function triggersOn(graph: Graph, node: GraphNode, end: 'source' | 'target'): GraphEdge[] {
  const isTrigger = ({ kind }: GraphEdge): boolean => kind === 'TRIGGERS';
  const own = (end === 'source' ? graph.edgesFrom(node) : graph.edgesInto(node)).filter(isTrigger);
  const users = new Set(graph.edgesInto(node).map(({ source }) => source));
  const names = (listener: GraphNode): boolean => users.has(listener) || users.has(graph.parentOf(listener)!);
  const between = [...users]
    .flatMap((user) => graph.edgesFrom(user))
    .filter((edge) => isTrigger(edge) && names(edge.target));
  return own.length > 0 || node.kind === 'Function' ? own : between;
}

/** The relations that `query` knows. */
export const PATTERNS = {
  callers_of: [
    'what calls it, dispatch included',
    (inquiry, node) =>
      ends(
        contentOf(inquiry, node).flatMap((callee) => [
          ...dependentEdges(inquiry.graph, callee),
          ...inquiry.graph.edgesFrom(callee).filter(({ target }) => target === callee),
        ]),
        ['CALLS'],
        'source',
      ),
  ],
  callees_of: ['what it calls', ({ graph }, node) => ends(graph.edgesFrom(node), ['CALLS'], 'target')],
  references_to: [
    'what uses it as a value or a type',
    ({ graph }, node) => ends(graph.edgesInto(node), ['REFERENCES', 'DEPENDS_ON'], 'source'),
  ],
  imports_of: [
    'the files that its file imports',
    (inquiry, node) =>
      ends(inquiry.graph.edgesFrom(fileOf(inquiry, node)), ['IMPORTS_FROM'], 'target', ({ file_path }) => ({
        import_target: file_path,
      })),
  ],
  importers_of: [
    'the files that import its file',
    (inquiry, node) =>
      ends(inquiry.graph.edgesInto(fileOf(inquiry, node)), ['IMPORTS_FROM'], 'source', ({ file_path: file }) => ({
        importer: file,
        file,
      })),
  ],
  children_of: ['what it contains', ({ graph }, node) => ({ nodes: [...graph.childrenOf(node)].sort(bySourceOrder) })],
  tests_for: [
    'the tests that reach it, nearest first',
    async (inquiry, node) => {
      const found = (await inquiry.analysis(TEST_REACH)).testsOf(contentOf(inquiry, node));
      const distances = new Map(found.map(({ test, distance }) => [test, distance]));
      return { nodes: [...distances.keys()], extra: (test) => ({ indirect: distances.get(test)! > 1 }) };
    },
  ],
  inheritors_of: [
    'what extends, implements or overrides it',
    ({ graph }, node) => ends(graph.edgesInto(node), ['INHERITS', 'IMPLEMENTS', 'OVERRIDES'], 'source'),
  ],
  handlers_of: [
    'what a route runs, its handler first',
    (inquiry, node) => {
      const route = routesByName(inquiry).get(node.qualified_name);
      const isHandler = ({ qualified_name }: GraphNode): boolean =>
        !!route && handlersOf(route).includes(qualified_name);
      const found = ends(inquiry.graph.edgesFrom(node), ['ROUTES_TO'], 'target', (run) => ({
        is_handler: isHandler(run),
      }));
      return { ...found, nodes: found.nodes.sort((a, b) => Number(isHandler(b)) - Number(isHandler(a))) };
    },
  ],
  endpoints_for: [
    'the routes that run it, nearest first',
    async (inquiry, node) => ({
      nodes: (await inquiry.analysis(TEST_REACH)).routesOf?.(contentOf(inquiry, node)).map(({ route }) => route) ?? [],
    }),
  ],
  consumers_of: [
    'what requests a route or its handler, or uses a package or a file that is not code',
    ({ graph }, node) => {
      const routes = graph.edgesInto(node).flatMap(({ kind, source }) => (kind === 'ROUTES_TO' ? source : []));
      return ends(
        [node, ...routes].flatMap((used) => graph.edgesInto(used)),
        ['REQUESTS', 'DEPENDS_ON'],
        'source',
      );
    },
  ],
  triggers_of: ['what it sets off', ({ graph }, node) => ends(graph.edgesFrom(node), ['TRIGGERS'], 'target')],
  triggered_by: ['what sets it off', ({ graph }, node) => ends(graph.edgesInto(node), ['TRIGGERS'], 'source')],
  publishers_of: [
    'what sends an event, or what a listener receives',
    ({ graph }, node) => ends(triggersOn(graph, node, 'target'), ['TRIGGERS'], 'source'),
  ],
  listeners_of: [
    'what receives an event, or what a sender sends',
    ({ graph }, node) => ends(triggersOn(graph, node, 'source'), ['TRIGGERS'], 'target'),
  ],
  file_summary: ['everything in its file', ({ graph }, node) => ({ nodes: [...graph.nodesIn(node.file_path)] })],
} satisfies Record<string, [description: string, find: (inquiry: Inquiry, node: GraphNode) => Found | Promise<Found>]>;
