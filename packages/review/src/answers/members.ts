import { CrgError, type Graph, type GraphEdge, type GraphNode } from '@crg/core';
import { shortName } from '@crg/reports';
import { fieldsOf, usesOfFields } from '@crg/resolver';
import type { Inquiry } from '../repository/inquiry.js';
import { lookUp, type Unresolved, withoutSuffix } from './lookup.js';

export interface Target {
  /** A field is no node, and has a stand-in. */
  node: GraphNode;
  /** Only for a field: the edges from its readers and writers. */
  fieldUses?: GraphEdge[];
}

const basesOf = (graph: Graph, type: GraphNode): GraphNode[] =>
  graph.edgesFrom(type).flatMap(({ kind, target }) => (kind === 'INHERITS' || kind === 'IMPLEMENTS' ? target : []));

function ownMembers({ graph, snapshot }: Inquiry, owner: GraphNode, name: string): Target[] {
  const fields = fieldsOf(snapshot.world, owner.file_path, shortName(owner));
  // Some languages keep a sign before a field's name.
  const field = fields.find((one) => one.name === name || one.name.replace(/^\W/, '') === name);
  if (!field) return graph.childrenOf(owner).flatMap((node) => (withoutSuffix(node.name) === name ? { node } : []));
  const node = { ...owner, name: field.name, qualified_name: field.qualifiedName };
  const uses = usesOfFields(snapshot.world, [field], snapshot.filesThatLookedUp([field.lookup]));
  return [{ node, fieldUses: uses.map((use) => ({ ...use, source: graph.node(use.source)!, target: node })) }];
}

/** The members of this name in these types, or else in their nearest bases. */
function nearestMembers(inquiry: Inquiry, types: readonly GraphNode[], name: string): Target[] {
  const seen = new Set(types);
  for (let level = types; level.length > 0;) {
    const found = level.flatMap((type) => ownMembers(inquiry, type, name));
    if (found.length > 0) return found;
    level = level.flatMap((type) => basesOf(inquiry.graph, type)).filter((base) => !seen.has(base) && seen.add(base));
  }
  return [];
}

/** As `lookUp`, but `Owner.name` may also be a field, or a member that the owner inherits. */
export function lookUpTarget(inquiry: Inquiry, given: string): Target | Unresolved {
  const found = lookUp(inquiry, given);
  if (!('status' in found)) return { node: found };
  const [, ownerName, name] = /^(.+)\.([^./:]+)$/.exec(given.trim()) ?? [];
  const named = found.status === 'not_found' && ownerName ? lookUp(inquiry, ownerName) : undefined;
  if (!named || ('status' in named && named.status === 'not_found')) return found;
  const owners =
    'status' in named ? named.candidates.map(({ qualified_name }) => inquiry.graph.node(qualified_name)!) : [named];
  const members = nearestMembers(inquiry, owners, name);
  if (members.length > 1)
    throw new CrgError(`"${given}" may be ${members.map(({ node }) => node.qualified_name).join(' or ')}.`, 'usage');
  return members[0] ?? found;
}
