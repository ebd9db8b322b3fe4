import { Flag, type ExprId } from '@crg/core';
import {
  allOf,
  each,
  Extractor,
  literal,
  memberOrExtension,
  transparent,
  type Rules,
  type SyntaxNode,
} from '@crg/tree-sitter';

export const TYPES = ['user_type', 'nullable_type', 'function_type', 'parenthesized_type', 'non_nullable_type'];
/** The parameter that holds the receiver of an extension or lambda. */
export const RECEIVER = '<this>';
/** The variable that holds `this` once a test has narrowed it. */
export const NARROWED = '<narrowed>';
const MAX_RECEIVERS = 6;

export class KotlinExtractor extends Extractor {
  /** `Flag.Static` inside a companion object, whose members are found on the class. */
  companion = 0;
  /** What `this` and `this@label` mean, innermost last. */
  readonly receivers: { label: string; value: ExprId }[] = [];

  withReceiver<T>(label: string, value: ExprId, visit: () => T): T {
    this.receivers.push({ label, value });
    const result = visit();
    this.receivers.pop();
    return result;
  }

  /** A bare name: what the scopes hold, or else an extension of one of the receivers. */
  bare(name: string, isCalled = false): ExprId {
    if (!isCalled && /^\p{Lu}/u.test(name)) return this.name(name);
    const narrowed = this.scope.localNamed(NARROWED) ? [this.name(NARROWED)] : [];
    const receivers = [...this.receivers.map(({ value }) => value), ...narrowed].slice(-MAX_RECEIVERS).reverse();
    return this.facts.first([this.name(name), ...receivers.map((one) => one && memberOrExtension(this, one, name))]);
  }

  /** A name or member as a value, even where it is called. */
  valueOnly(expression: ExprId): ExprId {
    return this.item(this.tuple([expression]), 0);
  }
}

export const modifiersOf = (node: SyntaxNode): string[] =>
  node
    .inside('modifiers')
    .filter(({ type }) => type !== 'annotation')
    .map(({ text }) => text);

export const annotationsOf = (node: SyntaxNode): string[] =>
  node
    .inside('modifiers')
    .flatMap(({ type, text }) => (type === 'annotation' ? (/^@[\w.:]*?(\w+)(?![\w.:])/.exec(text)?.[1] ?? []) : []));

function typeName(x: KotlinExtractor, node: SyntaxNode): ExprId {
  // A companion's members are found on its class.
  const parts = node.filter('identifier').flatMap(({ text }, at) => (at > 0 && text === 'Companion' ? [] : text));
  return x.path(
    parts.length > 1 && /^\p{Ll}/u.test(parts[0]) ? x.member(x.package(''), parts[0]) : x.name(parts[0] ?? ''),
    parts.slice(1),
  );
}

const typeParameterNames = (node: SyntaxNode): string[] =>
  node.inside('type_parameters').map((parameter) => parameter.find('identifier')?.text ?? '');

function boundsOf(node: SyntaxNode, name: string): SyntaxNode[] {
  const constraints = [...node.inside('type_parameters'), ...node.inside('type_constraints')];
  return constraints
    .filter((constraint) => constraint.find('identifier')?.text === name)
    .flatMap((constraint) => constraint.filter(...TYPES));
}

export function declareTypeParameters(x: KotlinExtractor, node: SyntaxNode): void {
  const names = typeParameterNames(node);
  x.typeParameters(names, (index) => allOf(x, x.visitAll(boundsOf(node, names[index]))));
}

export const typeRules: Rules<KotlinExtractor> = {
  user_type: (x, node) =>
    x.typed(typeName(x, node), node, x.visitAll(node.filter('type_arguments').at(-1)?.children ?? [])),
  ...each('nullable_type parenthesized_type type_projection', transparent),
  non_nullable_type: (x, node) => x.visit(node.find(...TYPES)),
  function_type: (x, node) =>
    x.lambda((signature) => {
      const types = node.filter(...TYPES);
      if (types.length > 1) x.parameter('', x.visit(types[0]), Flag.Receiver);
      for (const parameter of node.inside('function_type_parameters'))
        x.parameter('', x.visit(parameter.type === 'parameter' ? parameter.last : parameter));
      signature.type = x.visit(types.at(-1));
    }),
  number_literal: literal('Int'),
  float_literal: literal('Double'),
  character_literal: literal('Char'),
};
