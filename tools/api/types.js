// The part of the API report that spells out what the public entries export, and every type that those lead to.
import path from 'node:path';
import ts from 'typescript';
import { ROOT, publicEntries, readJson } from '../workspaces.js';

const { ModifierFlags, ObjectFlags, SymbolFlags, TypeFlags } = ts;
const NOMINAL = SymbolFlags.Interface | SymbolFlags.Class;

const isOurs = (symbol) =>
  symbol?.declarations?.some((declaration) => !declaration.getSourceFile().fileName.includes('node_modules'));
const modifiersOf = ({ valueDeclaration }) => (valueDeclaration ? ts.getCombinedModifierFlags(valueDeclaration) : 0);
const isPrivate = (member) => member.name.startsWith('#') || modifiersOf(member) & ModifierFlags.Private;
const isShown = (member) =>
  !isPrivate(member) && member.name !== 'prototype' && (!member.declarations || isOurs(member));
const angled = (texts) => (texts.length > 0 ? `<${texts.join(', ')}>` : '');

class TypeWriter {
  /** The types that are spelled out once, and by name elsewhere. */
  names = new Map();

  constructor(checker) {
    this.checker = checker;
  }

  /** Of two types with one name, the second also gets its file's. */
  nameOf(symbol) {
    const type = this.checker.getDeclaredTypeOfSymbol(symbol);
    if (!this.names.has(type)) {
      const isTaken = [...this.names.values()].includes(symbol.name);
      const file = path.basename(symbol.declarations[0].getSourceFile().fileName, '.ts');
      this.names.set(type, isTaken ? `${symbol.name}@${file}` : symbol.name);
    }
    return this.names.get(type);
  }

  typeParameters(parameters = []) {
    const bound = (word, type) => (type ? ` ${word} ${this.text(type)}` : '');
    return angled(
      parameters.map((one) => one.symbol.name + bound('extends', one.getConstraint()) + bound('=', one.getDefault())),
    );
  }

  signature(signature) {
    const parameters = signature.parameters.map((parameter) => {
      const { valueDeclaration: node, name } = parameter;
      const isOptional = this.checker.isOptionalParameter(node);
      const type = this.text(this.checker.getTypeOfSymbol(parameter), { isOptional });
      const label = ts.isIdentifier(node.name) ? name : '_';
      return `${node.dotDotDotToken ? '...' : ''}${label}${isOptional ? '?' : ''}: ${type}`;
    });
    const generics = this.typeParameters(signature.typeParameters);
    return `${generics}(${parameters.join(', ')}) => ${this.text(signature.getReturnType())}`;
  }

  member(member) {
    const words = ['Protected', 'Abstract', 'Readonly'].filter((word) => modifiersOf(member) & ModifierFlags[word]);
    const isOptional = Boolean(member.flags & SymbolFlags.Optional);
    // The compiler numbers a key that is a symbol.
    const name = member.name.replace(/^__@(\w+)@\d+$/, '[$1]');
    const type = this.text(this.checker.getTypeOfSymbol(member), { isOptional });
    return [name, `${words.map((word) => `${word.toLowerCase()} `).join('')}${name}${isOptional ? '?' : ''}: ${type}`];
  }

  members(type) {
    const calls = type.getCallSignatures().map((signature) => this.signature(signature));
    const properties = this.checker
      .getPropertiesOfType(type)
      .filter(isShown)
      .map((member) => this.member(member));
    const lines = [
      ...calls,
      ...type.getConstructSignatures().map((signature) => `new ${this.signature(signature)}`),
      ...this.checker
        .getIndexInfosOfType(type)
        .map((index) => `[${this.text(index.keyType)}]: ${this.text(index.type)}`),
      ...properties.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, line]) => line),
    ];
    if (lines.length === 1 && calls.length === 1) return calls[0];
    return lines.length > 0 ? `{\n${lines.join('\n').replace(/^/gm, '  ')}\n}` : '{}';
  }

  tuple(type) {
    const { elementFlags, readonly } = type.target;
    const items = this.checker.getTypeArguments(type).map((item, at) => {
      const isOptional = Boolean(elementFlags[at] & ts.ElementFlags.Optional);
      const spread = elementFlags[at] & ts.ElementFlags.Variable ? '...' : '';
      return `${spread}${this.text(item, { isOptional })}${isOptional ? '?' : ''}`;
    });
    return `${readonly ? 'readonly ' : ''}[${items.join(', ')}]`;
  }

  operand(type) {
    const text = this.text(type);
    return /^[(<]/.test(text) ? `(${text})` : text;
  }

  /** The union as it was written, where the compiler knows: its named parts stay names. */
  union(type, isOptional) {
    const options = (type.origin?.isUnion() ? type.origin : type).types
      .filter(({ flags }) => !(isOptional && flags & TypeFlags.Undefined))
      .map((option) => this.operand(option));
    const isBoolean = options.includes('true') && options.includes('false');
    const merged = options.map((option) => (isBoolean ? option.replace(/^(true|false)$/, 'boolean') : option));
    return [...new Set(merged)].sort().join(' | ');
  }

  /** Undefined for a type that has no name. */
  reference(type) {
    const texts = (types) => angled(types.map((one) => this.text(one)));
    const isInstance = type.objectFlags & (ObjectFlags.ClassOrInterface | ObjectFlags.Reference);
    if (isInstance && type.symbol?.flags & NOMINAL) {
      const count = type.target?.typeParameters?.length ?? 0;
      const name = isOurs(type.symbol) ? this.nameOf(type.symbol) : type.symbol.name;
      return name + texts(count > 0 ? this.checker.getTypeArguments(type).slice(0, count) : []);
    }
    if (this.names.has(type)) return this.names.get(type);
    return isOurs(type.aliasSymbol) && !type.aliasTypeArguments ? this.nameOf(type.aliasSymbol) : undefined;
  }

  /** `isOptional` says that a `?` stands for its `undefined`. */
  text(type, options) {
    return this.reference(type) ?? this.structure(type, options);
  }

  structure(type, { isOptional = false } = {}) {
    if (type.isUnion()) return this.union(type, isOptional);
    if (this.checker.isTupleType(type)) return this.tuple(type);
    if (type.isIntersection() && type.types.some(({ flags }) => !(flags & TypeFlags.Object))) {
      return type.types.map((part) => this.operand(part)).join(' & ');
    }
    const members = type.flags & (TypeFlags.Object | TypeFlags.Intersection) ? this.members(type) : undefined;
    // A type that maps over a parameter has no members yet.
    if (members && !(members === '{}' && type.objectFlags & ObjectFlags.Mapped)) return members;
    return this.checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.InTypeAlias);
  }

  definition(type, name) {
    const parameters = type.aliasSymbol?.name === name ? type.aliasTypeArguments : type.localTypeParameters;
    return `${name}${this.typeParameters(parameters)} = ${this.structure(type)}`;
  }
}

/** A program of the public entries and these other files. `edit` may change the text of any file as it is read. */
export function programOf({ edit = (text) => text, otherFiles = [] } = {}) {
  const { options } = ts.parseJsonConfigFileContent(readJson('tsconfig.json'), ts.sys, ROOT);
  for (const { specifier, file } of publicEntries()) options.paths[specifier] = [`./${file}`];
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => edit(ts.sys.readFile(file), file);
  return ts.createProgram([...publicEntries().map(({ file }) => path.join(ROOT, file)), ...otherFiles], options, host);
}

/** The lines of each section, by its title. */
export function typeSections(program = programOf()) {
  const checker = program.getTypeChecker();
  const writer = new TypeWriter(checker);
  const entries = publicEntries().map(({ specifier, file }) => {
    const module = checker.getSymbolAtLocation(program.getSourceFile(path.join(ROOT, file)));
    const exported = checker
      .getExportsOfModule(module)
      .map((symbol) => ({
        name: symbol.name,
        symbol: symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
      }));
    return { specifier, exported };
  });
  // Exported types are named first, so that a method's result is shown by its name. A primitive keeps its own.
  const isPrimitive = (symbol) => checker.getDeclaredTypeOfSymbol(symbol).intrinsicName !== undefined;
  const types = entries.flatMap(({ exported }) => exported).filter(({ symbol }) => symbol.flags & SymbolFlags.Type);
  for (const { symbol } of types) if (!isPrimitive(symbol)) writer.nameOf(symbol);

  function lineOf({ name, symbol }) {
    if (symbol.flags & SymbolFlags.Value) return `${name}: ${writer.text(checker.getTypeOfSymbol(symbol))}`;
    const text = isPrimitive(symbol) ? writer.text(checker.getDeclaredTypeOfSymbol(symbol)) : writer.nameOf(symbol);
    return text === name ? `type ${name}` : `type ${name} = ${text}`;
  }

  const sections = Object.fromEntries(entries.map(({ specifier, exported }) => [specifier, exported.map(lineOf)]));
  sections.Types = [];
  // A definition may name further types, which this loop then meets.
  for (const [type, name] of writer.names) sections.Types.push(writer.definition(type, name));
  return sections;
}
