import type { SymbolKind, Trait } from './graph.js';
import type { DeclId, ExprId, SymbolId } from './ids.js';
import type { Transcript } from './transcript.js';

/** By position, by keyword, or spread: `*` over positions and `**` over keywords. */
export type Argument = ExprId | readonly [keyword: string, value: ExprId];

/** The keyword of an argument that goes to the last parameter, whatever its name: a trailing lambda. */
export const LAST_PARAMETER = '{}';

/**
 * One grammar covers values and types: a type annotation is an expression that yields a value of that type, so a
 * cast is just its type. Expressions make no edges; only sites do. A parser may therefore spell `await x` or a loop's
 * element as members of the language's library types.
 */
export type Expression =
  | readonly ['unknown']
  /**
   * Looked up from `scope` outwards. Of several assignments, the last one declared before `at` wins. With an `at` of 0,
   * a type that may be reopened lends only its own members as `scope`, so the name may be one of its supertypes.
   */
  | readonly ['name', name: string, scope: DeclId, at: DeclId]
  | readonly ['member', object: ExprId, name: string]
  /**
   * A `member`, or one of the functions in scope under `name` whose `Receiver` parameter takes its object: an extension
   * method.
   */
  | readonly ['extended', member: ExprId, name: ExprId]
  /** Calling a class constructs it. */
  | readonly ['call', callee: ExprId, args: readonly Argument[], typeArgs?: readonly ExprId[]]
  | readonly ['new', type: ExprId, args: readonly Argument[], typeArgs?: readonly ExprId[]]
  /** The receiver of the method around `scope`. As a return type it stays the caller's own type. */
  | readonly ['this', scope: DeclId]
  | readonly ['super', scope: DeclId]
  /** A lambda, function type, class expression or object literal. */
  | readonly ['declared', declaration: DeclId]
  /** What an import specifier means, by `Language.resolveModule`. */
  | readonly ['module', specifier: string]
  /** A package by its full dotted name; '' is the root. */
  | readonly ['package', name: string]
  /** A value of the type that `type`, a name or member, denotes. */
  | readonly ['instance', type: ExprId, typeArgs?: readonly ExprId[]]
  /** A value of a type in the language's prelude, whatever shadows its name: for literals. */
  | readonly ['builtin', name: string, typeArgs?: readonly ExprId[]]
  /** The class of a value: `type[T]`, `x.constructor`. */
  | readonly ['classOf', value: ExprId]
  | readonly ['union', options: readonly ExprId[]]
  | readonly ['intersection', parts: readonly ExprId[]]
  /** The first option about which anything is known. */
  | readonly ['first', options: readonly ExprId[]]
  | readonly ['tuple', items: readonly ExprId[]]
  /** One position of a tuple; of anything else, the member named like `[0]`. */
  | readonly ['item', tuple: ExprId, position: number]
  /**
   * The type that a call expects for one of its arguments: the `context` of a callback. `result` is what is expected of
   * the call.
   */
  | readonly ['expected', call: ExprId, argument: number, result?: ExprId]
  /** The `Injectable` declaration that a framework passes for this name; see `Language.injectionSources`. */
  | readonly ['injected', name: string, scope: DeclId];

export type DeclarationKind =
  | 'file'
  /** A scope without a name. A narrowed variable is a block that declares the name again. */
  | 'block'
  | 'namespace'
  | 'class'
  | 'interface'
  /** An object literal or an anonymous structural type. */
  | 'object'
  /** Members added to the type `type` from elsewhere: Go methods, `impl`, partial classes. Named like that type. */
  | 'extension'
  /** In a type, the name `()` is a call signature and `new()` a construct signature. */
  | 'function'
  | 'variable'
  | 'parameter'
  /** Another name for the type in `type`. */
  | 'alias'
  | 'typeParameter'
  /** Another name for whatever `value` denotes. */
  | 'import';

/** Bits of `Declaration.flags`. */
export const Flag = {
  /** Invisible to other files: not exported, or file-static. */
  Hidden: 1 << 0,
  /**
   * Visible to other files only: the new name in `export { a as b }`. Also a type whose members all lie in extensions,
   * which several files may declare: the first that is not `Conditional` stands for them all.
   */
  ExportOnly: 1 << 1,
  Static: 1 << 2,
  /** A member that only its own class can use, and that nothing overrides. */
  Private: 1 << 3,
  /** A method that every concrete subtype must have. */
  Abstract: 1 << 4,
  Constructor: 1 << 5,
  /** A getter or property: naming it yields what it returns. */
  Getter: 1 << 6,
  Setter: 1 << 7,
  /** A signature without a body. Calls are checked against these, and lead to the namesake that has a body. */
  Signature: 1 << 8,
  /** A parameter that may be left out, or a member that implementers may lack. */
  Optional: 1 << 9,
  /**
   * A parameter that takes the remaining positions. Its `type` is the container; the first type argument is the
   * element.
   */
  Rest: 1 << 10,
  KeywordRest: 1 << 11,
  KeywordOnly: 1 << 12,
  PositionalOnly: 1 << 13,
  /** A parameter that the receiver fills: `self`, `cls`. */
  Receiver: 1 << 14,
  /** An assignment that may not run, so the one before it still counts. */
  Conditional: 1 << 15,
  /** A function whose callers' arguments cannot be judged: plain JavaScript, or wrapped by an unknown decorator. */
  AnyArguments: 1 << 16,
  /** A function whose `this` is that of the code around it. */
  Arrow: 1 << 17,
  Injectable: 1 << 18,
  /** A class or file that may have members which no declaration shows, so a missing one proves nothing. */
  Open: 1 << 19,
  /** A field whose members count as the owner's: Go's embedding. */
  Embedded: 1 << 20,
  /** A function that runs with the class as its receiver: `@classmethod`. */
  ClassReceiver: 1 << 21,
  /** A declaration whose members live in the enclosing scope as well: a C enum, an anonymous namespace. */
  Transparent: 1 << 22,
  /** Less than public: no part of a package's API, and no method that a framework runs for being public. */
  Restricted: 1 << 23,
  /** A method that says that it overrides one, which may lie outside the repository. */
  Override: 1 << 24,
  /** A function whose result must be awaited. */
  Async: 1 << 25,
  /** A function that is declared to give nothing, or a value of which no member can be taken. */
  BareResult: 1 << 26,
  /** A type that any class with its members suits, without saying so: Python's protocols. */
  Structural: 1 << 27,
} as const;

/** Anything that has a name or opens a scope, locals included. Declarations are listed in source order. */
export interface Declaration {
  kind: DeclarationKind;
  /** '' for what has none. */
  name: string;
  parent: DeclId;
  /** The node that stands for it, if any. */
  symbol?: SymbolId;
  flags?: number;
  /** The declared type; a function's return type; a type parameter's bound. It beats `value`. */
  type?: ExprId;
  /** What is assigned; what a function returns; a type parameter's default; what a file as a whole exports. */
  value?: ExprId;
  /** Supertypes, as `instance` expressions. They give INHERITS edges, or IMPLEMENTS from a class to an interface. */
  bases?: ExprId[];
  /** Like `bases`, searched after them. They give IMPLEMENTS edges. */
  interfaces?: ExprId[];
  /** Expressions that denote its type parameters, in order. */
  typeParameters?: ExprId[];
  /** The type that a lambda or object literal is expected to have. It types parameters that declare nothing. */
  context?: ExprId;
  /** On a file or namespace: its children are members of this package, with those of other files. */
  package?: string;
  /** Modules, packages or classes whose members are in scope here. The first that has a name wins. */
  wildcards?: ExprId[];
  /** On a file or namespace: modules whose members other files find here. */
  reexports?: ExprId[];
  /** On a file: the only names that a wildcard takes from it. */
  wildcardNames?: string[];
}

/** A node of the graph, with everything about it that depends on positions and tokens. */
export interface SymbolFacts {
  kind: SymbolKind | 'File';
  name: string;
  /** The qualified name after `path::`, suffix included. '' for the file. */
  localName: string;
  /** The symbol that contains it; 0 at the top level. */
  parent: SymbolId;
  /** The name of its owner, which may be declared in another file. */
  parentName?: string;
  lineStart: number;
  lineEnd: number;
  /** Of its own tokens: not those of the symbols inside it, nor comments, imports and exports. */
  tokenHash: string;
  /** Of its own tokens before the body. */
  signatureHash: string;
  /** Test code in a file that may not be a test file. */
  isTest?: boolean;
  traits?: Trait[];
}

/**
 * A place where a symbol uses something.
 * - `call`: a `call` or `new` expression.
 * - `use`: a name or member that is read, passed on or named as a type.
 * - `pass`: a `use` of a whole value, which also uses the functions in it if it is an object literal.
 * - `import`: a module, or a member of one.
 * - `reflect`: a method chosen at run time; the expression is a `member` whose name holds `*` for the unknown parts.
 * - `{kind, weight}`: an edge of the plugin's own kind.
 *
 * These make no edge, and only serve to find broken uses:
 * - `set`: a `member` that is assigned on an object other than the method's own, where that would make it. Of an
 *   unknown object: a name that a macro may declare, or `Type macro` for one that may add to a type.
 * - `read`: a `use` that needs no edge: a field that is no symbol, or the type of a method's receiver.
 * - `fill`: a `member` of the type that a literal must have, which the literal sets.
 * - `need`: a value that is of no use unless it is ready, such as a condition; or a `tuple` of a value and the type
 *   that it is annotated with.
 * - `unpack`: a `tuple` with an item for each result that is taken from its first, a call.
 * - `fit`: a `tuple` of a value and the type that it must have; for an object literal, a `new` of that type with its
 *   keys.
 */
export type Site = readonly [
  role:
    | 'call'
    | 'use'
    | 'pass'
    | 'import'
    | 'reflect'
    | 'set'
    | 'read'
    | 'fill'
    | 'need'
    | 'unpack'
    | 'fit'
    | { kind: string; weight?: number },
  expression: ExprId,
  source: SymbolId,
  line: number,
];

/** What a parser knows about one file. Plain data that depends only on the file's path and text. */
export interface FileFacts {
  symbols: SymbolFacts[];
  declarations: Declaration[];
  expressions: Expression[];
  sites: Site[];
  /** Lines with a syntax error. */
  errorLines: number[];
  transcript?: Transcript;
}
