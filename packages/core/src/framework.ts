import type { EdgeKind } from './graph.js';
import type { Project } from './language.js';

/** Stands in a text for a part that cannot be worked out. */
export const UNKNOWN = '\uE000';
const BY_NAME = '\uE001';
const SETTING = '\uE005';
const SETTINGS = /\uE005(.*?)\uE005(.*?)\uE005/g;

/** A text that stands for the path of the route with this name: what `reverse()` or `url_for()` gives. */
export const pathOfRoute = (name: string): string => `${BY_NAME}${name}${BY_NAME}`;

/** The inverse of `pathOfRoute`, for a text that holds such a path. */
export const routeNamedIn = (text: string): string | undefined => text.split(BY_NAME)[1];

/**
 * Stands in a route's path for a setting that is made elsewhere: the prefix of the nearest router with this name, and
 * then `rest`. Where no such router is declared, it stands for nothing.
 */
export const prefixOf = (router: string, rest = ''): string => `${SETTING}${router}${SETTING}${rest}${SETTING}`;

/** Replaces each `prefixOf` in a path. */
export const withPrefixes = (path: string, fill: (router: string, rest: string) => string): string =>
  path.includes(SETTING) ? path.replace(SETTINGS, (_, router: string, rest: string) => fill(router, rest)) : path;

/**
 * Where a value from outside the repository comes from: a module, then `.name` for each member and `()` for each call
 * or instance, as in `fastapi.APIRouter().get`. A name that nothing declares is its own origin. `{a,b}` stands for
 * either, and spaces separate patterns. In `classes` and `Value.is`, `django.forms.*` is all that starts so. In
 * `calls`, `*.get` is any callee named `get`, and `*res.render` is `render` of any variable named `res`: these prove
 * nothing, so their rules must. In Ruby, `*_path` is any name that ends so.
 */
export type Pattern = string;

/**
 * What is known of an expression or a declaration. Nothing is run: names are followed to what they were given, across
 * files. Every member answers for every value, with an absent value or an empty list where it does not apply.
 */
export interface Value {
  /** False for an argument, entry or member that is not there. */
  readonly exists: boolean;
  readonly kind: 'unknown' | 'text' | 'list' | 'map' | 'function' | 'class' | 'instance' | 'module' | 'outside';
  /** The same wherever one object or definition is named. */
  readonly id: string | undefined;
  /** Whether it has this origin or is an instance of it. A class and its instances have the origins of their bases. */
  is(pattern: Pattern): boolean;
  or(other: Value): Value;

  /** Its text, if all of it is known. Numbers, booleans and Ruby's symbols are texts too. */
  readonly text: string | undefined;
  /** Its text with `UNKNOWN` for what is not known, and '' if it does not exist. */
  readonly pattern: string;
  /** Each `pattern` that it may have. */
  readonly patterns: readonly string[];
  /** A list's items. Any other value is its own only item. */
  readonly items: readonly Value[];
  readonly entries: readonly (readonly [key: string, value: Value])[];
  /** An entry of a map, or a member of anything else. */
  get(name: string): Value;

  /** The last name of the call, or of the outside member, that gives it. */
  readonly method: string;
  /** What that name was taken from. */
  readonly receiver: Value;
  readonly args: readonly Value[];
  readonly keywords: readonly (readonly [keyword: string, value: Value])[];
  /** Whether a list is spread over its positions, so that `args` may not be all. */
  readonly hasSpread: boolean;
  /** The first that is given of these positions and keywords. A negative position counts from the end. */
  arg(...places: readonly (number | string)[]): Value;
  readonly typeArgs: readonly Value[];
  /** The call that was given the lambda or block in which this call stands. */
  readonly around: Value;
  /** The call that is made on its result, as `name` is in `get().name()`. */
  readonly chained: Value;
  /**
   * The calls that stand directly in a function, block, class or module, once for each turn of a loop. It has those
   * that some pattern of the framework ends in.
   */
  readonly calls: readonly Value[];
  /** The call as it is written here. The other members describe the call that made its result, which may lie deeper. */
  readonly outermost: Value;

  /** The name of the declaration that it was read from. */
  readonly name: string;
  /** Where it is declared or written. */
  readonly file: string;
  /** The function or class around it. */
  readonly owner: Value;
  /** Of its declaration. `restricted` is anything less than public, where the language plugin tells. */
  readonly modifiers: readonly ('abstract' | 'static' | 'constructor' | 'override' | 'restricted')[];
  /** Annotations and attributes too. */
  readonly decorators: readonly Value[];
  decorator(pattern: Pattern): Value;
  /** Without the receiver. */
  readonly parameters: readonly Value[];
  /** Of a module, or of a class with what it inherits inside the repository. */
  readonly members: readonly Value[];
  /** Its supertypes at any depth, nearest first, those from outside included. */
  readonly bases: readonly Value[];
  /** Its declared type, or else its class. A function's is that of its result. */
  readonly type: Value;
  /** What a function returns, or a parameter's default. */
  readonly result: Value;
}

/** Code that a framework runs: functions, classes, lambdas, lists of them, and calls that wrap them. */
export type Handlers = Value | readonly Value[];

/** An object that holds routes, or a name for one that the whole project shares. */
export type Router = Value | string;

export interface RouteOffer {
  router: Router;
  /** In any case. `ANY` takes all. */
  method: string;
  /** Parameters may be written `{id}`, `:id`, `<int:id>`, `[id]` or `*rest`. */
  path: string;
  handlers: Handlers;
  /** Guards, filters and injected dependencies of this route alone. */
  middleware?: Handlers;
  /** The name by which code asks for its path. */
  name?: string;
  /** What it uses without any code between: the template that it renders. */
  uses?: readonly (readonly [channel: Channel, key: string])[];
  /** Where it is registered, if not at what the rule was given. */
  at?: Value;
}

export interface RouterOptions {
  /** Comes before the path of each route under it. */
  prefix?: string;
  /** Comes before the name of each route under it. */
  namePrefix?: string;
  middleware?: Handlers;
}

export interface MountOptions extends RouterOptions {
  /** Drops the child's own prefixes. */
  replaces?: boolean;
  /** The child's middleware also runs for the parent's other routes. */
  sharesMiddleware?: boolean;
  /** For a function under a parent that is a name: the origin of the argument that it gets. */
  lends?: string;
  at?: Value;
}

/** The routes at a path. With a method, only those that take it. */
export interface RouteFilter {
  readonly path: string;
  readonly method?: string;
}

export interface RequestUse {
  /** `ANY` if it is not known. */
  method: string;
  /** A path or URL, which may hold `UNKNOWN` and `pathOfRoute`. */
  url: string;
  /** For a test client: the app that it is bound to, or `true` if that is not known. The host then does not matter. */
  app?: Value | true;
  /** A shared router of the sender's project, whose prefix comes before a path that starts with `/`. */
  under?: string;
  /** It only names the route: a link or a redirect. */
  isLink?: boolean;
}

/** What joins those that provide a key to those that use it. */
export interface Channel {
  name: string;
  kind: EdgeKind;
  /** Only the providers nearest to the user serve it. */
  isExclusive?: boolean;
  /** A use that loses its provider is broken. The channel's name then stands in a sentence as a noun. */
  isRequired?: boolean;
}

export interface PackageOffer {
  name: string;
  /** As the manifest states it, with its variables worked out. */
  version: string;
  /** The language family whose imports lead to it. */
  family: string;
  /**
   * The specifiers that it serves, in any letter case. One that ends in a separator, such as `react/`, serves all that
   * start so.
   */
  imports: readonly string[];
  isDevelopment?: boolean;
  /** The folder whose code it serves, if not the manifest's own. */
  folder?: string;
}

/** What a rule may say. Unless told otherwise, a wire belongs to the symbol and line of what the rule was given. */
export interface Wires {
  readonly project: Project;
  /** The file that is being read. */
  readonly file: string;
  readonly isTest: boolean;

  route(route: RouteOffer): void;
  /**
   * `isPart`: it serves only once it is mounted, so without a mount its prefix is unknown. `isRoot` overrules that.
   * `needsMount`: without a mount it has no routes at all.
   */
  router(router: Router, options: RouterOptions & { isPart?: boolean; isRoot?: boolean; needsMount?: boolean }): void;
  /** Gives `prefixOf(router)` its text, in all routes but `except`. */
  prefix(router: string, prefix: string, except?: readonly RouteFilter[]): void;
  /** A `child` that is a function gets the parent as its first argument. */
  mount(parent: Router, child: Router, options?: MountOptions): void;
  /** Runs for the routes under `path`. With `isOrdered`, only for those that are registered later. */
  middleware(
    router: Router,
    handlers: Handlers,
    options?: Partial<RouteFilter> & { isOrdered?: boolean; except?: readonly RouteFilter[] },
  ): void;
  request(request: RequestUse): void;

  /** Without `handlers`, it provides each definition of `from`, or else the symbol or file that is being read. */
  provide(channel: Channel, key: string | undefined, handlers?: Handlers, from?: Value): void;
  /** A key may hold `UNKNOWN`. */
  use(channel: Channel, key: string | undefined, from?: Value): void;
  /**
   * Depends on the first of these paths, from the repository's root, that exists. `UNKNOWN` stands for any part of one
   * name, and a path that ends in `/` for every file under it.
   */
  depend(paths: string | readonly string[], from?: Value): void;
  edge(kind: EdgeKind, to: Handlers, from?: Value): void;
  /** What is being read calls a method of this name on an object that is not known. */
  mayCall(name: string): void;
  /** The framework calls `target` with these arguments, so a change to its parameters may break this place. */
  passes(target: Value, positional: number, keywords: readonly string[]): void;
  /** The framework runs this definition of the file, so it is an entry point and not dead. */
  entry(definition: Value): void;
  /** The framework calls no method of this class of the file but its overrides, and those that rules give edges to. */
  manages(type: Value): void;
  package(offer: PackageOffer): void;
  /** For a file that is not code: the line to which the next wires belong. */
  atOffset(offset: number): void;

  /** What an import specifier means here. `language` is needed in a file that is not code. */
  module(specifier: string, language?: string): Value;
  /** What a dotted name means: a module or package, and then its members. One that loses its meaning is broken. */
  named(dottedName: string, language?: string): Value;
}

export type Rule = (value: Value, wires: Wires) => void;

/** An import that leads to no code in the repository. The wires of its rule belong to each symbol that uses it. */
export interface OutsideImport {
  readonly specifier: string;
  /** The member that is taken from it, if any. */
  readonly name?: string;
  /** Where it may lie in the repository, if it is a file that is not code. */
  readonly paths: readonly string[];
}

/** Reads files that are not code: templates, manifests, schemas. */
export interface FileReader<Data = string> {
  matches(path: string): boolean;
  /** By default the data is the text. Import a heavy library here. What it throws is named in `warnings`. */
  parse?(text: string, path: string): Data | Promise<Data>;
  wire(data: Data, wires: Wires): void;
}

export interface LockedPackage {
  name: string;
  version: string;
  /** The names of the packages that it pulls in. */
  dependencies?: readonly string[];
}

/** A lockfile is read only when it changes. It serves the manifests in and under its folder. */
export interface LockfileReader {
  matches(path: string): boolean;
  /** The language family of the packages that it locks. */
  family: string;
  parse(text: string, path: string): readonly LockedPackage[] | Promise<readonly LockedPackage[]>;
}

/** Tables from what code says to wires. A rule must depend on nothing but what it is given. */
export interface Framework {
  id: string;
  /** The language families whose code it reads. */
  families?: readonly string[];
  /**
   * Its wires count only where the repository declares or imports one of these packages. An origin that starts with a
   * module proves as much; a bare name or a file's place does not.
   */
  requires?: readonly string[];
  /** Which of the routes that fit a request gets it. By default the first that was registered. */
  routeOrder?: 'first' | 'specific';
  /**
   * The source files that it loads by their place, on which any test of their project may then depend. Its `settings`
   * take effect as it starts, and it finds the `others` by a scan or a computed name.
   */
  loads?: { settings?: RegExp; others?: RegExp };

  /** Short names for origins, which patterns may start with: `{ router: 'gin.New() router.Group()' }`. */
  aliases?: Readonly<Record<string, Pattern>>;
  /** The text of an outside value: `os.path.join()`. The root of the repository is `/`. */
  texts?: Readonly<Record<Pattern, (value: Value) => string | undefined>>;
  /** Calls whose result is a value that is known already: a method that returns its receiver. */
  results?: Readonly<Record<Pattern, (call: Value) => Value>>;

  /** By the callee's origin. */
  calls?: Readonly<Record<Pattern, Rule>>;
  /** Calls without a rule of their own, which rules find through `Value.calls` and `Value.chained`. */
  keeps?: Pattern;
  /** By the decorator's origin, whether or not it is called. */
  decorators?: Readonly<Record<Pattern, (decorator: Value, target: Value, wires: Wires) => void>>;
  /** By the origin of a base, at any depth. */
  classes?: Readonly<Record<Pattern, Rule>>;
  /** By the name of a variable at the top of a file. */
  variables?: Readonly<Record<Pattern, Rule>>;
  /** By the origin of an import from outside. The rule gets the name of each member that code takes from it. */
  members?: Readonly<Record<Pattern, (name: string, wires: Wires) => void>>;
  /** For source files whose place says what they are. The rule gets the module. */
  modules?: readonly (readonly [path: RegExp, rule: Rule])[];
  imports?(imported: OutsideImport, wires: Wires): void;
  files?: readonly FileReader<unknown>[];
  lockfiles?: readonly LockfileReader[];
}
