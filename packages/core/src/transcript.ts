import type { DeclId, ExprId, SymbolId } from './ids.js';

/**
 * A value as it is written. Expressions keep only types; a term also keeps texts, the items of lists and the lines of
 * calls. A string is a text, and a number the expression that says all there is to say.
 */
export type Term =
  | string
  | ExprId
  /** Texts or lists, one after the other: a template or a concatenation. */
  | { readonly join: readonly Term[] }
  | { readonly list: readonly Term[] }
  /** A key of 0 spreads its value. */
  | { readonly map: readonly (readonly [key: Term, value: Term])[] }
  /** In a list or among arguments. As a variable's value, each item in turn. */
  | { readonly spread: Term }
  | { readonly either: readonly Term[] }
  | { readonly member: string; readonly of: Term }
  /** An index into `Transcript.calls`. */
  | { readonly call: number }
  | { readonly lambda: DeclId; readonly line: number; readonly lastLine: number };

export interface WrittenCall {
  readonly callee: Term;
  readonly args: readonly Term[];
  readonly keywords?: readonly (readonly [keyword: string, value: Term])[];
  readonly typeArgs?: readonly ExprId[];
  /** The same call among the file's expressions, if it is there. */
  readonly expression?: ExprId;
  /** Set if it is given a path, or what a maker made. The callee is then read with its arguments. */
  isHanded?: true;
  readonly scope: DeclId;
  readonly source: SymbolId;
  /** From the callee's last name to the end of the arguments. */
  readonly line: number;
  readonly lastLine: number;
}

/** The parts of a file that a framework may read, as they are written. */
export interface Transcript {
  readonly calls: readonly WrittenCall[];
  /** What a variable is given, or what a function returns. A declaration may have several. */
  readonly values: readonly (readonly [declaration: DeclId, value: Term])[];
  /** What is added to a list later: `+=`. */
  readonly additions: readonly (readonly [declaration: DeclId, items: Term])[];
  /** Annotations and attributes too. */
  readonly decorators: readonly (readonly [declaration: DeclId, decorator: Term])[];
}

/** The names of the calls that the frameworks of one language read. A parser transcribes those. */
export interface Cues {
  readonly calls: ReadonlySet<string>;
  /** The calls that make a router, a client or the like. A call that is handed one is transcribed too. */
  readonly makers: ReadonlySet<string>;
}
