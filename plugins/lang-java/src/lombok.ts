import { Flag, type ExprId } from '@crg/core';
import type { Extractor, SyntaxNode } from '@crg/tree-sitter';
import { arrayOf, qualified } from './types.js';

/** The annotations for which Lombok writes members that the source does not show. */
export const GENERATES_MEMBERS = /^(Data|Value|Getter|Setter|With|Builder|SuperBuilder|Slf4j|\w+ArgsConstructor)$/;

const LOGGERS = new Map([
  ['Slf4j', 'org.slf4j.Logger'],
  ['Log4j2', 'org.apache.logging.log4j.Logger'],
  ['CommonsLog', 'org.apache.commons.logging.Log'],
  ['Log', 'java.util.logging.Logger'],
]);

/** The text of the arguments, by the annotation's name. */
type Annotations = ReadonlyMap<string, string>;

interface Field {
  name: string;
  type: ExprId;
  isBoolean: boolean;
  isFinal: boolean;
  isStatic: boolean;
  annotations: Annotations;
}

const annotationsOn = (node: SyntaxNode): [string, string][] =>
  node
    .inside('modifiers')
    .filter(({ type }) => type.endsWith('annotation'))
    .map((annotation) => [annotation.textOf('name').split('.').at(-1)!, annotation.textOf('arguments')]);

const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);
const option = (written: string | undefined, name: string): string | undefined =>
  new RegExp(`\\b${name}\\s*=\\s*"?(\\w+)`).exec(written ?? '')?.[1];

function fieldsOf(x: Extractor, type: SyntaxNode, members: SyntaxNode[]): Field[] {
  const components = type.under('parameters');
  return [...components, ...members.filter((member) => member.type === 'field_declaration')].flatMap((node) => {
    const isStatic = node.find('modifiers')?.find('static') !== undefined;
    const annotations = new Map([...(isStatic ? [] : annotationsOn(type)), ...annotationsOn(node)]);
    return (components.includes(node) ? [node] : node.all('declarator')).map((variable) => ({
      name: variable.textOf('name'),
      type: arrayOf(x, node.get('type')?.value ?? 0, variable.all('dimensions')),
      isBoolean: node.textOf('type') === 'boolean',
      isFinal: /\bfinal\b/.test(node.find('modifiers')?.text ?? ''),
      isStatic,
      annotations,
    }));
  });
}

function method(x: Extractor, name: string, type: ExprId, parameters: readonly ExprId[], flags = 0): void {
  x.define({ kind: 'function', name, type, flags }, undefined, () => parameters.forEach((one) => x.parameter('', one)));
}

function declareAccessors(x: Extractor, field: Field, written: ReadonlySet<string>): void {
  const { name, type, isBoolean, annotations } = field;
  const wants = (own: string, ...bundles: string[]): boolean =>
    annotations.has(own) ? !/\bNONE\b/.test(annotations.get(own)!) : bundles.some((one) => annotations.has(one));
  const add = (called: string, result: ExprId, ...parameters: ExprId[]): void => {
    if (!written.has(`${called} ${parameters.length}`))
      method(x, called, result, parameters, field.isStatic ? Flag.Static : 0);
  };
  const isFluent = option(annotations.get('Accessors'), 'fluent') === 'true';
  const isChained = (option(annotations.get('Accessors'), 'chain') ?? String(isFluent)) === 'true';
  const stem = capitalised(isBoolean ? name.replace(/^is(?=\p{Lu})/u, '') : name);
  if (wants('Getter', 'Data', 'Value')) add(isFluent ? name : `${isBoolean ? 'is' : 'get'}${stem}`, type);
  if (wants('Setter', 'Data') && !field.isFinal) add(isFluent ? name : `set${stem}`, isChained ? x.self() : 0, type);
  if (wants('With')) add(`with${stem}`, x.self(), type);
}

function declareBuilder(x: Extractor, options: string, names: readonly string[], type: SyntaxNode): void {
  const owner = type.textOf('name');
  const name = option(options, 'builderClassName') ?? `${owner}Builder`;
  const [built, builder] = [owner, name].map((one) => x.facts.instance(x.name(one)));
  method(x, option(options, 'builderMethodName') ?? 'builder', builder, [], Flag.Static);
  if (option(options, 'toBuilder') === 'true') method(x, 'toBuilder', builder, []);
  const fill = (): void => {
    for (const setter of names) method(x, setter, x.self(), [0]);
    method(x, option(options, 'buildMethodName') ?? 'build', built, []);
  };
  if (x.scope.names.has(name)) return void x.define({ kind: 'extension', name, type: builder }, undefined, fill);
  const base = annotationsOn(type).some(([one]) => one === 'SuperBuilder') ? type.under('superclass')[0] : undefined;
  const baseName = base?.text.replace(/<.*/s, '');
  const bases = baseName ? [x.facts.instance(x.member(x.name(baseName), `${baseName}Builder`))] : undefined;
  x.define({ kind: 'class', name, bases, flags: Flag.Open }, undefined, fill);
}

/** Declares what Lombok adds to a type, whose body has been visited. */
export function declareLombokMembers(x: Extractor, type: SyntaxNode, constructor: string): void {
  const body = type.get('body');
  const members = body?.find('enum_body_declarations')?.children ?? body?.children ?? [];
  const fields = fieldsOf(x, type, members);
  const annotations: Annotations = new Map(annotationsOn(type));
  const written = new Set(
    members
      .filter((member) => member.type === 'method_declaration')
      .map((member) => `${member.textOf('name')} ${member.under('parameters').length}`),
  );
  for (const field of fields) declareAccessors(x, field, written);
  for (const [name, options] of annotations) {
    const logger = LOGGERS.get(name);
    if (logger) x.variable('log', x.facts.instance(qualified(x, logger.split('.'))), 0, Flag.Static);
    const factory = option(options, 'staticName') ?? option(options, 'staticConstructor');
    const own = x.facts.instance(x.name(type.textOf('name')));
    if (factory) method(x, factory, own, [], Flag.Static | Flag.AnyArguments);
    else if (name.endsWith('ArgsConstructor')) method(x, constructor, 0, [], Flag.Constructor | Flag.AnyArguments);
  }
  for (const node of [type, ...members.filter((member) => member.type === 'constructor_declaration')]) {
    const options = annotationsOn(node).find(([name]) => name === 'Builder' || name === 'SuperBuilder')?.[1];
    if (options === undefined) continue;
    const names =
      node === type
        ? fields.filter(({ isStatic }) => !isStatic).map(({ name }) => name)
        : node.under('parameters').map((parameter) => parameter.textOf('name'));
    return declareBuilder(x, options, names, type);
  }
}
