import type { EdgeRecord, SymbolFacts } from '@crg/core';
import type { Snapshot } from '@crg/indexer';
import { fieldsOf, usesOfFields, type Field, type World } from '@crg/resolver';
import type { Change } from './change.js';
import type { Rewired } from './rewired.js';
import { TOKEN } from './signatures.js';

/** The edge weight that puts a changed field's users ahead of those who only make an instance of its class. */
const FIELD_WEIGHT = 2;

/** A type's lines, less those of the symbols inside it. */
function ownText(text: string, symbols: readonly SymbolFacts[], type: SymbolFacts): string {
  const inner = symbols.filter(({ parent, lineStart }) => symbols[parent] === type && lineStart > type.lineStart);
  const isOwn = (line: number): boolean =>
    line >= type.lineStart &&
    line <= type.lineEnd &&
    !inner.some((one) => line >= one.lineStart && line <= one.lineEnd);
  return text
    .split('\n')
    .filter((_, at) => isOwn(at + 1))
    .join('\n');
}

/**
 * The tokens that declare each field. Facts hold none, so they run from the clause that first names it to the next
 * such.
 */
function declarationsIn(text: string, fields: readonly Field[]): Map<string, string> {
  const written = new Map<string, string>();
  let [current, clause, isAnnotation] = ['', '', false];
  for (const [token] of `${text}\n`.matchAll(TOKEN)) {
    if (/^(\/[/*]|#\s|[^\S\n]$)/.test(token)) continue;
    if (!/^[\n;,{}]$/.test(token)) {
      if (!clause) isAnnotation = /^[@[#]$/.test(token);
      if (!written.has(token) && fields.some(({ name }) => name === token)) {
        written.set((current = token), '');
        isAnnotation = false;
      }
      clause += `${token} `;
    } else if (!isAnnotation) {
      if (current) written.set(current, written.get(current) + clause);
      clause = '';
    }
  }
  return written;
}

function fieldsIn(
  revision: { world: World; textOf(path: string): string | undefined },
  path: string,
  localName: string,
): { fields: Field[]; written: Map<string, string> } {
  const fields = fieldsOf(revision.world, path, localName);
  const symbols = fields.length > 0 ? revision.world.factsOf(path)!.symbols : [];
  const type = symbols.find((symbol) => symbol.localName === localName);
  return { fields, written: declarationsIn(type ? ownText(revision.textOf(path) ?? '', symbols, type) : '', fields) };
}

/** The readers and writers of the fields that a change edits or removes. */
export function fieldUsersOf({ seeds, comparison }: Change, head: Snapshot): Rewired[] {
  const [edited, removed]: Field[][] = [[], []];
  for (const { node, change } of seeds) {
    if ((node.kind !== 'Class' && node.kind !== 'Type') || change === 'added' || change === 'deleted') continue;
    const localName = node.qualified_name.slice(node.file_path.length + 2);
    const [before, after] = [comparison, head].map((revision) => fieldsIn(revision, node.file_path, localName));
    edited.push(...after.fields.filter(({ name }) => before.written.get(name) !== after.written.get(name)));
    removed.push(...before.fields.filter(({ name }) => !after.fields.some((field) => field.name === name)));
  }
  const usesIn = (world: World, fields: Field[]): EdgeRecord[] =>
    usesOfFields(world, fields, head.filesThatLookedUp(fields.map(({ lookup }) => lookup)));
  return [...usesIn(head.world, edited), ...usesIn(comparison.world, removed)].flatMap((use) => {
    const node = head.graph.node(use.source);
    return node ? { node, via: node.kind === 'Test' ? use : { ...use, weight: FIELD_WEIGHT } } : [];
  });
}
