import type { GraphNode, Slot } from '@crg/core';
import { decodeLanguage, decodeNodes, decodeRow } from './node-codec.js';
import { nodeOf, type NodeRow } from './node-rows.js';

/** Each costs a search of the text, so without a limit, reading all of a file singly would take quadratic time. */
const MAX_SINGLE_READS = 8;

interface Whole {
  inOrder: GraphNode[];
  /** By slot. */
  parents: GraphNode[];
}

/**
 * The nodes of one file. A wide question wants only a few of most files, so the first are decoded singly. Each is made
 * once.
 */
export class ShardNodes {
  private readonly bySlot: (GraphNode | undefined)[] = [];
  private readonly singles: GraphNode[] = [];
  private decoded?: Whole;
  private byName?: Map<string, GraphNode>;

  constructor(
    private text: string,
    private readonly path: string,
    private firstId: number,
  ) {}

  get whole(): Whole {
    if (this.decoded) return this.decoded;
    const { language, rows } = decodeNodes(this.text);
    const inOrder = rows.map((row) => this.bySlot[row.slot] ?? this.make(language, row));
    const parents = new Array<GraphNode>(this.bySlot.length);
    for (let at = 1; at < rows.length; at++) parents[rows[at].slot] = inOrder[rows[at].parent];
    this.text = '';
    return (this.decoded = { inOrder, parents });
  }

  at(slot: Slot): GraphNode | undefined {
    if (this.decoded || this.bySlot[slot]) return this.bySlot[slot];
    const row = this.singles.length < MAX_SINGLE_READS ? decodeRow(this.text, slot) : undefined;
    if (row) this.singles.push(this.make(decodeLanguage(this.text), row));
    // Only the whole text can tell a vacant slot from damage.
    else void this.whole;
    return this.bySlot[slot];
  }

  named(qualifiedName: string): GraphNode | undefined {
    const single = this.decoded ? undefined : this.singles.find((node) => node.qualified_name === qualifiedName);
    return (
      single ??
      (this.byName ??= new Map(this.whole.inOrder.map((node) => [node.qualified_name, node]))).get(qualifiedName)
    );
  }

  /** Gives the nodes their ids in the next state's graph. */
  renumber(firstId: number): void {
    if (firstId === this.firstId) return;
    for (const node of this.decoded?.inOrder ?? this.singles) (node as { id: number }).id += firstId - this.firstId;
    this.firstId = firstId;
  }

  private make(language: string, row: NodeRow): GraphNode {
    return (this.bySlot[row.slot] = nodeOf(this.path, language, row, this.firstId));
  }
}
