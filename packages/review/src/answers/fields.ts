import type { GraphEdge, GraphNode } from '@crg/core';
import { fieldsOf, usesOfFields } from '@crg/resolver';
import type { Inquiry } from '../repository/inquiry.js';
import { lookUp } from './lookup.js';

/**
 * What `Owner.name` means where it is no node: a stand-in for the field, and the edges from its readers and writers.
 */
export function lookUpField(inquiry: Inquiry, given: string): { node: GraphNode; edges: GraphEdge[] } | undefined {
  const { graph, snapshot } = inquiry;
  const [, ownerName, name] = /^(.+)\.([^./:]+)$/.exec(given.trim()) ?? [];
  const owner = ownerName ? lookUp(inquiry, ownerName) : undefined;
  if (!owner || 'status' in owner) return undefined;
  const localName = owner.qualified_name.slice(owner.file_path.length + 2);
  // Some languages keep a sign before a field's name.
  const field = fieldsOf(snapshot.world, owner.file_path, localName).find(
    (one) => one.name === name || one.name.replace(/^\W/, '') === name,
  );
  if (!field) return undefined;
  const node = { ...owner, name, qualified_name: field.qualifiedName };
  const uses = usesOfFields(snapshot.world, [field], snapshot.filesThatLookedUp([field.lookup]));
  return { node, edges: uses.map((use) => ({ ...use, source: graph.node(use.source)!, target: node })) };
}
