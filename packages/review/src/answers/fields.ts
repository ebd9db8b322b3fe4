import { CrgError, type GraphEdge, type GraphNode } from '@crg/core';
import { shortName } from '@crg/reports';
import { fieldsOf, usesOfFields } from '@crg/resolver';
import type { Inquiry } from '../repository/inquiry.js';
import { lookUp } from './lookup.js';

/**
 * What `Owner.name` means where it is no node: a stand-in for the field, and the edges from its readers and writers.
 */
export function lookUpField(inquiry: Inquiry, given: string): { node: GraphNode; edges: GraphEdge[] } | undefined {
  const { graph, snapshot } = inquiry;
  const [, ownerName, name] = /^(.+)\.([^./:]+)$/.exec(given.trim()) ?? [];
  const named = ownerName ? lookUp(inquiry, ownerName) : undefined;
  if (!named || ('status' in named && named.status === 'not_found')) return undefined;
  const owners =
    'status' in named ? named.candidates.map(({ qualified_name }) => graph.node(qualified_name)!) : [named];
  const found = owners.flatMap((owner) => {
    const fields = fieldsOf(snapshot.world, owner.file_path, shortName(owner));
    // Some languages keep a sign before a field's name.
    const field = fields.find((one) => one.name === name || one.name.replace(/^\W/, '') === name);
    return field ? { owner, field } : [];
  });
  if (found.length === 0) return undefined;
  if (found.length > 1)
    throw new CrgError(`"${given}" may be ${found.map(({ field }) => field.qualifiedName).join(' or ')}.`, 'usage');
  const [{ owner, field }] = found;
  const node = { ...owner, name: field.name, qualified_name: field.qualifiedName };
  const uses = usesOfFields(snapshot.world, [field], snapshot.filesThatLookedUp([field.lookup]));
  return { node, edges: uses.map((use) => ({ ...use, source: graph.node(use.source)!, target: node })) };
}
