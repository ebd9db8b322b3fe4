import {
  appendTo,
  Flag,
  flatMap,
  isLibraryPath,
  only,
  type Declaration,
  type DeclarationKind,
  type DeclId,
  type ExprId,
  type FileFacts,
  type Language,
  type NodePlace,
  type SymbolFacts,
  type SymbolId,
} from '@crg/core';
import { indexChildren, type ChildIndex } from './child-index.js';
import { extendKey, lookupKey } from './lookups/keys.js';
import { hollowPartsIn } from './lookups/parts.js';
import type { Memos } from './lookups/recorder.js';
import { semanticsOf, type ExplicitSemantics } from './semantics.js';

export const NONE: never[] = [];
const SMALL_SCOPE = 12;
const CONTAINERS = new Set<DeclarationKind>(['file', 'namespace', 'class', 'interface', 'extension']);

/** A declaration, with its place among the others. */
export class Entity {
  readonly kind: DeclarationKind;
  readonly name: string;
  readonly flags: number;
  readonly parent: Entity | undefined;
  /** Its look-up key, if other files can find it by name. Anything else counts as part of what leads to it. */
  readonly key: number | undefined = undefined;
  memosByName: Map<string, Memos> | undefined = undefined;
  private knownChildren: readonly Entity[] | undefined = undefined;
  private knownParameters: readonly Entity[] | undefined = undefined;
  private byName: Map<string, Entity[]> | undefined = undefined;

  constructor(
    readonly module: Module,
    readonly id: DeclId,
    readonly declaration: Declaration,
  ) {
    this.kind = declaration.kind;
    this.name = declaration.name;
    this.flags = declaration.flags ?? 0;
    this.parent = id ? module.entity(declaration.parent) : undefined;
    if (!this.parent) this.key = lookupKey('declarations', module.path);
    else if (this.parent.isKeyedScope && (this.name || CONTAINERS.has(this.kind)))
      this.key = extendKey(this.parent.key!, this.name);
  }

  /** Whether each of its members has a key of its own. */
  get isKeyedScope(): boolean {
    return this.key !== undefined && CONTAINERS.has(this.kind);
  }

  get isType(): boolean {
    return this.kind === 'class' || this.kind === 'interface' || this.kind === 'object';
  }

  get children(): readonly Entity[] {
    if (this.knownChildren) return this.knownChildren;
    const { module } = this;
    const { starts, ids } = module.childIndex;
    const first = starts[this.id];
    const children = new Array<Entity>(starts[this.id + 1] - first);
    for (let at = 0; at < children.length; at++) children[at] = module.entity(ids[first + at]);
    return (this.knownChildren = children);
  }

  get parameters(): readonly Entity[] {
    return (this.knownParameters ??= only(this.children, ({ kind }) => kind === 'parameter'));
  }

  /** The node that stands for it. */
  get symbol(): SymbolFacts | undefined {
    const { symbol } = this.declaration;
    return symbol === undefined || this.module.isLibrary ? undefined : this.module.facts.symbols[symbol];
  }

  get qualifiedName(): string | undefined {
    return this.symbol && this.module.qualifiedName(this.symbol);
  }

  /** Its members by name, with those of its transparent children. */
  get members(): ReadonlyMap<string, readonly Entity[]> {
    if (this.byName) return this.byName;
    const byName = (this.byName = new Map<string, Entity[]>());
    const add = (child: Entity): void => {
      if (child.name && child.kind !== 'extension') appendTo(byName, child.name, child);
      if (child.has(Flag.Transparent)) child.children.forEach(add);
    };
    this.children.forEach(add);
    return byName;
  }

  /** Its members of one name. Most scopes are small, and are searched without making a map or their other members. */
  named(name: string): readonly Entity[] {
    if (this.byName) return this.byName.get(name) ?? NONE;
    const { starts, ids } = this.module.childIndex;
    const end = starts[this.id + 1];
    if (end - starts[this.id] > SMALL_SCOPE) return this.members.get(name) ?? NONE;
    let found: readonly Entity[] = NONE;
    for (let at = starts[this.id]; at < end; at++) {
      const id = ids[at];
      const child = this.module.facts.declarations[id];
      if ((child.flags ?? 0) & Flag.Transparent) return this.members.get(name) ?? NONE;
      if (child.name !== name || !name || child.kind === 'extension') continue;
      found = found.length > 0 ? [...found, this.module.entity(id)] : [this.module.entity(id)];
    }
    return found;
  }

  /** The names of its members that have a flag. */
  namesWith(flag: number): string[] {
    return [...this.members.keys()].filter((name) => this.named(name).some((one) => one.has(flag)));
  }

  has(flags: number): boolean {
    return (this.flags & flags) !== 0;
  }
}

/** One file's facts, with what has been worked out about them. */
export class Module {
  readonly semantics: ExplicitSemantics;
  readonly isLibrary: boolean;
  /** For each kind of result, a table by expression or by declaration. Each is made when it is first needed. */
  readonly expressionMemos: (Memos | undefined)[] = new Array(5);
  readonly entityMemos: (Memos | undefined)[] = new Array(9);
  /** Whether another file's results may refer to it. */
  isShared = false;
  readonly #entities: (Entity | undefined)[];
  #childIndex: ChildIndex | undefined;
  #findable: Entity[] | undefined;
  #hollowParts: Set<Declaration> | undefined;
  #imports: Map<string, ExprId[]> | undefined;
  #innerNames: Set<string> | null | undefined;
  readonly #places: (NodePlace | undefined)[];

  constructor(
    readonly path: string,
    readonly language: Language,
    readonly facts: FileFacts,
  ) {
    this.semantics = semanticsOf(language);
    this.isLibrary = isLibraryPath(path);
    this.#entities = new Array<Entity | undefined>(facts.declarations.length);
    this.#places = new Array<NodePlace | undefined>(facts.symbols.length);
  }

  get root(): Entity {
    return this.entity(0);
  }

  /** The scopes that other files find through `providedKeys`. */
  get findable(): readonly Entity[] {
    return (this.#findable ??= flatMap(this.facts.declarations, (declaration, id) =>
      declaration.package !== undefined || declaration.kind === 'extension' ? [this.entity(id)] : NONE,
    ));
  }

  /** Whether a part of a type adds nothing but the types in it. */
  isHollow({ declaration }: Entity): boolean {
    return (this.#hollowParts ??= hollowPartsIn(this.facts.declarations)).has(declaration);
  }

  /** The names that may mean something else in an inner scope than at the top of the file. Null if any may. */
  get innerNames(): ReadonlySet<string> | null {
    if (this.#innerNames !== undefined) return this.#innerNames;
    const { declarations } = this.facts;
    const names = new Set<string>();
    let isOpen = this.semantics.implicitThis;
    for (let id = 1; id < declarations.length && !isOpen; id++) {
      const declaration = declarations[id];
      isOpen = declaration.wildcards !== undefined || declaration.package !== undefined;
      if (declaration.parent !== 0) names.add(declaration.name);
    }
    return (this.#innerNames = isOpen ? null : names);
  }

  /** What the file's imports of a name are written to mean. */
  importsOf(name: string): readonly ExprId[] {
    if (!this.#imports) {
      this.#imports = new Map();
      for (const one of this.facts.declarations)
        if (one.kind === 'import') appendTo(this.#imports, one.name, one.value ?? 0);
    }
    return this.#imports.get(name) ?? NONE;
  }

  entity(id: DeclId): Entity {
    return (this.#entities[id] ??= new Entity(this, id, this.facts.declarations[id]));
  }

  get childIndex(): ChildIndex {
    return (this.#childIndex ??= indexChildren(this.facts.declarations));
  }

  placeOf(symbol: SymbolId): NodePlace {
    return (this.#places[symbol] ??= { file: this.path, symbol });
  }

  qualifiedName(symbol: SymbolFacts): string {
    return symbol.kind === 'File' ? this.path : `${this.path}::${symbol.localName}`;
  }
}
