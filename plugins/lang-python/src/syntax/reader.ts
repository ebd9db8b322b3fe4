import { SyntaxNode, type Extent } from '@crg/tree-sitter';
import { NOT_PLAIN, Scanner } from './scanner.js';

/** Gives a node its role in its parent. */
export function as(field: string, node: SyntaxNode): SyntaxNode {
  node.field = field;
  return node;
}

/** The tokens of one file, and the steps that make nodes of them. */
export class Reader extends Scanner {
  readonly strings: Extent[] = [];
  /** The offset of a bracket right after `with`, which may hold `as`. */
  withBracket = -1;

  /** A node that ends with the last token that was read. */
  node(type: string, start: number, children: SyntaxNode[]): SyntaxNode {
    return new SyntaxNode(type, null, start, this.lastEnd, this.text, children);
  }

  /** The current token as a node. */
  leaf(type: string): SyntaxNode {
    const node = new SyntaxNode(type, null, this.start, this.end, this.text);
    this.advance();
    return node;
  }

  name(): SyntaxNode {
    if (this.token !== 'name') throw NOT_PLAIN;
    const node = new SyntaxNode('identifier', null, this.start, this.end, this.text, undefined, this.word);
    this.advance();
    return node;
  }

  /** A node of the current token and one child. */
  prefixed(type: string, child: (r: Reader) => SyntaxNode, field?: string): SyntaxNode {
    const { start } = this;
    this.advance();
    return this.node(type, start, [field ? as(field, child(this)) : child(this)]);
  }

  /** One or more, with commas between. */
  separated(item: (r: Reader) => SyntaxNode): SyntaxNode[] {
    const items = [item(this)];
    while (this.eat(',')) items.push(item(this));
    return items;
  }

  /** Reads items after `first` up to a closing token, and that token. A comma may follow the last. */
  until(
    closer: string,
    item: (r: Reader) => SyntaxNode,
    first = this.token === closer ? undefined : item(this),
  ): SyntaxNode[] {
    const items = first ? [first] : [];
    while (this.eat(',') && this.token !== closer) items.push(item(this));
    this.expect(closer);
    return items;
  }
}
