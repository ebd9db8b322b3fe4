import { Flag, type Declaration, type DeclarationKind, type DeclId, type SymbolId, type SymbolKind } from '@crg/core';
import type { FactsBuilder } from '@crg/resolver';
import { traitsOf } from '../extractor.js';
import { overloadKey } from '../structures.js';
import type { Match } from './captures.js';
import { inside, type Frame, type MatchReader, type Reading } from './reader.js';

const FLAGS = [
  ['static', Flag.Static],
  ['constructor', Flag.Constructor],
  ['getter', Flag.Getter],
  ['setter', Flag.Setter],
  ['private', Flag.Hidden],
  ['optional', Flag.Optional],
  ['rest', Flag.Rest],
] as const;
/** The member of a module that stands for its node. */
const MODULE_NODE = '__module__';
const TRAITS = ['setup', 'entry', 'protocol'] as const;

const flagsOf = ({ captures }: Match): number =>
  FLAGS.reduce((flags, [mark, flag]) => (captures.has(mark) ? flags | flag : flags), 0);

const parametersOf = ({ inner }: Match): Match[] =>
  inner.flatMap((one) =>
    one.role === 'parameter' ? [one] : one.role === 'argument' || one.role === 'call' ? parametersOf(one) : [],
  );

/** The parameters' types, or where none is written, their number. */
function keyOf(match: Match): string {
  const types = parametersOf(match).map(({ captures }) => captures.get('type')?.text.replace(/\[.+\]/s, ''));
  return types.length > 0 && !types.some(Boolean) ? String(types.length) : overloadKey(types);
}

function addSymbol(reader: MatchReader, match: Match, kind: SymbolKind, parent: SymbolId): SymbolId {
  const { facts } = reader;
  const { node, captures } = match;
  return facts.symbol({
    kind,
    name: captures.get('name')!.text,
    parent,
    start: node.start,
    end: node.end,
    bodyStart: captures.get('signature')?.end,
    owner: captures.get('owner')?.text,
    isTest: kind === 'Test' || captures.has('setup') || facts.symbols[parent].isTest,
    traits: [...traitsOf(flagsOf(match)), ...TRAITS.filter((trait) => captures.has(trait))],
    overloadKey: kind === 'Function' && reader.dialect.hasOverloads ? keyOf(match) : undefined,
  });
}

/** The scope that gets a definition: that of its `@owner`, if it has one. */
function homeOf(reader: MatchReader, { captures }: Match, frame: Frame): DeclId {
  const { facts } = reader;
  const parts = reader.wordsOf(captures.get('owner')?.text ?? '');
  // The owner's members go where the owner was declared, or they would hide its others.
  const declared = parts.length > 0 && facts.lastDeclared(parts[0]);
  let home: Frame | undefined = frame;
  while (declared && home && home.scope !== facts.declarations[declared].parent) home = home.outer;
  const { scope } = home ?? frame;
  return parts.reduce((parent, name) => facts.declare({ kind: 'namespace', name, parent }), scope);
}

/** Makes a further clause part of the function before it, if that has its name and as many parameters. */
function joinClause(reader: MatchReader, match: Match, frame: Frame): SymbolId | undefined {
  const { symbols } = reader.facts;
  const last = symbols.at(-1)!;
  const isSame = last.parent === frame.symbol && last.name === match.captures.get('name')!.text;
  if (!match.captures.has('clause') || !isSame || (last.overloadKey ?? keyOf(match)) !== keyOf(match)) return undefined;
  last.end = match.node.end;
  return symbols.length - 1;
}

/**
 * Where arguments go by number alone, it is all the same which parameters have the defaults, so they become the
 * last.
 */
function putDefaultsLast({ declarations }: FactsBuilder, id: DeclId): void {
  const parameters = declarations.slice(id).filter(({ kind, parent }) => kind === 'parameter' && parent === id);
  const flags = parameters.map((parameter) => parameter.flags ?? 0).sort((a, b) => a - b);
  parameters.forEach((parameter, at) => (parameter.flags = flags[at]));
}

/** Declares a function, or a class's constructor, again: as an overload of `name`, beside the type that it makes. */
function declareMaker({ facts }: MatchReader, id: DeclId, name: string): void {
  const { declarations } = facts;
  const { kind, parent, symbol, type, value } = declarations[id];
  const parameters = declarations.slice(id).filter((one) => one.kind === 'parameter' && one.parent === id);
  const made =
    kind === 'class'
      ? { parent, type: facts.instance(facts.expression(['declared', id])) }
      : { parent: declarations[parent].parent, type, value };
  const maker = facts.declare({ kind: 'function', name, symbol, flags: Flag.AnyArguments, ...made });
  for (const parameter of parameters) facts.declare({ ...parameter, parent: maker });
}

export const definition =
  (kind: DeclarationKind, symbolKind: SymbolKind): Reading =>
  (reader, match, frame) => {
    const { facts, dialect } = reader;
    const { captures, inner } = match;
    const [name, owner] = [captures.get('name'), captures.get('owner')];
    if (!name && kind === 'function') return reader.readAll(inner, frame);
    const joined = name && joinClause(reader, match, frame);
    const symbol = joined ?? (name && addSymbol(reader, match, symbolKind, frame.symbol));
    // Without an owner, a method of a nameless extension would pass for a function, which no receiver may call.
    const around = facts.declarations[frame.scope];
    if (symbol && !frame.symbol && around.kind === 'extension') facts.symbols[symbol].owner ??= around.name;
    const isNamed = name && !joined && symbolKind !== 'Test' && !captures.has('setup');
    // A clause is chosen by its number of arguments, which makes that number certain.
    const isLoose = kind === 'function' && !captures.has('clause');
    const id = facts.declare({
      kind,
      name: isNamed ? name.text : '',
      parent: homeOf(reader, match, frame),
      symbol: joined ? undefined : symbol,
      flags: flagsOf(match) | (isLoose ? Flag.AnyArguments : 0),
    });
    // The members of an owner are not in scope by their bare names.
    const scope = owner ? facts.declare({ kind: 'function', name: '', parent: frame.scope }) : id;
    if (owner && dialect.selfName) {
      const value = reader.path(owner.text, frame.scope);
      facts.declare({ kind: 'import', name: dialect.selfName, parent: scope, value });
    }
    const within = inside(frame, scope, symbol);
    reader.readAll(inner, within);
    if (captures.has('clause')) putDefaultsLast(facts, id);
    Object.assign(facts.declarations[id], holding(reader, match, within));
    const maker = captures.get('maker');
    if (maker) declareMaker(reader, id, maker.text);
  };

/** An object is a variable that holds the one instance of a class without a name. */
export const object: Reading = (reader, match, frame) => {
  const { facts } = reader;
  const name = match.captures.get('name');
  const symbol = name && addSymbol(reader, match, 'Class', frame.symbol);
  const id = facts.declare({ kind: 'class', name: '', parent: frame.scope, symbol });
  const type = facts.instance(facts.expression(['declared', id]));
  if (name) facts.declare({ kind: 'variable', name: name.text, parent: frame.scope, symbol, type });
  reader.readAll(match.inner, inside(frame, id, symbol));
  return type;
};

/** The declared type, or else the value that `@is` gives. */
function holding(reader: MatchReader, { captures }: Match, frame: Frame): Pick<Declaration, 'type' | 'value'> {
  const type = reader.typeOf(captures.get('type'), frame.scope);
  const value = type ? 0 : reader.valueOf(captures.get('is'), frame);
  return type ? { type } : value ? { value } : {};
}

export const variable: Reading = (reader, match, frame) => {
  const { facts } = reader;
  const name = match.captures.get('name');
  if (!name) return reader.readAll(match.inner, frame);
  const isTop = match.role === 'definition.variable' && reader.isTop(frame.scope);
  // Of several variables in one statement, the first holds the statement's code.
  const isFurther = frame.symbol > 0 && facts.symbols[frame.symbol].end === match.node.end;
  const symbol = isTop ? addSymbol(reader, isFurther ? { ...match, node: name } : match, 'Variable', 0) : undefined;
  const within = symbol && !isFurther ? { ...frame, symbol } : frame;
  reader.readAll(match.inner, within);
  const kind = match.role === 'parameter' ? 'parameter' : 'variable';
  const held = holding(reader, match, within);
  const parent = homeOf(reader, match, frame);
  if (match.captures.has('table')) {
    const flags = (flagsOf(match) & Flag.Hidden) | (match.captures.has('rest') ? Flag.Open : 0);
    return void facts.declare({ kind: 'namespace', name: name.text, parent, symbol, flags });
  }
  facts.declare({ kind, name: name.text, parent, symbol, flags: flagsOf(match), ...held });
  const isAlias = reader.wordsOf(match.captures.get('is')?.text ?? '').length > 0;
  if (!reader.isTop(frame.scope) && !reader.isType(frame.scope) && !isAlias) frame.locals.add(name.text);
};

/** A package inside the one around it. `@definition.module` also makes it a node. */
export const namespace: Reading = (reader, match, frame) => {
  const { facts, dialect } = reader;
  const name = match.captures.get('name')?.text ?? '';
  const outer = facts.declarations[frame.scope].package;
  const within = (part: string): string => (outer ? `${outer}.${part}` : part);
  const isModule = match.role === 'definition.module';
  const symbol = isModule ? addSymbol(reader, match, 'Class', frame.symbol) : undefined;
  const scope = facts.declare({ kind: 'namespace', name: '', parent: frame.scope, package: within(name) });
  const bind = (alias: string, target: string, parent: DeclId): void =>
    void facts.declare({ kind: 'import', name: alias, parent, value: facts.expression(['package', target]) });
  if (isModule) facts.declare({ kind: 'variable', name: MODULE_NODE, parent: scope, symbol });
  if (isModule && dialect.selfName) bind(dialect.selfName, within(name), scope);
  if (isModule && outer) bind(name.split('.')[0], within(name.split('.')[0]), frame.scope);
  if (!isModule) facts.declarations[scope].wildcards = [facts.expression(['package', within(name)])];
  if (!match.captures.has('rest')) return reader.readAll(match.inner, inside(frame, scope, symbol));
  facts.ignore(match.node.start, match.node.end);
  frame.scope = scope;
};

/** Members that are added to the type `@type`. With a `@name`, it is a node too. */
export const extension: Reading = (reader, match, frame) => {
  const { facts } = reader;
  const written = match.captures.get('type');
  const symbol = match.captures.has('name') ? addSymbol(reader, match, 'Class', frame.symbol) : undefined;
  const type = facts.instance(reader.typeNamed(written, frame.scope)) || undefined;
  const name = written?.text.match(reader.dialect.word)?.at(-1) ?? '';
  const id = facts.declare({ kind: 'extension', name, parent: frame.scope, type });
  reader.readAll(match.inner, inside(frame, id, symbol));
};

export const base: Reading = (reader, { node, inner, captures }, frame) => {
  const { facts } = reader;
  const owner = facts.declarations[frame.scope];
  if (facts.text[node.start - 1] !== '.')
    (owner.bases ??= [])[captures.has('first') ? 'unshift' : 'push'](
      facts.instance(reader.typeNamed(node, owner.parent)),
    );
  reader.readAll(
    inner.filter((one) => one.node.start > node.start),
    frame,
  );
};

export const scope: Reading = (reader, { inner, captures }, frame) => {
  const owner = captures.get('owner');
  if (owner) {
    let top = frame;
    while (!reader.isTop(top.scope)) top = top.outer!;
    const offered = reader.facts.declare({ kind: 'namespace', name: owner.text, parent: top.scope });
    return reader.readAll(inner, inside(frame, offered));
  }
  // A class's body is the class's own scope. A block among its members says that it is `@private`.
  if (reader.isType(frame.scope) && !captures.has('private')) return reader.readAll(inner, frame);
  reader.readAll(inner, inside(frame, reader.facts.declare({ kind: 'block', name: '', parent: frame.scope })));
};
