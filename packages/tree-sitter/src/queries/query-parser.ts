import { Flag, type DeclId, type ExprId, type Parser, type QuerySource, type SymbolId } from '@crg/core';
import { FactsBuilder } from '@crg/resolver';
import { loadMatcher, type Capture, type Match } from './matches.js';

const DEFINITIONS = {
  'definition.function': ['function', 'Function'],
  'definition.test': ['function', 'Test'],
  'definition.class': ['class', 'Class'],
  'definition.type': ['interface', 'Type'],
  'definition.variable': ['variable', 'Variable'],
} as const;
const NAME_PATH = /^[\p{L}_$@][\p{L}\p{N}_$]*(?:(?:\.|::?|->)[\p{L}_$][\p{L}\p{N}_$]*)*$/u;

interface Frame {
  end: number;
  scope: DeclId;
  symbol: SymbolId;
}

/** Turns one file's matches into facts. Nesting follows from their ranges. */
class MatchReader {
  readonly #frames: Frame[] = [{ end: Infinity, scope: 0, symbol: 0 }];

  constructor(
    private readonly facts: FactsBuilder,
    private readonly selfName?: string,
  ) {}

  read(match: Match): void {
    const { facts } = this;
    const { role, node, captures } = match;
    while (this.#frames.at(-1)!.end <= node.start) this.#frames.pop();
    const frame = this.#frames.at(-1)!;
    const { scope, symbol } = frame;
    if (role in DEFINITIONS) this.#define(match, frame);
    else if (role === 'import') this.#import(match, frame);
    else if (role === 'comment') facts.ignore(node.start, node.end);
    else if (role === 'string') facts.verbatim(node.start, node.end);
    else if (role === 'parameter') facts.declare({ kind: 'parameter', name: node.text, parent: scope });
    else if (role === 'exports') facts.declarations[0].value = this.#path(node, scope);
    else if (role === 'base')
      (facts.declarations[scope].bases ??= []).push(facts.instance(this.#path(node, facts.declarations[scope].parent)));
    else if (role === 'scope') {
      // A class's body is the class's own scope.
      const isType = ['class', 'interface'].includes(facts.declarations[scope].kind);
      if (!isType)
        this.#frames.push({ end: node.end, scope: facts.declare({ kind: 'block', name: '', parent: scope }), symbol });
    } else if (captures.name) {
      const { name, receiver } = captures;
      const used = receiver ? facts.member(this.#path(receiver, scope), name.text) : this.#path(name, scope);
      facts.site(
        role === 'call' ? 'call' : 'use',
        role === 'call' ? facts.call(used, [['*', 0]]) : used,
        symbol,
        name.start,
      );
    }
  }

  /** `a.b.c`; anything else is a value of unknown type. */
  #path({ text }: Capture, scope: DeclId): ExprId {
    if (!NAME_PATH.test(text)) return 0;
    const { facts } = this;
    const [first, ...rest] = text.split(/\.|::?|->/);
    const root =
      first === this.selfName
        ? facts.first([facts.expression(['this', scope]), facts.name(first, scope)])
        : facts.name(first, scope);
    return rest.reduce((object, name) => facts.member(object, name), root);
  }

  #import({ node, captures: { module, member, name = member } }: Match, { scope, symbol }: Frame): void {
    const { facts } = this;
    if (!module) return;
    const imported = facts.expression(['module', module.text]);
    const value = member ? facts.member(imported, member.text) : imported;
    facts.ignore(node.start, node.end);
    facts.site('import', value, symbol, module.start);
    if (name) facts.declare({ kind: 'import', name: name.text, parent: scope, value });
    else (facts.declarations[scope].wildcards ??= []).push(imported);
  }

  #define({ role, node, captures: { name, owner, signature, private: hidden } }: Match, outer: Frame): void {
    const { facts } = this;
    if (!name) return;
    const [kind, symbolKind] = DEFINITIONS[role as keyof typeof DEFINITIONS];
    const isTest = symbolKind === 'Test';
    // Of several variables in one statement, the first holds the statement's code.
    const { start, end } =
      kind === 'variable' && facts.symbols[outer.symbol].end === node.end && outer.symbol ? name : node;
    const draft = {
      kind: symbolKind,
      name: name.text,
      parent: outer.symbol,
      start,
      end,
      bodyStart: signature?.end,
      owner: owner?.text,
      isTest,
    };
    if (kind === 'variable' && outer.scope === 0) draft.parent = 0;
    const symbol = kind !== 'variable' || outer.scope === 0 ? facts.symbol(draft) : undefined;
    let parent = outer.scope;
    for (const part of owner?.text.split(/\.|::?/) ?? [])
      parent = facts.declare({ kind: 'namespace', name: part, parent });
    const flags = (hidden ? Flag.Hidden : 0) | (kind === 'function' ? Flag.AnyArguments : 0);
    const id = facts.declare({ kind, name: isTest ? '' : name.text, parent, symbol, flags });
    // The members of an owner are not in scope by their bare names.
    const scope =
      kind === 'variable'
        ? outer.scope
        : owner
          ? facts.declare({ kind: 'function', name: '', parent: outer.scope })
          : id;
    if (owner && this.selfName)
      facts.declare({ kind: 'import', name: this.selfName, parent: scope, value: this.#path(owner, outer.scope) });
    this.#frames.push({ end, scope, symbol: symbol ?? outer.symbol });
  }
}

/** A parser that is a grammar and query files. docs/plugins.md lists the captures. */
export async function createQueryParser(source: QuerySource): Promise<Parser> {
  const match = await loadMatcher(source);
  return {
    parse(path, text) {
      const { matches, errors } = match(text);
      const facts = new FactsBuilder(path, text);
      const reader = new MatchReader(facts, source.selfName);
      for (const one of matches) reader.read(one);
      for (const offset of errors) facts.syntaxError(offset);
      return facts.finish();
    },
  };
}
