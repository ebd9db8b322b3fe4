import { Flag, flatMap, isLibraryPath, only, type ExprId, type Site, type SymbolFacts, type SymbolId } from '@crg/core';
import type { Context } from '../context.js';
import { matchArguments } from '../evaluate/arguments.js';
import { calleeOf, targetsOf, type Call, type Target } from '../evaluate/calls.js';
import { denote, evaluate } from '../evaluate/expressions.js';
import { hierarchyOf } from '../evaluate/hierarchy.js';
import { fileOf, wholeExport } from '../evaluate/modules.js';
import { isFunction, isVariable, preferring } from '../evaluate/namesakes.js';
import { parametersFor, takeSameTypes } from '../evaluate/overloads.js';
import { isFound, type Bound, type Denotation } from '../evaluate/values.js';
import { familyOf, providerKey } from '../lookups/keys.js';
import { NONE, type Entity, type Module } from '../module.js';
import { endOf, fileEnd, type Collector } from './collector.js';

const MAX_ALIASES = 8;
const REFERENCE: Exclude<Site[0], string> = { kind: 'REFERENCES' };
const MAX_DEFINITIONS = 16;

const entityOf = ({ entity }: Bound): Entity => entity;
const isGetter = (entity: Entity): boolean => entity.has(Flag.Getter);
const isHolder = (entity: Entity): boolean => (isVariable(entity) && !entity.has(Flag.Receiver)) || isGetter(entity);

export const entitiesIn = (denotation: Denotation): Entity[] =>
  denotation?.kind === 'reference'
    ? denotation.members.map(entityOf)
    : denotation?.kind === 'choice'
      ? flatMap(denotation.options, entitiesIn)
      : NONE;

/** What a `use` or `import` site names. */
export function denoteUse(cx: Context, module: Module, id: ExprId): Denotation {
  const expression = module.facts.expressions[id];
  const meaning = expression[0] === 'instance' ? 'type' : 'value';
  return wholeExport(cx, denote(cx, module, expression[0] === 'instance' ? expression[1] : id, meaning), meaning);
}

/** The declarations with a body, for one that is only a signature. Builds for different platforms may each have their own. */
function definitionsOf(cx: Context, chosen: Bound): readonly Entity[] {
  const { entity } = chosen;
  if (!entity.has(Flag.Signature) || !entity.parent) return [entity];
  const { language, semantics } = entity.module;
  const packageName = cx.parentOf(entity)!.declaration.package;
  const scopes =
    packageName === undefined
      ? NONE
      : cx
          .providers(providerKey.member(familyOf(language), packageName, entity.name))
          .flatMap((module) => module.findable);
  const homes = [
    entity.parent,
    ...scopes.filter((scope) => scope !== entity.parent && scope.declaration.package === packageName),
  ];
  const definitions = flatMap(homes, (scope) => cx.named(scope, entity.name)).filter(
    (other) =>
      isFunction(other) && !other.has(Flag.Signature) && (other.module === entity.module || !other.has(Flag.Hidden)),
  );
  const matching =
    semantics.overloads && definitions.length > 1
      ? definitions.filter((other) => takeSameTypes(cx, chosen, { ...chosen, entity: other }))
      : definitions;
  const own = matching.filter(({ module }) => module === entity.module);
  return own.length > 0 ? own : matching.length > 0 && matching.length <= MAX_DEFINITIONS ? matching : [entity];
}

/** The declarations that stand for what a call runs. None where the overloads cannot be told apart. */
export function calledBy(cx: Context, { best, overloads, constructs }: Target): readonly Entity[] {
  if (constructs) return constructs.kind === 'instance' ? [constructs.type] : NONE;
  if (best.length === 1 && !best[0].entity.has(Flag.Signature)) return [best[0].entity];
  const definitions = best.map((chosen) => {
    const owner = chosen.entity.parent;
    // The overloads of a method include those that it overrides.
    const isBody = (other: Bound): boolean =>
      !other.entity.has(Flag.Signature) &&
      (!owner?.isType || other.entity.parent?.name === owner.name) &&
      takeSameTypes(cx, chosen, other);
    const bodies = chosen.entity.has(Flag.Signature) ? overloads.filter(isBody) : NONE;
    return bodies.length > 0 ? bodies.map(({ entity }) => entity) : definitionsOf(cx, chosen);
  });
  return definitions.every(([{ symbol }]) => symbol === definitions[0][0].symbol) ? (definitions[0] ?? NONE) : NONE;
}

/** Arguments that fit none of a method's overloads go to one that a base class from outside has. */
function meansHiddenOverload(cx: Context, call: Call, { best, access, constructs }: Target): boolean {
  const owner = best[0]?.entity.parent;
  if (constructs || !owner?.isType || owner.module.isLibrary || !owner.module.semantics.overloads) return false;
  const misfits = ({ entity }: Bound): boolean =>
    !entity.has(Flag.AnyArguments) && matchArguments(parametersFor(entity, access), call[2]).misfit !== undefined;
  return best.every(misfits) && hierarchyOf(cx, owner).hidesMembers;
}

const namesSymbolOf = (named: readonly Entity[], entity: Entity): boolean =>
  named.some(({ symbol }) => symbol === entity.symbol);

/** What is named, then what that is only another name for, and so on: `const add = list.append`. */
function aliasChain(cx: Context, named: Entity[]): Entity[][] {
  const chain = [named];
  if (named.length !== 1 || named[0].kind !== 'variable') return chain;
  for (
    let [alias, other] = named;
    alias?.kind === 'variable' && !other && chain.length < MAX_ALIASES;
    [alias, other] = chain.at(-1)!
  ) {
    const id = alias.declaration.value ?? 0;
    const held = alias.module.facts.expressions[id];
    const value = held[0] === 'first' ? held[1][0] : id;
    const isName = ['name', 'member'].includes(alias.module.facts.expressions[value][0]);
    const aliased = isName ? entitiesIn(denoteUse(cx, alias.module, value)) : NONE;
    if (aliased.length === 0) break;
    chain.push(aliased);
  }
  return chain;
}

/** The functions in the object literal that a variable is given: a table of handlers. */
function functionsHeldBy({ kind, module, declaration }: Entity): Entity[] {
  const inLiteral = (id: ExprId): Entity[] => {
    const expression = module.facts.expressions[id];
    if (expression[0] === 'intersection') return inLiteral(expression[1].at(-1)!);
    const object = expression[0] === 'declared' ? module.entity(expression[1]) : undefined;
    return object?.kind === 'object'
      ? object.children.flatMap((member) => (member.symbol ? [member] : functionsHeldBy(member)))
      : NONE;
  };
  return kind === 'variable' ? inLiteral(declaration.type ?? declaration.value ?? 0) : NONE;
}

/** Turns one file's sites into edges and possible calls. */
export class UseResolver {
  constructor(
    private readonly cx: Context,
    private readonly module: Module,
    private readonly out: Collector,
  ) {}

  resolve({ 0: role, 1: id, 2: source, 3: line }: Site): void {
    const expression = this.module.facts.expressions[id];
    if (role === 'import') this.#import(id, line);
    else if (role === 'reflect') this.#possibleCall(id, source);
    else if (role === 'call' && (expression[0] === 'call' || expression[0] === 'new'))
      this.#call(expression, id, source, line);
    else this.#use(role, id, source, line);
  }

  #use(role: Site[0], id: ExprId, source: SymbolId, line: number): void {
    const { cx, module, out } = this;
    const used = denoteUse(cx, module, id);
    if (!isFound(used))
      return module.facts.expressions[id][0] === 'instance' ? undefined : this.#possibleCall(id, source);
    const { kind, weight } = typeof role === 'string' ? REFERENCE : role;
    const extra = weight === undefined ? undefined : { weight };
    const file = typeof role === 'string' ? undefined : fileOf(cx, used);
    const named = entitiesIn(used);
    const from = out.own(source);
    const entities = file ? [file.root] : named.some(isGetter) ? this.#withAccessors(named) : named;
    for (let at = 0; at < entities.length; at++) {
      const entity = entities[at];
      if (!entity.has(Flag.Signature)) out.edge(kind, from, endOf(entity), line, extra);
      else
        for (const target of definitionsOf(cx, { entity, bindings: undefined }))
          out.edge(kind, from, endOf(target), line, extra);
    }
    if (role === 'pass')
      for (const member of flatMap(named, functionsHeldBy)) out.edge(kind, from, endOf(member), line);
  }

  /** Naming a property may read it or write it. */
  #withAccessors(entities: Entity[]): Entity[] {
    return flatMap(entities, (entity) =>
      isGetter(entity) ? this.cx.named(entity.parent!, entity.name).filter(isFunction) : [entity],
    );
  }

  #possibleCall(id: ExprId, source: number): void {
    const expression = this.module.facts.expressions[id];
    if (expression[0] === 'member') this.out.possibleCall(source, expression[2]);
    else if (expression[0] === 'extended') this.#possibleCall(expression[1], source);
    else if (expression[0] === 'first') this.#possibleCall(expression[1][0], source);
  }

  #call(call: Call, id: ExprId, source: SymbolId, line: number): void {
    const { cx, module, out } = this;
    const from = out.own(source);
    const callee = calleeOf(cx, module, call);
    const named = entitiesIn(callee);
    const chain = aliasChain(cx, named);
    const holders = only(chain[chain.length - 1], isHolder);
    const calleeKind = module.facts.expressions[call[1]][0];
    // What a variable or a result may hold is used, yet only a name for one thing proves a call to it.
    const isDirect = holders.length === 0 && callee?.kind !== 'instance' && calleeKind !== 'call';
    const isWritten = calleeKind === 'instance' || calleeKind === 'builtin' || calleeKind === 'this';
    const reached = isDirect && chain.length === 1 ? undefined : new Set<SymbolFacts | undefined>();
    for (const target of targetsOf(cx, module, id)) {
      const definitions = meansHiddenOverload(cx, call, target) ? NONE : calledBy(cx, target);
      // Of several platforms' definitions, a file that has its own means that one.
      const called =
        definitions.length > 1 ? preferring(definitions, (entity) => entity.module === module) : definitions;
      if (called.length === 0 && target.best.length > 0) out.possibleCall(source, target.best[0].entity.name);
      for (const entity of called) {
        const converts = target.constructs && call[0] === 'call' && module.semantics.callConverts;
        const isProven =
          isDirect || (isWritten && target.constructs !== undefined) || namesSymbolOf(chain.at(-1)!, entity);
        const exact =
          !target.constructs &&
          (target.access === 'exact' || target.access === 'class') &&
          !this.#dispatchesOnClass(call, target);
        out.edge(
          converts || !isProven ? 'REFERENCES' : 'CALLS',
          from,
          endOf(entity),
          line,
          exact && isProven ? { exact } : undefined,
        );
        reached?.add(entity.symbol);
        if (entity.module.isLibrary && entity.parent?.kind === 'interface' && entity.has(Flag.Abstract))
          out.possibleCall(source, entity.name);
      }
    }
    for (const entity of chain.length > 1 ? [...chain.slice(0, -1).flat(), ...holders] : holders) {
      const holdsCode =
        !entity.has(Flag.Getter) &&
        (entity.symbol?.kind === 'Function' || (module.semantics.callsVariables && holders.includes(entity)));
      if (!reached?.has(entity.symbol)) out.edge(holdsCode ? 'CALLS' : 'REFERENCES', from, endOf(entity), line);
    }
    if (!isFound(callee)) this.#possibleCall(call[1], source);
    if (this.#isOutside(callee, named.length > 0 ? named[0] : undefined)) out.outsideCall(source);
  }

  /** `cls.make()` runs the override of whichever class `cls` is. */
  #dispatchesOnClass(call: Call, { access }: Target): boolean {
    const callee = this.module.facts.expressions[call[1]];
    const receiver =
      access === 'class' && callee[0] === 'member' ? evaluate(this.cx, this.module, callee[1]) : undefined;
    return receiver?.kind === 'class' && receiver.instance.kind === 'instance' && receiver.instance.isSelf === true;
  }

  #isOutside(callee: Denotation, entity: Entity | undefined): boolean {
    if (!entity) return callee?.kind === 'external';
    return (
      entity.module.isLibrary &&
      entity.parent?.kind === 'file' &&
      entity.module !== this.cx.prelude(this.module.language)
    );
  }

  #import(id: ExprId, line: number): void {
    const { cx, module, out } = this;
    const link = (path: string): void =>
      void (isLibraryPath(path) || out.edge('IMPORTS_FROM', fileEnd(module.path), fileEnd(path), line));
    const imported = denote(cx, module, id, 'value');
    const expression = module.facts.expressions[id];
    const parent = expression[0] === 'member' ? fileOf(cx, denote(cx, module, expression[1], 'value')) : undefined;
    const file = fileOf(cx, imported);
    // A module that is passed on under a name is imported by the file that passes it on.
    const isSubmodule = file && expression[0] === 'member' && module.language.resolveSubmodule;
    if (parent && !isSubmodule) link(parent.path);
    else if (file) link(file.path);
    else if (imported?.kind === 'module' && 'package' in imported.target) {
      for (const path of cx.providerPaths(providerKey.package(familyOf(module.language), imported.target.package))) {
        if (!module.language.isTestFile?.(path, cx.project)) link(path);
      }
    } else for (const entity of entitiesIn(imported)) link(entity.module.path);
  }
}
