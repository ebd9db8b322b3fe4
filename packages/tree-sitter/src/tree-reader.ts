import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { Language, Parser } from 'web-tree-sitter';
import { loadRuntime, withCursor, type CursorCalls } from './cursor.js';
import { SyntaxNode } from './syntax-node.js';

/**
 * A global pattern, which sees no comments and `"__"` for each string, and what the grammar should read instead. The
 * length stays.
 */
export type Repair = readonly [pattern: RegExp, rewrite: (match: string) => string];

/** A tree-sitter grammar, and what to do with its node types. */
export interface Grammar {
  wasm: URL;
  comments: readonly string[];
  /** Nodes whose inner spaces count. */
  strings: readonly string[];
  /** Nodes whose children are never read. */
  leaves?: readonly string[];
  /** Keywords and operators to keep as nodes. */
  tokens?: readonly string[];
  /** Blanks out what the grammar cannot read. Every offset must stay as it is. */
  prepare?(text: string): string;
  /**
   * What the grammar reads in place of valid code that it would misread. The length stays, and nodes keep the text as
   * written.
   */
  disguise?(text: string): string;
  /** Corrects, in place, a tree that the grammar got wrong. */
  mend?(root: SyntaxNode, text: string): void;
  /**
   * Tried together on a file with a syntax error, for valid code that the grammar cannot read. Nodes keep the text as
   * written.
   */
  repairs?: readonly Repair[];
  /** Brackets that make a harmless statement, for a language in which a block ends with its last one. */
  filler?: readonly [open: string, close: string];
}

export type Extent = readonly [start: number, end: number];

export interface SyntaxTree {
  root: SyntaxNode;
  comments: Extent[];
  strings: Extent[];
  /** The offsets of syntax errors. */
  errors: number[];
}

/** Node.js has it, and only the DOM's types describe it. */
declare const WebAssembly: { Module: new (bytes: Uint8Array) => object };

const KEPT = 1;
const COMMENT = 2;
const STRING = 4;
const LEAF = 8;
const ERROR_TYPE = 0xffff;
/** Rules recurse, so deeper nodes are dropped and reported like a syntax error. */
export const MAX_DEPTH = 1000;

/** Parses text and copies each tree in one cursor pass: a call into WebAssembly costs far more than a property read. */
export class TreeReader {
  readonly #roles = new Uint8Array(ERROR_TYPE + 1);

  static async load(grammar: Grammar): Promise<TreeReader> {
    const { Language, Parser } = await import('web-tree-sitter');
    const calls = await loadRuntime();
    const loadNow = (other: Grammar): TreeReader =>
      new TreeReader(
        calls,
        new Parser(),
        Language.loadSync(new WebAssembly.Module(readFileSync(other.wasm))),
        other,
        loadNow,
      );
    return new TreeReader(calls, new Parser(), await Language.load(await readFile(grammar.wasm)), grammar, loadNow);
  }

  private constructor(
    private readonly calls: CursorCalls,
    private readonly parser: Parser,
    private readonly language: Language,
    private readonly grammar: Grammar,
    /** Gives a reader of another grammar, in the middle of synchronous work. */
    readonly loadNow: (grammar: Grammar) => TreeReader,
  ) {
    const { comments, strings, leaves = [], tokens = [] } = grammar;
    parser.setLanguage(language);
    language.types.forEach((type, id) => {
      if (!language.nodeTypeIsNamed(id)) this.#roles[id] = tokens.includes(type) ? KEPT | LEAF : 0;
      else if (comments.includes(type)) this.#roles[id] = COMMENT;
      else this.#roles[id] = KEPT | (strings.includes(type) ? STRING : 0) | (leaves.includes(type) ? LEAF : 0);
    });
    this.#roles[ERROR_TYPE] = KEPT;
  }

  read(text: string): SyntaxTree {
    return this.#read(text, text, 0);
  }

  /**
   * Reads `code` as if it stood between two texts. It is what `source` holds from `start` on, and the grammar left as
   * tokens.
   */
  readFragment(source: string, start: number, [before, code, after]: readonly [string, string, string]): SyntaxTree {
    return this.#read(before + code + after, source, start - before.length);
  }

  #read(text: string, source: string, shift: number): SyntaxTree {
    const tree = this.parser.parse(this.grammar.disguise?.(text) ?? text)!;
    try {
      const { hasError } = tree.rootNode;
      const copy = withCursor(this.calls, tree, (cursor) => this.#copy(cursor, source, shift, hasError));
      this.grammar.mend?.(copy.root, source);
      return copy;
    } finally {
      tree.delete();
    }
  }

  #copy(cursor: number, text: string, shift: number, hasError: boolean): SyntaxTree {
    const { types, fields } = this.language;
    const { calls } = this;
    const root = new SyntaxNode(types[calls.typeId(cursor)] ?? 'ERROR', null, 0, text.length, text);
    const tree: SyntaxTree = { root, comments: [], strings: [], errors: root.type === 'ERROR' ? [0] : [] };
    const parents = [root];
    let commentEnd = -1;
    let codeEnd = 0;
    if (!calls.gotoFirstChild(cursor)) return tree;
    for (;;) {
      const typeId = calls.typeId(cursor);
      const role = this.#roles[typeId];
      if (hasError && (typeId === ERROR_TYPE || calls.isMissing(cursor))) tree.errors.push(calls.start(cursor) + shift);
      if (role === COMMENT) {
        let before = calls.start(cursor) + shift;
        tree.comments.push([before, calls.end(cursor) + shift]);
        while (before > commentEnd && text.charCodeAt(before - 1) <= 32) before--;
        if (before !== commentEnd) codeEnd = before;
        commentEnd = tree.comments.at(-1)![1];
      } else if (role) {
        const node = new SyntaxNode(
          (parents.length <= MAX_DEPTH && types[typeId]) || 'ERROR',
          fields[calls.fieldId(cursor)],
          calls.start(cursor) + shift,
          calls.end(cursor) + shift,
          text,
        );
        parents[parents.length - 1].add(node);
        if (role & STRING) tree.strings.push([node.start, node.end]);
        if (parents.length > MAX_DEPTH) tree.errors.push(node.start);
        else if (!(role & LEAF) && calls.gotoFirstChild(cursor)) {
          parents.push(node);
          continue;
        }
      }
      while (!calls.gotoNextSibling(cursor)) {
        const done = parents.pop()!;
        if (done === root) return tree;
        // An indented block takes in the comments after it.
        if (done.end === commentEnd) done.end = Math.max(done.start, codeEnd);
        calls.gotoParent(cursor);
      }
    }
  }
}
