import type { ExprId } from '@crg/core';
import { Extractor, type SyntaxNode } from '@crg/tree-sitter';
import type { Request } from './modules.js';

/** An item with the attributes that stand before it. */
export interface Item {
  node: SyntaxNode;
  start: number;
  attributeNodes: SyntaxNode[];
  attributes: string[];
}

export interface MadeFunction {
  position: number;
  isPublic: boolean;
  hasReceiver: boolean;
}

export class RustExtractor extends Extractor {
  /** The inline modules around the code, outermost first. */
  readonly modules: { name: string; value: ExprId }[] = [];
  /** Inside `#[cfg(test)]`. */
  isTest = false;
  /** The functions that each macro of this file makes, by the position of the argument that names them. */
  readonly madeBy = new Map<string, MadeFunction[]>();

  request(request: Request, argument = ''): ExprId {
    return this.module(argument ? `${request} ${argument}` : request);
  }

  /** The module that is `levels` above the current one. */
  moduleAbove(levels: number): ExprId {
    const inline = this.modules[this.modules.length - 1 - levels];
    if (inline) return inline.value;
    return levels === this.modules.length
      ? this.request('self')
      : this.request('super', String(levels - this.modules.length));
  }

  /** The first segment of a longer path: an item or a crate, and never a local. */
  root(name: string): ExprId {
    if (name === 'Self') return this.classOf(this.self());
    let scope = this.scope;
    while (scope.localNamed(name)) scope = scope.parent!;
    const item = this.facts.name(name, scope.startFor(name).id);
    return /^\p{Ll}/u.test(name) ? this.facts.first([item, this.request('extern', name)]) : item;
  }

  /** What a path denotes. */
  resolve(segments: readonly string[]): ExprId {
    const [head, next] = segments;
    if (head === 'crate') {
      // Modules beside both a `lib.rs` and a `main.rs` may belong to either.
      const roots = [this.request('crate'), this.request('binary')];
      return next
        ? this.path(this.facts.first(roots.map((root) => this.member(root, next))), segments.slice(2))
        : roots[0];
    }
    if (head !== 'self' && head !== 'super') return this.path(this.root(head), segments.slice(1));
    const rest = segments.filter((segment) => segment !== 'self' && segment !== 'super');
    return this.path(this.moduleAbove(segments.filter((segment) => segment === 'super').length), rest);
  }

  /** A field. Its name is apart from those of methods. */
  field(object: ExprId, name: string): ExprId {
    return object && this.member(object, `.${name}`);
  }

  /** What a `for` loop yields. */
  elementOf(source: ExprId): ExprId {
    return this.facts.first([this.field(source, 'item'), this.field(this.protocol(source, 'next'), 'Some.0')]);
  }
}

export function segmentsOf(path: SyntaxNode | undefined): string[] {
  if (!path) return [];
  if (path.type.startsWith('generic_') || path.type === 'bracketed_type') return segmentsOf(path.first);
  if (path.type === 'qualified_type') return segmentsOf(path.first);
  return path.type.startsWith('scoped_') ? [...segmentsOf(path.get('path')), path.textOf('name')] : [path.text];
}
