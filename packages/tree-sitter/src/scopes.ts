import type { Declaration, DeclId, ExprId } from '@crg/core';
import type { FactsBuilder } from '@crg/resolver';

/** One level of nesting. A block gets its declaration only once something is declared in it. */
export class Scope {
  /** The latest declaration of each name so far. Undefined for one that is hoisted and still to come. */
  readonly names = new Map<string, Declaration | undefined>();
  readonly returned: ExprId[] = [];
  readonly yielded: ExprId[] = [];
  /** The nearest scope, itself included, that is no block. */
  readonly owner: Scope;
  /** Whether a type's supertypes are being read. They see its type parameters, and none of its members. */
  isInHeader = false;
  #id: DeclId | undefined;

  constructor(
    private readonly facts: FactsBuilder,
    readonly parent?: Scope,
    id?: DeclId,
  ) {
    this.#id = id;
    this.owner = id === undefined ? parent!.owner : this;
  }

  get id(): DeclId {
    return (this.#id ??= this.facts.declare({ kind: 'block', name: '', parent: this.parent!.id }));
  }

  /** Its id, or for a block that has none yet, that of the scope around it. */
  get nearestId(): DeclId {
    return this.#id ?? this.parent!.nearestId;
  }

  get declaration(): Declaration {
    return this.facts.declarations[this.id];
  }

  get isLocal(): boolean {
    return this.owner !== this || this.declaration.kind === 'function';
  }

  get isType(): boolean {
    return this.owner === this && ['class', 'interface', 'extension', 'object'].includes(this.declaration.kind);
  }

  get enclosingType(): Scope | undefined {
    return this.isType ? this : this.parent?.enclosingType;
  }

  /** The nearest scope that is neither a block nor a lambda. */
  get namedOwner(): Scope {
    const { owner } = this;
    return owner.isLocal && !owner.declaration.name ? owner.parent!.namedOwner : owner;
  }

  /** Where looking a name up can start: locals that are declared further down do not hide it yet. */
  startFor(name: string): Scope {
    if (this.names.has(name)) return this;
    if (this.isInHeader) return this.parent!.startFor(name);
    const declaration = this.#id === undefined ? undefined : this.declaration;
    const isInline = this.owner !== this || (declaration!.kind === 'function' && !declaration!.name);
    if (!isInline) return this;
    const outer = this.parent!.startFor(name);
    return declaration?.wildcards && !outer.localNamed(name) ? this : outer;
  }

  /** The local variable or parameter that a name means here, if it means one. */
  localNamed(name: string): Declaration | undefined {
    const found = this.names.get(name);
    if (!found) return this.isLocal ? this.parent!.localNamed(name) : undefined;
    return this.isLocal && (found.kind === 'variable' || found.kind === 'parameter') ? found : undefined;
  }
}
