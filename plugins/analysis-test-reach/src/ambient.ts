import { appendTo, isBundle, type Graph, type GraphNode } from '@crg/core';
import { isHandling, isUse, ownerOf, subtypesOf } from './relations.js';

/** A variable that no code reads is there for outside code, as a setting is. */
function isTopLevel(graph: Graph, code: GraphNode): boolean {
  if (code.kind === 'Variable') return graph.edgesInto(code).length === 0;
  return code.kind === 'File' || code.traits.includes('on-load');
}

/** Top-level code may have put an instance in a registry, where any Test finds it. */
export const isMadeOnImport = (graph: Graph, type: GraphNode): boolean =>
  graph.edgesInto(type).some((edge) => !edge.source.is_test && isTopLevel(graph, edge.source) && isUse(graph, edge));

/** No code names it, so whatever makes it is out of sight: a config file, an injector or a scan of its package. */
function isMadeUnseen(graph: Graph, type: GraphNode): boolean {
  const isOwn = (source: GraphNode): boolean => source === type || graph.parentOf(source) === type;
  return type.kind === 'Class' && graph.edgesInto(type).every(({ source }) => isOwn(source));
}

/** Nothing is seen to take in its code: a module that is mixed in at run time, or an enum. */
const isMixedInUnseen = (graph: Graph, method: GraphNode, owner: GraphNode): boolean =>
  owner.kind === 'Type' &&
  graph.parentOf(method) === owner &&
  !method.traits.some((trait) => trait === 'abstract' || trait === 'static') &&
  subtypesOf(graph, owner).length === 0;

/** Its framework makes a controller for a request, and hands it to no other code. */
const isController = (graph: Graph, type: GraphNode): boolean =>
  type.kind === 'Class' &&
  graph
    .childrenOf(type)
    .some((method) => graph.edgesInto(method).some((edge) => isHandling(graph, edge) && edge.kind === 'ROUTES_TO'));

const isAmbient = (graph: Graph, owner: GraphNode): boolean =>
  owner.kind === 'Function' ||
  isMadeOnImport(graph, owner) ||
  (isMadeUnseen(graph, owner) && !isController(graph, owner));

/** A method whose type is not in its file. It may be one from outside, which no Test is seen to construct. */
const isAddedToStranger = (graph: Graph, method: GraphNode): boolean =>
  method.kind === 'Function' && !!method.parent_name && graph.parentOf(method)?.kind === 'File';

interface Names {
  methods: Map<string, GraphNode[]>;
  callers: Map<string, GraphNode[]>;
}

/** The classes and objects of which any Test may meet an instance without making it. */
export class Ambient {
  readonly #known = new Map<GraphNode, boolean>();
  #lazyNames: Names | undefined;

  constructor(private readonly graph: Graph) {}

  /** Their methods of this name. */
  methodsNamed(name: string): GraphNode[] {
    return this.#names.methods.get(name)?.filter((method) => this.#hasMethod(method)) ?? [];
  }

  /** What may call one of their methods by its name alone. */
  callersOf(node: GraphNode): readonly GraphNode[] {
    return (this.#hasMethod(node) && this.#names.callers.get(node.name)) || [];
  }

  #hasMethod(node: GraphNode): boolean {
    const { graph } = this;
    if (node.is_test || node.traits.includes('constructor') || isBundle(node.file_path)) return false;
    const owner = ownerOf(graph, node);
    if (!owner) return isAddedToStranger(graph, node);
    if (!this.#known.has(owner)) this.#known.set(owner, isAmbient(graph, owner));
    return this.#known.get(owner)! || isMixedInUnseen(graph, node, owner);
  }

  get #names(): Names {
    if (this.#lazyNames) return this.#lazyNames;
    const names: Names = { methods: new Map(), callers: new Map() };
    for (const file of this.graph.files()) {
      for (const node of this.graph.nodesIn(file)) {
        if (node.kind === 'Function' && node.parent_name) appendTo(names.methods, node.name, node);
        for (const name of node.possibleCalls) appendTo(names.callers, name, node);
      }
    }
    return (this.#lazyNames = names);
  }
}
