import { Flag, type ExprId } from '@crg/core';
import { Extractor, type Scope, type SyntaxNode } from '@crg/tree-sitter';

export class CExtractor extends Extractor {
  readonly isCpp: boolean = !/\.c$/i.test(this.facts.path);
  /** The flag of what no other file can name, unless this one is included. */
  readonly ownFlag = /\.(c|m|cc|cpp|cxx|c\+\+)$/i.test(this.facts.path) ? Flag.Hidden : 0;
  /** A namespace that a file opens twice is one scope, so its file-local names are found in both. */
  readonly namespaces = new Map<string, Scope>();
  isInUnnamedNamespace = false;
  /** The `template <...>` that the next declaration belongs to. */
  template: SyntaxNode | undefined;
  #tested: Set<string> | undefined;

  /** A macro that the file asks about may be missing, so its loss breaks nothing. */
  override name(name: string): ExprId {
    this.#tested ??= new Set(this.facts.text.match(/(?<=\b(?:ifdef |defined[ (]{1,2}))\w+/g));
    return this.#tested.has(name) ? this.facts.expression(['union', [super.name(name), 0]]) : super.name(name);
  }

  /** What `->` and `*` reach: through an iterator or smart pointer, or else the value itself. */
  pointee(pointer: ExprId): ExprId {
    return this.isCpp && pointer ? this.facts.first([this.protocol(pointer, 'operator->'), pointer]) : pointer;
  }

  /** What a possibly qualified name denotes, and its template arguments. */
  denote(node: SyntaxNode, qualifier?: ExprId): [ExprId, ExprId[]] {
    if (node.type === 'qualified_identifier') {
      const scope = node.get('scope');
      const [owner, args] = scope ? this.denote(scope, qualifier) : [this.package(''), []];
      return this.denote(node.last!, args.length > 0 ? this.classOf(this.facts.instance(owner, args)) : owner);
    }
    if (node.type === 'dependent_name') return this.denote(node.first ?? node, qualifier);
    const name = simpleName(node);
    return [
      qualifier === undefined ? this.name(name) : this.member(qualifier, name),
      node.under('arguments').map((argument) => this.#templateArgument(argument)),
    ];
  }

  /** The grammar takes any name among a template's arguments for a type, though it may be a constant's. */
  #templateArgument(node: SyntaxNode): ExprId {
    const isName = node.first?.type === 'type_identifier' && node.first.text === node.text;
    return isName ? this.facts.instance(this.read(node)) : this.visit(node);
  }
}

export function simpleName(node: SyntaxNode): string {
  if (node.type === 'qualified_identifier') return simpleName(node.last!);
  if (node.type === 'operator_cast') return `operator ${node.textOf('type')}`;
  return (node.type.startsWith('template_') ? node.first! : node).text.replace(/\s+(?=\W)|(?<=\W)\s+/g, '');
}

/** `A` and `B<T>` in `A::B<T>::name`. */
export const qualifiersOf = (node: SyntaxNode | undefined): SyntaxNode[] =>
  node?.type === 'qualified_identifier' ? [...node.all('scope'), ...qualifiersOf(node.last)] : [];

/** What a declarator says about the name in it. */
export interface Declarator {
  name?: SyntaxNode;
  /** The parameter list nearest to the name. */
  signature?: SyntaxNode;
  /** Not a pointer to one. */
  isFunction: boolean;
  /** Not a pointer, reference or array. */
  isPlain: boolean;
  initialiser?: SyntaxNode;
  /** The lengths of its arrays. */
  sizes: SyntaxNode[];
}

export function readDeclarator(outermost: SyntaxNode | undefined): Declarator {
  const result: Declarator = { isFunction: false, isPlain: true, sizes: [] };
  let node = outermost;
  while (node?.type.endsWith('_declarator') && node.type !== 'structured_binding_declarator') {
    if (node.type.endsWith('array_declarator')) result.sizes.push(...node.all('size'));
    if (node.type === 'init_declarator') result.initialiser = node.get('value');
    else if (node.type.endsWith('function_declarator')) [result.signature, result.isFunction] = [node, true];
    else if (!/parenthesized|attributed/.test(node.type)) [result.isFunction, result.isPlain] = [false, false];
    node =
      node.get('declarator') ??
      node.children.find((child) => !child.field && /declarator|identifier|_name$/.test(child.type));
  }
  const cast = node?.type === 'qualified_identifier' ? node.last : node;
  if (cast?.type === 'operator_cast') return { ...readDeclarator(cast.get('declarator')), name: node };
  return { ...result, name: node };
}
