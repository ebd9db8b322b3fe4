import { Flag, type ExprId, type Trait } from '@crg/core';
import { blank, definePart, each, type Rules, type SyntaxNode } from '@crg/tree-sitter';
import { CExtractor, readDeclarator } from './extractor.js';
import { prepare } from './preprocessor.js';
import { isTestFile } from './testing.js';

export class ObjectiveCExtractor extends CExtractor {
  override readonly isCpp = false;
}

const ARGUMENTS = String.raw`(?:[ \t]*\((?:[^()]|\([^()]*\))*\))?`;
const ENUM = /\btypedef\s+(?:NS|CF)_(?:CLOSED_|ERROR_)?(?:ENUM|OPTIONS)\s*\([^(),]*,\s*\w+\s*\)/g;
/** Apple's marks of availability, nullability and linkage. */
const MARKS = [
  '(?:NS|API|CF|UI|FOUNDATION|UIKIT|DEPRECATED|UNAVAILABLE)_[A-Z_]+|[A-Z]+_API_(?:UN)?AVAILABLE',
  String.raw`__(?:deprecated\w*|unused|kindof|nonnull|nullable|TVOS_\w+|WATCHOS_\w+)|c[fg]_(?:nonnull|nullable)`,
];
const MARK = new RegExp(String.raw`\b(?:${MARKS.join('|')})\b(?<!#.{0,200})${ARGUMENTS}`, 'g');
/** Macros such as `@weakify(self)`, which end in an `@autoreleasepool` or `@try` that takes the sign. */
const AT_MACRO = /@(?=(?:weakify|strongify|unsafeify|keypath)\b)/g;
/** One that takes a block, such as `@onExit { ... };`. */
const AT_BLOCK = /@(?!(?:try|catch|finally|autoreleasepool)\b)[a-z]\w*(?= \{)/g;

export const prepareObjectiveC = (text: string): string =>
  prepare(
    text
      .replace(
        ENUM,
        (head) => `enum${blank(head.slice(4, head.indexOf(',') + 1))}${head.slice(head.indexOf(',') + 1, -1)} `,
      )
      .replace(MARK, (mark) => (/^\w+_(EXPORT|EXTERN)\b/.test(mark) ? 'extern'.padEnd(mark.length) : blank(mark)))
      .replace(AT_MACRO, ' ')
      .replace(AT_BLOCK, blank),
  );

/** `make:with:`, of the words that are each followed by a colon, or else of the one word. */
const selectorOf = (words: readonly SyntaxNode[], hasArguments: boolean): string =>
  words.map(({ text }) => (hasArguments ? `${text}:` : text)).join('');

/** The type among a declaration's parts. `id<P>` stands for the protocol. */
function typeAmong(x: CExtractor, parts: readonly SyntaxNode[]): ExprId {
  const written = parts.find(
    ({ type, text }) => /specifier$|^type_identifier$/.test(type) && !/^(nonnull|null_\w+)$/.test(text),
  );
  if (written?.text === 'instancetype')
    return x.facts.instance(x.classOf(x.facts.instance(x.name(x.scope.enclosingType?.declaration.name ?? ''))));
  return x.visit(written);
}

const methodType = (x: CExtractor, node: SyntaxNode): ExprId =>
  typeAmong(x, node.find('method_type')?.inside('type_name') ?? []);

function traitsOf(name: string): Trait[] {
  if (/^(setUp|tearDown)/.test(name)) return ['setup'];
  return /^(dealloc|description|hash|isEqual:|copyWithZone:|load|initialize)$/.test(name) ? ['protocol'] : [];
}

function method(x: CExtractor, node: SyntaxNode): void {
  const type = x.scope.declaration;
  const [parameters, body] = [node.filter('method_parameter'), node.find('compound_statement')];
  // A class's method is found by its definition. Only a protocol has none.
  if (!body && type.kind !== 'interface')
    return x.block(
      () =>
        void x.sequence(
          node.children.filter(({ type }) => type !== 'identifier').map((part) => part.find('method_type') ?? part),
        ),
    );
  const name = selectorOf(node.filter('identifier'), parameters.length > 0);
  const flags = Flag.AnyArguments | (node.text.startsWith('+') ? Flag.Static : 0);
  const isTest = /^test\w*$/.test(name) && isTestFile(x.facts.path);
  const owner = type.symbol === undefined ? type.name : undefined;
  x.define(
    { kind: 'function', name, flags },
    { kind: isTest ? 'Test' : 'Function', node, body, owner, traits: traitsOf(name) },
    (declaration) => {
      declaration.type = methodType(x, node);
      // The selector alone chooses a method, so these are no parameters to match arguments with.
      for (const parameter of parameters)
        x.variable(parameter.find('identifier')?.text ?? '', methodType(x, parameter));
      x.visit(body);
    },
  );
}

const membersOf = (node: SyntaxNode): SyntaxNode[] =>
  node.children.filter(({ type }) => !/^(identifier|parameterized_arguments|protocol_reference_list)$/.test(type));

const namedType = (x: CExtractor, node: SyntaxNode): ExprId => x.facts.instance(x.name(node.text));

/** What a protocol is declared as, where its file has a class of the same name. */
const protocolName = (name: string): string => `<${name}>`;
const namedProtocol = (x: CExtractor, node: SyntaxNode): ExprId =>
  x.facts.first([x.facts.instance(x.name(protocolName(node.text))), namedType(x, node)]);

/** An interface, a category or an implementation. Without the first, the class is one from outside that they add to. */
function classPart(x: CExtractor, node: SyntaxNode): void {
  const name = node.find('identifier')?.text ?? '';
  const superclass = node.get('superclass');
  const isMain =
    node.type === 'class_interface' &&
    !new RegExp(String.raw`\b${name.replaceAll('$', '\\$')}\s*(<[^<>]*>\s*)?\(`).test(node.text.split('\n')[0]);
  const flags = isMain ? 0 : Flag.Conditional | Flag.Open;
  definePart(x, { kind: 'class', name, flags }, isMain ? { kind: 'Class', node } : undefined, [], (part) => {
    const protocols = node
      .filter('parameterized_arguments')
      .filter(({ start }) => !superclass || start > superclass.start);
    x.supertypes(() => {
      if (superclass) part.bases = [namedType(x, superclass)];
      if (protocols.length > 0) part.interfaces = protocols.at(-1)!.children.map((one) => namedProtocol(x, one));
    });
    x.sequence(membersOf(node));
  });
}

function message(x: CExtractor, node: SyntaxNode): ExprId {
  const [written, words] = [node.get('receiver'), node.all('method')];
  const args = node.children.filter(({ field }) => field !== 'receiver' && field !== 'method');
  const name = selectorOf(words, args.length > 0);
  const receiver = x.visit(written);
  x.sequence(args);
  if (name === 'class') return x.facts.first([x.classOf(receiver), receiver]);
  if (name === 'alloc' || name === 'new') {
    x.construct(x.facts.instance(receiver), [], node);
    return x.facts.instance(receiver);
  }
  const member = x.member(receiver, name);
  const result = x.call(member, [], words[0] ?? node);
  // A property may be read by a message, and an initialiser gives its receiver.
  return x.facts.first(/^(init|copy$)/.test(name) ? [receiver, result] : [result, member]);
}

export const objectiveCRules: Rules<CExtractor> = {
  ...each('class_interface class_implementation', classPart),
  protocol_declaration(x, node) {
    const bases = node.inside('protocol_reference_list').map((one) => namedProtocol(x, one));
    const name = node.find('identifier')?.text ?? '';
    const hasClass = x.facts.text.match(/(?<=@interface )\w+/g)?.includes(name);
    x.define(
      { kind: 'interface', name: hasClass ? protocolName(name) : name, bases, flags: Flag.ExportOnly },
      { kind: 'Type', name, node },
      () => x.sequence(membersOf(node)),
    );
  },
  ...each('method_declaration method_definition', method),
  // A C function between methods is still a function of the file.
  implementation_definition: (x, node) =>
    /^(function_definition|declaration)$/.test(node.first?.type ?? '')
      ? x.within(x.file, 0, () => x.sequence(node.children))
      : x.sequence(node.children),
  // An instance variable or a property. A property also has a variable, whose name starts with `_`.
  struct_declaration(x, node) {
    const type = typeAmong(x, node.children);
    for (const declarator of node.filter('struct_declarator')) {
      const name = readDeclarator(declarator).name?.text ?? '';
      x.variable(name, type);
      if (!name.startsWith('_')) x.variable(`_${name}`, type);
    }
  },
  typedefed_specifier(x, node) {
    const [protocol] = node.inside('protocol_reference_list');
    return protocol ? x.use(namedProtocol(x, protocol), protocol) : 0;
  },
  generic_specifier: (x, node) => x.visitAll(node.children)[0],
  message_expression: message,
  identifier: (x, node) => (node.text === 'self' ? x.self() : node.text === 'super' ? x.super() : x.read(node)),
  // A property may have a method for its getter.
  field_expression(x, node) {
    const [object, name] = [x.visit(node.first), node.textOf('field')];
    if (name === 'class') return x.facts.first([x.classOf(object), object]);
    const member = x.use(x.member(object, name), node.last!);
    return x.facts.first([member && x.facts.call(member), member]);
  },
  selector_expression(x, node) {
    const name = node.text.replace(/^@selector|[\s()]/g, '');
    x.use(x.member(x.self(), name), node);
  },
  block_literal: (x, node) =>
    x.lambda(() => {
      for (const parameter of node.inside('parameter_list'))
        x.variable(readDeclarator(parameter.get('declarator')).name?.text ?? '', x.visit(parameter.get('type')));
      x.visit(node.find('compound_statement'));
    }),
  for_statement: (x, node) =>
    x.block(() => {
      // `for (Item *item in items)`.
      const type = node.get('type');
      const [declarator, ...rest] = node.children.slice(node.children.indexOf(type!) + 1);
      if (type) x.variable(readDeclarator(declarator).name?.text ?? '', x.visit(type));
      x.sequence(type ? rest : node.children);
    }),
  ...each(
    'class_declaration protocol_forward_declaration module_import property_implementation property_attributes_declaration',
    () => 0,
  ),
};
