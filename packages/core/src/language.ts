import type { Declaration, FileFacts } from './facts.js';
import type { Cues } from './transcript.js';

export interface Parser {
  /**
   * `text` has no byte-order mark, and `\n` for every line end. A syntax error goes to `errorLines`, and is not thrown.
   */
  parse(path: string, text: string, cues?: Cues): FileFacts;
}

/** A language that is a tree-sitter grammar and query files. */
export interface QuerySource {
  /** The grammar's `.wasm`. */
  grammar: URL;
  queries: readonly URL[];
  /** What a method calls its receiver: `self`, `this`. */
  selfName?: string;
  /** What a method calls its receiver to reach an overridden member. */
  superName?: string;
  /** What one name looks like, where that is more than letters, digits, `_` and `$`. */
  word?: RegExp;
  /** What may stand before the name of a type, and leaves its members as they are: `*`, `?`, `Future<`. */
  typePrefix?: RegExp;
  /** The package of a file's top-level names, for a language whose files share them without an import. */
  packageOf?(path: string): string | undefined;
  /** What the grammar reads in place of every file. The length stays, and captures keep the text as written. */
  prepare?(text: string): string;
  /**
   * Tried together on a file with a syntax error, for valid code that the grammar cannot read: a global pattern, and
   * what to read instead, at the same length.
   */
  repairs?: readonly (readonly [pattern: RegExp, rewrite: (match: string) => string])[];
}

/** Lets a language make its parser without importing crg. */
export interface ParserTools {
  fromQueries(source: QuerySource): Promise<Parser>;
}

/** The repository as hooks may see it. Every answer is recorded, so a change to it resolves the asker again. */
export interface Project {
  /** Whether a source or config file is there. */
  has(path: string): boolean;
  /** The source file that has this path in any letter case. */
  spellingOf?(path: string): string | undefined;
  /** Whether any source file lies under this folder. */
  hasFolder(path: string): boolean;
  /** The text of a file that some language's `isConfig` accepts. */
  read(path: string): string | undefined;
  /** Whether such a file has this name in double quotes. Unlike `read`, it outlasts other edits to the file. */
  quotes?(path: string, name: string): boolean;
  /** The sorted paths of the source and config files with this base name. */
  filesNamed(baseName: string): readonly string[];
  hasPackage(name: string): boolean;
  /** Computes once per key what depends only on the key and the project. */
  cached<T>(key: string, compute: () => T): T;
}

/**
 * What an import leads to. A folder is a module without a file; `missing` is one that should be in the repository and
 * is not.
 */
export type ModuleTarget = { file: string } | { package: string } | { folder: string } | { missing: true };

/** How a language scopes and dispatches. Everything is off unless it is set. */
export interface Semantics {
  /** A bare name may be a member, own or inherited, of the class around it. */
  implicitThis?: boolean;
  /** Variables and functions never stand for types, nor hide them. */
  separateTypes?: boolean;
  /** Variables never hide methods, nor methods variables. */
  separateMethods?: boolean;
  /** Functions of one name are overloads, chosen by their arguments. Otherwise the last definition wins. */
  namesakesOverload?: boolean;
  /**
   * A compiler checks types by name. So a value suits only the types that it extends, a type that no file declares
   * comes from outside, and calling a written type or `this` runs a constructor.
   */
  nominalTypes?: boolean;
  /** A lambda can stand for an interface that has one abstract method. */
  functionalInterfaces?: boolean;
  /** The default of `namesakesOverload`, `nominalTypes` and `functionalInterfaces`. */
  overloads?: boolean;
  /** Bases are searched in C3 order, or level by level. Otherwise depth first. */
  memberOrder?: 'c3' | 'breadth';
  /** A type implements each interface whose methods it has. */
  implicitInterfaces?: boolean;
  /** Instances see static members, and a class the members of its instances. */
  sharedStatics?: boolean;
  /**
   * Functions are commonly made by expressions, so calling a variable is a call to its node. Otherwise it is a
   * reference.
   */
  callsVariables?: boolean;
  /** Nothing checks a receiver's type, so a method that only its subclasses have may work. */
  duckTyped?: boolean;
  /** A call that fits none of the nearest overloads goes on to those of the scopes further out. */
  overloadsAcrossScopes?: boolean;
  /** Values turn into other types without a word, so an argument's type proves no misfit. */
  convertsFreely?: boolean;
  /**
   * The name of the imports by which a file takes in the text of others. Of namesakes in its package it then means
   * those that it takes in, at any depth, and sees them even if they are `Hidden`.
   */
  includeName?: string;
  /** No type turns into another unasked, numbers aside, so a value suits only its own supertypes. */
  neverConverts?: boolean;
  /** No type has a second name, so even those from outside are told apart by their names. */
  noTypeAliases?: boolean;
  /** A value suits each type whose members it has. To implement a type is only a check, and lends no members. */
  structuralTypes?: boolean;
  /** Only a method implements an abstract one, and only a class's one base lends it any: no field or delegate does. */
  onlyMethodsImplement?: boolean;
  /** An interface is implemented apart from those that it extends, which a macro or a blanket rule may supply. */
  implementsSingly?: boolean;
  /** An extension may add members to a type from outside, which is then known by its name. */
  extendsOutsideTypes?: boolean;
  /** Who may use what is `Restricted`: the code of related types, or its package's too. Unset, that is not judged. */
  restrictedTo?: 'kin' | 'package';
  /** Any file may open a type again, and many do so only to put another in it. */
  reopensTypes?: boolean;
  /** Keywords make one trailing hash for a function that declares none. */
  keywordsMakeHash?: boolean;
  /** There are no function types: a lambda needs an interface with one abstract method. */
  lambdasNeedInterface?: boolean;
  /** An interface that the library lists without members has none. */
  emptyInterfacesMark?: boolean;
  /**
   * For the standard types that are known well, by name: a regular expression for all their supertypes that the library
   * does not give.
   */
  standardSupertypes?: Readonly<Record<string, string>>;
  /** The methods that a class has, or may be given by the compiler, once it no longer declares them. */
  commonMethods?: RegExp;
  /** Patterns, with spaces between, for names that need no import and so may take the place of a deleted shim. */
  builtinNames?: string;
  /** The method that answers for names which a class lacks. A class that is `Open` without it only sets fields. */
  catchAllMethod?: string;
  /**
   * For well-known types from outside, by the name that code writes: a regular expression for all their members.
   */
  outsideMembers?: Readonly<Record<string, string>>;
  /** The standard packages with functions that take any number of errors. */
  gathersErrors?: RegExp;
  /** Calling a class converts a value, and is no call. */
  callConverts?: boolean;
  /** A class without a constructor does not take its base's. */
  ownConstructors?: boolean;
  /** A file's imports and wildcards are members of it for other files too. */
  importsAreMembers?: boolean;
  /** A declaration also has the decorators of its decorators' own declarations. */
  composesDecorators?: boolean;
  /** A capitalised name that nothing declares may be the module of an outside package. */
  implicitImports?: boolean;
  /** The prelude class whose members a tuple has. */
  tupleType?: string;
  /** The prelude class whose members a function has. */
  functionType?: string;
  /** The methods that every function has, so that one may pass for an interface which asks for them. */
  functionMethods?: readonly string[];
  /** The prelude class that ends every hierarchy. */
  rootType?: string;
  /** The member that stands for every name that a type lacks: an index signature. */
  fallbackMember?: string;
  /** The name of the fields whose values supply the members that a type lacks: Ruby's `extend`, Rust's `Deref`. */
  delegateField?: string;
  /** The method that runs when an instance is called. */
  callMethod?: string;
  /** The method of a field's value that yields what reading the field gives. */
  descriptorMethod?: string;
  /** The types and members that a framework's value passes through unchanged: a promise, and awaiting it. */
  wrappers?: readonly string[];
}

/** A test that a command should run. */
export interface TestSelection {
  file: string;
  /** The qualified names, after `path::`, of the selected tests in it. */
  tests: readonly string[];
}

export interface TextFile {
  readonly path: string;
  readonly text: string;
}

/** What a package offers to code outside the repository. Nothing `Hidden`, `Private` or `Restricted` is among it. */
export interface PublicApi {
  /** The base name of the file that describes a package. */
  manifest: RegExp;
  /**
   * The files through which outside code may reach what `file` declares, by the name under which it imports them. None
   * if the package cannot be published. `manifest` is the nearest one, and may be `file` itself.
   */
  entries(file: TextFile, manifest: TextFile, project: Project): Readonly<Record<string, string>>;
  /** For what flags do not tell. A name among the file's `wildcardNames` is public in any case. */
  isPublic?(declaration: Declaration, path: string): boolean;
  /** Whether a file offers what its wildcards bring in. */
  offersWildcards?(path: string): boolean;
  /** A caller may pass any argument by its parameter's name. */
  namesArguments?: boolean;
}

/** A language is light to load. Its grammar waits until `createParser`, which runs in workers. */
export interface Language {
  /** Files share packages and extensions only within one `family`, which defaults to the id. */
  id: string;
  family?: string;
  /** In lower case, with the dot. */
  extensions: readonly string[];
  /** A node's `language`, where one plugin reads several. Defaults to the id. */
  nameOf?(path: string): string;
  createParser(tools: ParserTools): Promise<Parser>;
  semantics?: Semantics;
  /** What a rename may not choose, with spaces between. */
  reservedWords?: string;
  /**
   * Signatures of the standard library, as source text by file name. Hooks reach them at `libraryPath(id, name)`.
   * They give types, never nodes or edges.
   */
  library?: Readonly<Record<string, string>>;
  /** The file of `library` whose names are in scope everywhere. */
  prelude?: string;
  /** Whether hooks may `read` this file. */
  isConfig?(path: string): boolean;
  /** Whether all of a file is test code. */
  isTestFile?(path: string, project: Project): boolean;
  /** In a test file, the further functions and methods that the project's settings make Tests. */
  testNames?(path: string, project: Project): RegExp | undefined;
  /** Undefined means a module outside the repository. */
  resolveModule?(specifier: string, from: string, project: Project): ModuleTarget | undefined;
  /** Whether a specifier names a part of the language's own library. */
  isStandardModule?(specifier: string): boolean;
  /** Where an import that leads to no code may find a file of another kind: data, a style sheet. */
  locate?(specifier: string, from: string, project: Project): readonly string[];
  /** A member of a module that is itself a module, where the parent declares no such name. */
  resolveSubmodule?(parent: ModuleTarget, name: string, project: Project): ModuleTarget | undefined;
  /** The packages whose members a file sees because its project's settings say so. */
  impliedPackages?(path: string, project: Project): readonly string[];
  /** Whether a wildcard skips this name of a file that has no `wildcardNames`. */
  hidesFromWildcard?(name: string): boolean;
  /** The files, nearest first, whose `Injectable` declarations serve this one. */
  injectionSources?(path: string, project: Project): readonly string[];
  /** Whether a well-known package passes something under this name, where no declaration does. */
  isInjectedFromOutside?(name: string): boolean;
  /**
   * For a language that runs whatever its annotations say: whether the project has a checker hold this file to them.
   * `read` gives any file of the repository.
   */
  checksAnnotations?(path: string, read: (path: string) => string | undefined): boolean;
  /** Without it, no symbol of the language is an API change. */
  publicApi?: PublicApi;
  /**
   * Commands, as argument lists, that run these tests. `cwd` is relative to the repository root. With it, no runner is
   * asked about this language's files.
   */
  testCommands?(selection: readonly TestSelection[], project: Project): { cwd?: string; argv: string[] }[];
}

const LIBRARY_PREFIX = '//';

/** The path of a library file. No path in a repository starts like it. */
export const libraryPath = (languageId: string, name: string): string => `${LIBRARY_PREFIX}${languageId}/${name}`;

export const isLibraryPath = (path: string): boolean => path.startsWith(LIBRARY_PREFIX);
