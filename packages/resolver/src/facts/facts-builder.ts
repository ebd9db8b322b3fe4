import type {
  Argument,
  Declaration,
  DeclId,
  Expression,
  ExprId,
  FileFacts,
  Site,
  SiteRole,
  SymbolFacts,
  SymbolId,
  SymbolKind,
  Trait,
} from '@crg/core';
import { ExpressionTable } from './expression-table.js';
import { hashSpans, type Lexicon, type Range } from './token-hashes.js';

/** A node of the graph as a parser describes it. Offsets count UTF-16 code units. */
export interface SymbolDraft {
  kind: SymbolKind;
  name: string;
  parent: SymbolId;
  /** Decorators included. */
  start: number;
  end: number;
  /** Where the signature ends. Without it the symbol has none, and any change to it is `modified`. */
  bodyStart?: number;
  /** Its owner's dotted name, where that is not the symbol around it: the `Type` of a Go method. */
  owner?: string;
  /** Parameter types, `int,String`. They tell overloads apart; other namesakes are numbered. */
  overloadKey?: string;
  isTest?: boolean;
  traits?: Trait[];
}

/** Collects one file's facts, and works out names, lines and token hashes. */
export class FactsBuilder {
  /** A parser may fill in a declaration or symbol after adding it. */
  readonly declarations: Declaration[] = [{ kind: 'file', name: '', parent: 0, symbol: 0 }];
  readonly symbols: SymbolDraft[];
  readonly #table = new ExpressionTable();
  readonly expressions: Expression[] = this.#table.expressions;
  readonly #lastDeclared = new Map<string, DeclId>();
  readonly #sites: Site[] = [];
  readonly #ranges: Range[] = [];
  readonly #errorLines = new Set<number>();
  readonly #lineStarts = [0];

  constructor(
    readonly path: string,
    readonly text: string,
    private readonly lexicon: Lexicon = {},
  ) {
    for (let at = text.indexOf('\n'); at >= 0 && at + 1 < text.length; at = text.indexOf('\n', at + 1))
      this.#lineStarts.push(at + 1);
    this.symbols = [
      { kind: 'Variable', name: path.slice(path.lastIndexOf('/') + 1), parent: 0, start: 0, end: text.length },
    ];
  }

  /** Equal expressions share one id. */
  expression(expression: Expression): ExprId {
    return this.#table.idOf(expression);
  }

  /** A name as seen from here: declare an assignment's target after building its value. */
  name(name: string, scope: DeclId): ExprId {
    return this.#table.idOf(['name', name, scope, (this.#lastDeclared.get(name) ?? 0) + 1]);
  }

  member(object: ExprId, name: string): ExprId {
    return this.#table.idOf(['member', object, name]);
  }

  call(callee: ExprId, args: readonly Argument[] = [], typeArgs?: readonly ExprId[]): ExprId {
    return this.expression(typeArgs?.length ? ['call', callee, args, typeArgs] : ['call', callee, args]);
  }

  instance(type: ExprId, typeArgs?: readonly ExprId[]): ExprId {
    return type && this.expression(typeArgs?.length ? ['instance', type, typeArgs] : ['instance', type]);
  }

  builtin(name: string, typeArgs?: readonly ExprId[]): ExprId {
    return this.expression(typeArgs?.length ? ['builtin', name, typeArgs] : ['builtin', name]);
  }

  /** Unknown options are left out. */
  union(options: readonly ExprId[]): ExprId {
    return this.#choice('union', options);
  }

  first(options: readonly ExprId[]): ExprId {
    return this.#choice('first', options);
  }

  declare(declaration: Declaration): DeclId {
    const id = this.declarations.push(declaration) - 1;
    this.#lastDeclared.set(declaration.name, id);
    return id;
  }

  /** The latest declaration of a name, in any scope. The file's if there is none. */
  lastDeclared(name: string): DeclId {
    return this.#lastDeclared.get(name) ?? 0;
  }

  symbol(draft: SymbolDraft): SymbolId {
    // A syntax error may leave a definition without its name, and only the file has none.
    draft.name ||= '_';
    return this.symbols.push(draft) - 1;
  }

  site(role: SiteRole, expression: ExprId, source: SymbolId, offset: number): void {
    if (expression) this.#sites.push([role, expression, source, this.lineAt(offset)]);
  }

  /** Text that changes no symbol: a comment, docstring, import or export. */
  ignore(start: number, end: number): void {
    if (end > start) this.#ranges.push([start, end, 'ignore']);
  }

  /** Text in which every space counts and no comment opens: a string or regular expression. */
  verbatim(start: number, end: number): void {
    if (end > start) this.#ranges.push([start, end, 'verbatim']);
  }

  /** Layout with a meaning, such as the end of an indented block. */
  mark(offset: number): void {
    this.#ranges.push([offset, offset, 'mark']);
  }

  syntaxError(offset: number): void {
    this.#errorLines.add(this.lineAt(offset));
  }

  lineAt(offset: number): number {
    const starts = this.#lineStarts;
    let low = 0;
    let high = starts.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (starts[middle] <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  finish(): FileFacts {
    const spans = this.symbols.map(({ start, end, bodyStart }) => ({ start, end, bodyStart: bodyStart ?? start }));
    const hashes = hashSpans(this.text, spans, this.#ranges, this.lexicon);
    const localNames = this.#localNames();
    const symbols = this.symbols.map((draft, id): SymbolFacts => {
      const parentName = draft.owner?.split('.').at(-1) ?? (draft.parent ? this.symbols[draft.parent].name : undefined);
      return {
        kind: id ? draft.kind : 'File',
        name: draft.name,
        localName: localNames[id],
        parent: draft.parent,
        parentName,
        lineStart: this.lineAt(draft.start),
        lineEnd: this.lineAt(Math.max(draft.start, draft.end - 1)),
        tokenHash: hashes[id][0],
        signatureHash: hashes[id][1],
        isTest: draft.isTest || undefined,
        traits: draft.traits?.length ? draft.traits : undefined,
      };
    });
    const errorLines = [...this.#errorLines].sort((a, b) => a - b);
    return { symbols, declarations: this.declarations, expressions: this.expressions, sites: this.#sites, errorLines };
  }

  #localNames(): string[] {
    const siblingKey = ({ owner, parent, name }: SymbolDraft): string => `${owner ?? parent} ${name}`;
    const namesakes = new Map<string, number>();
    const rivals = this.symbols.some(({ overloadKey }) => overloadKey !== undefined) ? this.symbols.slice(1) : [];
    for (const key of rivals.map(siblingKey)) namesakes.set(key, (namesakes.get(key) ?? 0) + 1);
    const taken = new Map<string, number>();
    const names = [''];
    for (const draft of this.symbols.slice(1)) {
      const owner = draft.owner ?? names[draft.parent];
      const isOverload = draft.overloadKey !== undefined && namesakes.get(siblingKey(draft))! > 1;
      const name = `${owner ? `${owner}.` : ''}${draft.name}${isOverload ? `(${draft.overloadKey})` : ''}`;
      let count = taken.get(name) ?? 0;
      // A test's title may itself end like a suffix.
      while (count > 0 && taken.has(`${name}#${count + 1}`)) count++;
      const unique = count > 0 ? `${name}#${count + 1}` : name;
      if (count > 0) taken.set(unique, 1);
      taken.set(name, count + 1);
      names.push(unique);
    }
    return names;
  }

  #choice(kind: 'union' | 'first', options: readonly ExprId[]): ExprId {
    if (options.length < 2) return options.length > 0 ? options[0] : 0;
    const known = (options.length > 2 || options[0] === options[1] ? [...new Set(options)] : options).filter(Boolean);
    return known.length > 1 ? this.expression([kind, known]) : known.length > 0 ? known[0] : 0;
  }
}
