import type { DeclId, ExprId, QuerySource, SymbolId } from '@crg/core';
import type { FactsBuilder } from '@crg/resolver';
import { isDefinition, type Capture, type Match, type Role } from './captures.js';

/** Where in a file a match stands. */
export interface Frame {
  scope: DeclId;
  symbol: SymbolId;
  outer?: Frame;
  /** The locals so far that lead to no node, so that naming one is no site. */
  locals: Set<string>;
}

/** Records a match's facts, and returns its value if it has one. */
export type Reading = (reader: MatchReader, match: Match, frame: Frame) => ExprId | void;

/** What is particular to a language, outside its patterns. */
export interface Dialect extends Pick<QuerySource, 'selfName' | 'superName'> {
  /** Whether its queries capture `@argument`. Otherwise a call may have any. */
  hasOverloads: boolean;
  /** Global. */
  word: RegExp;
  /** A whole text such as `a.b.c`. */
  path: RegExp;
  /** Sticky. Its group `path` is what a type starts with. */
  type: RegExp;
}

export function dialectOf({ selfName, superName, word, typePrefix }: QuerySource, hasOverloads: boolean): Dialect {
  const one = `(?:${word?.source ?? String.raw`[\p{L}_$@][\p{L}\p{N}_$]*`})`;
  const path = `${one}(?:(?:\\.|::?|->)${one})*`;
  return {
    selfName,
    superName,
    hasOverloads,
    word: new RegExp(one, 'gu'),
    path: new RegExp(`^${path}$`, 'u'),
    type: new RegExp(`(?:${typePrefix?.source ?? ''})*(?<path>${path})`, 'uy'),
  };
}

const USES = new Set<Role>(['call', 'reference']);
const keyOf = ({ start, end }: Capture): string => `${start} ${end}`;

/** Turns one file's matches into facts. */
export class MatchReader {
  readonly #byExtent = new Map<string, Match>();
  /** A value that is also a definition or scope must be read inside that. */
  readonly #enclosing = new Map<string, Match>();
  readonly #values = new Map<Match, ExprId>();

  constructor(
    readonly facts: FactsBuilder,
    readonly dialect: Dialect,
    private readonly readings: Readonly<Partial<Record<Role, Reading>>>,
  ) {}

  readFile(matches: readonly Match[]): void {
    const index = (match: Match): void => {
      const key = keyOf(match.node);
      if (match.role === 'value' || (USES.has(match.role) && !this.#byExtent.has(key))) this.#byExtent.set(key, match);
      else if (match.role === 'scope' || isDefinition(match.role)) this.#enclosing.set(key, match);
      match.inner.forEach(index);
    };
    matches.forEach(index);
    this.readAll(matches, { scope: 0, symbol: 0, locals: new Set() });
  }

  readAll(matches: readonly Match[], frame: Frame): void {
    for (const match of matches) this.read(match, frame);
  }

  /** A match is read once: in its turn, or earlier if its value is wanted. */
  read(match: Match, frame: Frame): ExprId {
    if (this.#values.has(match)) return this.#values.get(match)!;
    this.#values.set(match, 0);
    const reading = this.readings[match.role];
    const value = (reading ? reading(this, match, frame) : this.readAll(match.inner, frame)) || 0;
    this.#values.set(match, value);
    return value;
  }

  /** Takes the match with this extent, which its taker then reads in its own way. */
  take(capture: Capture): Match | undefined {
    const match = this.#byExtent.get(keyOf(capture));
    if (match?.role !== 'reference' || this.#values.has(match)) return undefined;
    this.#values.set(match, 0);
    return match;
  }

  /** What a pattern says that this node is, or else the path that it spells. */
  valueOf(capture: Capture | undefined, frame: Frame): ExprId {
    if (!capture) return 0;
    const enclosing = this.#enclosing.get(keyOf(capture));
    const defined = enclosing && this.read(enclosing, frame);
    if (defined) return defined;
    const match = this.#byExtent.get(keyOf(capture));
    const isAsWritten = match?.node.text === capture.text;
    return (isAsWritten && this.read(match, frame)) || this.path(capture.text, frame.scope);
  }

  /** `a.b.c`; anything else is a value of unknown type. */
  path(text: string, scope: DeclId): ExprId {
    const [first, ...rest] = this.wordsOf(text);
    if (first === undefined) return 0;
    return rest.reduce((object, name) => this.facts.member(object, name), this.#root(first, scope));
  }

  wordsOf(text: string): string[] {
    return this.dialect.path.test(text) ? text.match(this.dialect.word)! : [];
  }

  /** What the type that starts here names. Its arguments are left out. */
  typeNamed(capture: Capture | undefined, scope: DeclId): ExprId {
    if (!capture) return 0;
    const { facts, dialect } = this;
    // A grammar may give each part of a qualified type a node of its own.
    const isAsWritten = facts.text.startsWith(capture.text, capture.start);
    dialect.type.lastIndex = isAsWritten ? capture.start : 0;
    const words = this.wordsOf(dialect.type.exec(isAsWritten ? facts.text : capture.text)?.groups!.path ?? '');
    const name = words.pop();
    if (name === undefined || words.length === 0) return name ? this.#root(name, scope) : 0;
    const qualifier = words.slice(1).reduce((object, word) => facts.member(object, word), this.#root(words[0], scope));
    // The qualifier is looked up as a value, since an object may hold types.
    return facts.member(facts.expression(['intersection', [qualifier]]), name);
  }

  /** A value of the type that starts here. Where a file is a type, the file stands for it. */
  typeOf(capture: Capture | undefined, scope: DeclId): ExprId {
    const named = this.typeNamed(capture, scope);
    return this.facts.first([this.facts.instance(named), named]);
  }

  isLocal(name: string, start: Frame): boolean {
    for (let frame: Frame | undefined = start; frame; frame = frame.outer) if (frame.locals.has(name)) return true;
    return false;
  }

  /** Whether a scope's declarations are at the top level of a file or package. */
  isTop(scope: DeclId): boolean {
    return scope === 0 || this.facts.declarations[scope].package !== undefined;
  }

  isType(scope: DeclId): boolean {
    return ['class', 'interface', 'extension'].includes(this.facts.declarations[scope].kind);
  }

  #root(name: string, scope: DeclId): ExprId {
    const { facts, dialect } = this;
    if (name === dialect.superName) return facts.expression(['super', scope]);
    const named = facts.name(name, scope);
    return name === dialect.selfName ? facts.first([facts.expression(['this', scope]), named]) : named;
  }
}

export const inside = (outer: Frame, scope: DeclId, symbol = outer.symbol): Frame => ({
  scope,
  symbol,
  outer,
  locals: new Set(),
});
