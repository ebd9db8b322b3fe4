import {
  calleeIn,
  declarationIn,
  Flag,
  flatMap,
  isCheck,
  isLibraryPath,
  KIND,
  memberNameIn,
  objectIn,
  only,
  ownMemberIn,
  partsIn,
  siteExpression,
  siteLine,
  siteRole,
  siteSource,
  typeIn,
  type ExpressionKind,
  type ExprId,
  type Site,
  type SiteRole,
  type SymbolFacts,
  type SymbolId,
} from '@crg/core';
import type { Context } from '../context.js';
import { calleeOf, targetsOf, type Call, type Target } from '../evaluate/calls.js';
import { denote, evaluate } from '../evaluate/expressions.js';
import { possibleExtensions } from '../evaluate/extensions.js';
import { fileOf, wholeExport } from '../evaluate/modules.js';
import { isFunction, isVariable, preferring } from '../evaluate/namesakes.js';
import { isFound, type Bound, type Denotation } from '../evaluate/values.js';
import { familyOf, providerKey } from '../lookups/keys.js';
import { NONE, type Entity, type Module } from '../module.js';
import { callbacksOf } from './callbacks.js';
import { endOf, fileEnd, type Collector } from './collector.js';
import { areTwins, calledBy, definitionsOf, meansHiddenOverload, rivalsOf } from './definitions.js';
import { holderOfImported } from './imported-fields.js';

const MAX_ALIASES = 7;
const WRITTEN_TYPES: readonly ExpressionKind[] = ['classOf', 'declared', 'instance'];
const EXACT = { exact: true };
const REFERENCE: Exclude<SiteRole, string> = { kind: 'REFERENCES' };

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
  const meaning = expression[KIND] === 'instance' ? 'type' : 'value';
  return wholeExport(
    cx,
    denote(cx, module, expression[KIND] === 'instance' ? typeIn(expression) : id, meaning),
    meaning,
  );
}

/** What a variable is only another name for: `const add = list.append`. */
function aliasedBy(cx: Context, { kind, module, declaration }: Entity): Entity[] {
  if (kind !== 'variable') return NONE;
  const { expressions } = module.facts;
  const id = declaration.value ?? 0;
  const held = expressions[id];
  const value = held[KIND] === 'first' ? partsIn(held)[0] : id;
  const valueKind = expressions[value][KIND];
  return valueKind === 'name' || valueKind === 'member' ? entitiesIn(denoteUse(cx, module, value)) : NONE;
}

/** How a call names what it runs. */
interface Naming {
  /** The variables on the way that are only other names. */
  aliases: readonly Entity[];
  /** What the last of them names, or else the call itself. */
  ends: readonly Entity[];
  /** Those of `ends` that hold or return a value, and are no code themselves. */
  holders: readonly Entity[];
  /** The callee names code, and is no value that may hold some. */
  isDirect: boolean;
  /** The callee is a type as it is written, or `this`. */
  isWrittenType: boolean;
}

function namingOf(cx: Context, named: Entity[], callee: Denotation, written: ExpressionKind): Naming {
  let aliases: Entity[] = NONE;
  let ends = named;
  while (ends.length === 1 && aliases.length < MAX_ALIASES) {
    const aliased = aliasedBy(cx, ends[0]);
    if (aliased.length === 0) break;
    aliases = [...aliases, ...ends];
    ends = aliased;
  }
  const holders = only(ends, isHolder);
  const isDirect = holders.length === 0 && callee?.kind !== 'instance' && written !== 'call';
  const isWrittenType = written === 'instance' || written === 'builtin' || written === 'this';
  return { aliases, ends, holders, isDirect, isWrittenType };
}

/** What a variable or a result may hold is used, yet only a name for one thing proves a call to it. */
const provesCall = ({ isDirect, isWrittenType, ends }: Naming, { constructs }: Target, entity: Entity): boolean =>
  isDirect || (isWrittenType && constructs !== undefined) || ends.some(({ symbol }) => symbol === entity.symbol);

/** Whether a method may be implemented with no edge to show it: its type is structural, or it has no node. */
const isLooseRequirement = (entity: Entity): boolean =>
  !!entity.parent?.has(Flag.Structural) ||
  (!entity.symbol && entity.has(Flag.Abstract) && entity.parent?.kind !== 'class');

/** The functions in the object literal that a variable is given: a table of handlers. */
function functionsHeldBy({ kind, module, declaration }: Entity): Entity[] {
  const inLiteral = (id: ExprId): Entity[] => {
    const expression = module.facts.expressions[id];
    if (expression[KIND] === 'intersection') return inLiteral(partsIn(expression).at(-1)!);
    const object = expression[KIND] === 'declared' ? module.entity(declarationIn(expression)) : undefined;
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

  resolve(site: Site): void {
    if (isCheck(site)) return;
    const role = siteRole(site);
    const id = siteExpression(site);
    const source = siteSource(site);
    const line = siteLine(site);
    const expression = this.module.facts.expressions[id];
    if (role === 'import') this.#import(id, line);
    else if (role === 'reflect') this.#reflect(id, source);
    else if (role === 'call' && (expression[KIND] === 'call' || expression[KIND] === 'new'))
      this.#call(expression, id, source, line);
    else this.#use(role, id, source, line);
  }

  /** For a site that nests too deep to resolve: it may mean any method of its name, and a plain name needs no types. */
  giveUp(site: Site): void {
    const expression = this.module.facts.expressions[siteExpression(site)];
    const isCall = expression[KIND] === 'call' || expression[KIND] === 'new';
    const id = isCall ? calleeIn(expression) : siteExpression(site);
    this.cx.recorder.attempt(() => this.#possibleCall(id, siteSource(site)));
    this.cx.recorder.attempt(() => this.#use('use', id, siteSource(site), siteLine(site)));
  }

  #use(role: SiteRole, id: ExprId, source: SymbolId, line: number): void {
    const { cx, module, out } = this;
    const used = denoteUse(cx, module, id);
    if (!isFound(used))
      return module.facts.expressions[id][KIND] === 'instance' ? undefined : this.#possibleCall(id, source);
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
    const holder = holderOfImported(cx, module, id, used);
    if (holder) out.edge(kind, from, endOf(holder), line);
    if (role === 'pass')
      for (const member of flatMap(named, functionsHeldBy)) out.edge(kind, from, endOf(member), line);
  }

  /** Naming a property may read it or write it. */
  #withAccessors(entities: Entity[]): Entity[] {
    return flatMap(entities, (entity) =>
      isGetter(entity) ? this.cx.named(entity.parent!, entity.name).filter(isFunction) : [entity],
    );
  }

  /** No name leads from an outside module into the repository, whether it is written or built. */
  #reflect(id: ExprId, source: SymbolId): void {
    const expression = this.module.facts.expressions[id];
    if (expression[KIND] !== 'member') return this.#possibleCall(id, source);
    const receiver = evaluate(this.cx, this.module, objectIn(expression));
    if (receiver?.kind !== 'external' || receiver.isInstance) this.out.possibleCall(source, memberNameIn(expression));
  }

  #possibleCall(id: ExprId, source: SymbolId): void {
    const expression = this.module.facts.expressions[id];
    if (expression[KIND] === 'member') {
      // A `*` that is written, as in an operator or a key, would pass for a pattern.
      if (!memberNameIn(expression).includes('*')) this.out.possibleCall(source, memberNameIn(expression));
    } else if (expression[KIND] === 'first') {
      // The later options that are `extended` stand for implicit receivers.
      const isMeant = (part: ExprId, at: number): boolean =>
        at === 0 || this.module.facts.expressions[part][KIND] === 'extended';
      for (const part of partsIn(expression).filter(isMeant)) this.#possibleCall(part, source);
    } else if (expression[KIND] === 'extended') {
      this.#possibleCall(ownMemberIn(expression), source);
      for (const one of possibleExtensions(this.cx, this.module, expression)) this.#mayCall(one, source);
    }
  }

  #mayCall({ qualifiedName }: Entity, source: SymbolId): void {
    if (qualifiedName) this.out.possibleCall(source, qualifiedName);
  }

  #call(call: Call, id: ExprId, source: SymbolId, line: number): void {
    const { cx, module, out } = this;
    const from = out.own(source);
    const callee = calleeOf(cx, module, call);
    const named = entitiesIn(callee);
    const naming = namingOf(cx, named, callee, module.facts.expressions[calleeIn(call)][KIND]);
    const variables = naming.aliases.length > 0 ? [...naming.aliases, ...naming.holders] : naming.holders;
    const reached = variables.length > 0 ? new Set<SymbolFacts | undefined>() : undefined;
    for (const target of targetsOf(cx, module, id)) {
      for (const entity of this.#definitionsCalled(call, target, source)) {
        const isProven = provesCall(naming, target, entity);
        const kind = isProven && !this.#converts(call, target) ? 'CALLS' : 'REFERENCES';
        out.edge(kind, from, endOf(entity), line, this.#skipsDispatch(call, target) && isProven ? EXACT : undefined);
        reached?.add(entity.symbol);
        // A static method has no dispatch in the graph, yet `static::make()` may run a subclass's.
        const isLate =
          entity.has(Flag.Static) && entity.has(Flag.ClassReceiver) && this.#dispatchesOnClass(call, target);
        if (isLate || isLooseRequirement(entity)) out.possibleCall(source, entity.name);
      }
    }
    for (const variable of variables) {
      if (reached!.has(variable.symbol)) continue;
      out.edge(this.#holdsCode(variable, naming) ? 'CALLS' : 'REFERENCES', from, endOf(variable), line);
    }
    if (!isFound(callee)) this.#possibleCall(calleeIn(call), source);
    if (!this.#isOutside(callee, named.length > 0 ? named[0] : undefined)) return;
    out.outsideCall(source);
    for (const callback of callbacksOf(cx, module, call)) out.possibleCall(source, callback);
  }

  /** What a call certainly runs. The rest that it may run are noted as possible calls. */
  #definitionsCalled(call: Call, target: Target, source: SymbolId): readonly Entity[] {
    const isHidden = meansHiddenOverload(this.cx, call, target);
    const chosen = isHidden ? NONE : calledBy(this.cx, target);
    const [first] = target.best;
    const isMethod = first?.entity.parent?.isType || first?.entity.parent?.kind === 'extension';
    // By its name, a method's overrides count too.
    if (chosen.length === 0 && isMethod) this.out.possibleCall(source, first.entity.name);
    else if (isHidden) this.#possibleCall(calleeIn(call), source);
    const rivals = isHidden || target.constructs ? NONE : rivalsOf(this.cx, target, chosen);
    const twins = only(rivals, (rival) => chosen.some((one) => areTwins(one, rival)));
    for (const rival of rivals) if (!twins.includes(rival)) this.#mayCall(rival, source);
    const definitions = twins.length > 0 ? [...chosen, ...twins] : chosen;
    // Of several platforms' definitions, a file that has its own means that one.
    return definitions.length > 1 ? preferring(definitions, ({ module }) => module === this.module) : definitions;
  }

  #converts(call: Call, { constructs }: Target): boolean {
    return constructs !== undefined && call[KIND] === 'call' && this.module.semantics.callConverts === true;
  }

  /** Whether calling through this variable runs code that its own node stands for. */
  #holdsCode(variable: Entity, { holders }: Naming): boolean {
    if (isGetter(variable)) return false;
    return (
      variable.symbol?.kind === 'Function' || (!!this.module.semantics.callsVariables && holders.includes(variable))
    );
  }

  /** Whether no override can run in the target's place. */
  #skipsDispatch(call: Call, target: Target): boolean {
    const { constructs, access } = target;
    return !constructs && (access === 'exact' || access === 'class') && !this.#dispatchesOnClass(call, target);
  }

  /** `cls.make()` runs the override of whichever class `cls` is, and so does a call on any value that holds a class. */
  #dispatchesOnClass(call: Call, { access }: Target): boolean {
    const { cx, module } = this;
    const callee = module.facts.expressions[calleeIn(call)];
    if (access !== 'class' || callee[KIND] !== 'member') return false;
    const receiver = evaluate(cx, module, objectIn(callee));
    if (receiver?.kind !== 'class') return false;
    const { instance } = receiver;
    if (instance.kind === 'generic' || (instance.kind === 'instance' && instance.isSelf)) return true;
    // Rust's `Shape::draw(disc)` runs the implementer's.
    if (module.semantics.sharedStatics && instance.kind === 'instance' && instance.type.kind === 'interface')
      return true;
    const isWrittenType = WRITTEN_TYPES.includes(module.facts.expressions[objectIn(callee)][KIND]);
    return !isWrittenType && entitiesIn(denote(cx, module, objectIn(callee), 'value')).every(isHolder);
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
    const parent =
      expression[KIND] === 'member' ? fileOf(cx, denote(cx, module, objectIn(expression), 'value')) : undefined;
    const file = fileOf(cx, imported);
    // A module that is passed on under a name is imported by the file that passes it on.
    const isSubmodule = file && expression[KIND] === 'member' && module.language.resolveSubmodule;
    if (parent && !isSubmodule) link(parent.path);
    else if (file) link(file.path);
    else if (imported?.kind === 'module' && 'package' in imported.target) {
      for (const path of cx.providerPaths(providerKey.package(familyOf(module.language), imported.target.package))) {
        if (!cx.bearings.isTest({ path, language: module.language })) link(path);
      }
    } else for (const entity of entitiesIn(imported)) link(entity.module.path);
  }
}
