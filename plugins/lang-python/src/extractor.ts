import { Flag, type ExprId } from '@crg/core';
import { Extractor, Flow, type NewDeclaration, type Scope, type SyntaxNode } from '@crg/tree-sitter';

/** The method that the code is in. */
export interface Method {
  receiver: string;
  owner: Scope;
  /** Attributes that the class body defines or annotates. An assignment tells nothing new about them. */
  fixed: Set<string>;
}

export class PythonExtractor extends Extractor {
  readonly flow = new Flow(this.facts);
  /** The dotted origin of each imported name. */
  readonly origins = new Map<string, string>();
  readonly typeVariables = new Set<string>();
  /** Locals that hold a name built for `getattr`. */
  readonly namePatterns = new Map<string, string>();
  readonly fixedAttributes = new Map<Scope, Set<string>>();
  readonly classVariables = new Map<Scope, string[]>();
  /** Per function: the names that are `global` or `nonlocal`, and the annotations of its locals. */
  outerNames = new Map<string, 'global' | 'nonlocal'>();
  annotations = new Map<string, ExprId>();
  method: Method | undefined;
  /** `Flag.Conditional` inside a branch or loop of a module or class body. Functions use `flow` instead. */
  conditional = 0;
  /** Inside a `try` that handles a failed import. */
  importsMayFail = false;

  /** A local hides outer names in its whole function, so every look-up starts at the innermost scope. */
  override name(name: string): ExprId {
    const known = this.scope.isType && this.scope.names.has(name) ? undefined : this.flow.get(name);
    return known ?? this.lookUp(name);
  }

  lookUp(name: string): ExprId {
    return name ? this.facts.name(name, this.outerNames.get(name) === 'global' ? 0 : this.scope.id) : 0;
  }

  /** Declares a name, and makes it what later code in this function reads. */
  bind(declaration: NewDeclaration): void {
    const flags = (declaration.flags ?? 0) | (this.scope.isLocal ? 0 : this.conditional);
    declaration.flags = flags || undefined;
    this.declare(declaration);
    this.rebound(declaration.name);
  }

  rebound(name: string): void {
    if (this.scope.isType) return;
    this.flow.forget(name);
    if (this.scope.isLocal) this.flow.set(name, this.facts.name(name, this.scope.id));
  }

  conditionally<T>(visit: () => T): T {
    const outer = this.conditional;
    this.conditional = Flag.Conditional;
    const result = visit();
    this.conditional = outer;
    return result;
  }

  /** `t.Optional` is `typing.Optional` after `import typing as t`. */
  originOf(node: SyntaxNode | undefined): string {
    if (node?.type === 'attribute') return `${this.originOf(node.first)}.${node.last!.text}`;
    return node?.type === 'identifier' ? (this.origins.get(node.text) ?? node.text) : '';
  }

  elementOf(iterable: ExprId): ExprId {
    return this.protocol(iterable, '__iter__', '__next__');
  }
}

/** The text of a string literal without interpolations. */
export function stringValue(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== 'string' || node.find('interpolation')) return undefined;
  return node.find('string_content')?.text ?? '';
}

export const keywordArgument = (call: SyntaxNode, name: string): SyntaxNode | undefined =>
  call.under('arguments').find((argument) => argument.type === 'keyword_argument' && argument.first!.text === name)
    ?.last;

export const lastName = (dotted: string): string => dotted.slice(dotted.lastIndexOf('.') + 1);
