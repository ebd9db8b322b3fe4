import { Flag, type DeclId, type ExprId } from '@crg/core';
import { FlowExtractor, type SyntaxNode } from '@crg/tree-sitter';
import { yieldedName } from './names.js';

export class RubyExtractor extends FlowExtractor {
  /** Where the methods that are defined now go: to instances, to the class, or to both. */
  side: 'instance' | 'class' | 'both' = 'instance';
  /** The method around the code, for `super`. */
  methodName = '';
  /** The parameter that holds that method's block. It is empty for a bare `&`. */
  blockName: string | undefined;
  /** The blocks of `included` and `concerning`, whose code runs as the body of a class. */
  readonly classBlocks = new Set<DeclId>();
  /** The class that the nearest `describe` names. */
  described: ExprId = 0;
  /** The parameter of the `RSpec.configure` around the code. */
  configuration: string | undefined;
  /** By symbol and name, the text that a local was last given. It may be sent as a method's name. */
  readonly heldNames = new Map<string, string>();
  #methodNames: Set<string> | undefined;

  get isInConcern(): boolean {
    return this.classBlocks.has(this.scope.id);
  }

  /** Whether the file has a `def` of this name, above or below. */
  defines(name: string): boolean {
    return (this.#methodNames ??= new Set(this.facts.text.match(/(?<=\bdef )[\w?!]+/g))).has(name);
  }

  /** Outside a method, the code of a class's body runs on the class itself. */
  override self(): ExprId {
    if (!this.scope.enclosingType) return 0;
    return this.methodName ? super.self() : this.classOf(super.self());
  }

  /** What `super` calls. */
  overridden(): ExprId {
    const { traits } = this.facts.symbols[this.symbol];
    if (this.methodName && traits && !traits.includes('override')) traits.push('override');
    return this.member(this.super(), this.methodName);
  }

  /** A method called without a receiver: the object's own, or one from the top level of any file. */
  bareMethod(name: string): ExprId {
    const topLevel = this.member(this.package(''), name);
    return this.scope.enclosingType ? this.facts.first([this.member(this.self(), name), topLevel]) : topLevel;
  }

  /** Keeps what the method around hands to its block, beside that method, where its callers look for it. */
  yields(values: readonly ExprId[]): void {
    const { enclosingType, namedOwner } = this.scope;
    if (!enclosingType || !this.methodName) return;
    const sides = this.side === 'both' ? [0, Flag.Static] : [(namedOwner.declaration.flags ?? 0) & Flag.Static];
    values.forEach((value, position) => {
      const name = yieldedName(this.methodName, position);
      for (const side of value ? sides : [])
        this.declare(
          { kind: 'variable', name, value, flags: Flag.Conditional | Flag.Restricted | side },
          enclosingType,
        );
    });
  }

  /** A constant, without the `use` site that reading it makes. */
  constant(node: SyntaxNode, named = (name: string): ExprId => this.name(name)): ExprId {
    if (node.type === 'constant') return named(node.text);
    if (node.type !== 'scope_resolution') return this.visit(node);
    const scope = node.get('scope');
    return this.member(scope ? this.constant(scope, named) : this.package(''), node.textOf('name'));
  }

  /** A module that the class around the code takes in. Any file may have put it inside that very class. */
  mixin(node: SyntaxNode): ExprId {
    const written = this.constant(node, (name) => this.facts.expression(['name', name, this.scope.id, 0]));
    return this.typed(written, node);
  }

  /** Tells the transcript of a call. Frameworks make up names, and so may ask for all that have one ending. */
  transcribe(call: SyntaxNode, method: SyntaxNode, value: ExprId): ExprId {
    const ending = method.text.lastIndexOf('_');
    call.value = value;
    this.written.called(
      call,
      method.text,
      method.start,
      call.end,
      ending > 0 ? `*${method.text.slice(ending)}` : undefined,
    );
    return value;
  }

  /** An instance variable is the class's own if the code runs on the class. */
  get staticFlag(): number {
    const scope = this.scope.namedOwner;
    return scope.isType ? Flag.Static : (scope.declaration.flags ?? 0) & Flag.Static;
  }
}

/** The text of a symbol or plain string. */
export function literalText(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === 'simple_symbol') return node.text.slice(1);
  const parts = node?.type === 'chained_string' ? node.children.map(literalText) : [undefined];
  if (!parts.includes(undefined)) return parts.join('');
  return node?.type === 'string' && !node.find('interpolation') ? (node.find('string_content')?.text ?? '') : undefined;
}
