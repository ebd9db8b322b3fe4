import { flatMap, KIND, type Expression, type ExprId, type Site, type Term, type WrittenCall } from '@crg/core';
import type { Context } from '../context.js';
import { alternativesOf, type Denotation, type Meaning } from '../evaluate/values.js';
import { NONE, type Entity, type Module } from '../module.js';
import { Definitions } from './definitions.js';
import { thingOfExpression } from './expressions.js';
import { extensionCalled } from './extensions.js';
import { memberOfThing, suffixed } from './members.js';
import type { RuleBook } from './rule-book.js';
import { eitherOf, joined, listThing, once, textThing } from './shapes.js';
import { Thing, UNKNOWN_SHAPE, type Facets, type Step } from './thing.js';
import { memberCalled, noteContent, readWritten, writtenOf } from './written.js';

/** The arguments of the calls that are being followed, and what was worked out under them. */
export class Frame {
  readonly things = new Map<Entity | WrittenCall | Expression, Thing>();

  constructor(
    readonly bound: ReadonlyMap<Entity, Thing> = new Map(),
    readonly depth = 0,
  ) {}
}

export class OutOfSteps extends Error {}

const MAX_STEPS = 500_000;
const MAX_NESTING = 120;

const isSpread = (term: Term): boolean => typeof term === 'object' && 'spread' in term;
const MAX_ORIGINS = 48;

/**
 * Works out values for one file's rules. The resolver says what names mean, and records the look-ups; this follows
 * them on to what was written, and gives outside values their origins.
 */
export class Interpreter {
  readonly top = new Frame();
  readonly unknown: Thing = new Thing(this, UNKNOWN_SHAPE);
  readonly absent: Thing = new Thing(this, UNKNOWN_SHAPE, { isAbsent: true });
  readonly definitions: Definitions;
  /** The call that a rule is looking at. It stands for itself, whatever its result is. */
  subject: Thing | undefined;
  /** Set when a text is asked of a parameter that no call has bound. */
  hasReadParameter = false;
  readonly #sites = new Map<Module, readonly Site[]>();
  #steps = 0;
  #nesting = 0;

  constructor(
    readonly cx: Context,
    readonly book: RuleBook,
    known?: readonly [Module, readonly Site[]],
  ) {
    if (known) this.#sites.set(...known);
    this.definitions = new Definitions(this);
  }

  nested<T>(compute: () => T, fallback: T = this.unknown as T): T {
    if (++this.#steps > MAX_STEPS) throw new OutOfSteps();
    if (this.#nesting >= MAX_NESTING) return fallback;
    this.#nesting++;
    try {
      return compute();
    } finally {
      this.#nesting--;
    }
  }

  /** Facts may decode their sites anew each time. */
  sitesOf(module: Module): readonly Site[] {
    return this.#sites.get(module) ?? this.#sites.set(module, module.facts.sites).get(module)!;
  }

  isOwnStep(thing: Thing): boolean {
    return thing === this.subject;
  }

  term(module: Module, term: Term, frame: Frame): Thing {
    if (typeof term === 'string') return textThing(this, term);
    if (typeof term === 'number') return this.expression(module, term, frame);
    const each = (terms: readonly Term[]): Thing[] => terms.map((one) => this.term(module, one, frame));
    if ('call' in term) return this.call(module, writtenOf(module.facts).calls[term.call], frame);
    if ('member' in term)
      return this.nested(() => this.#known(this.member(this.term(module, term.of, frame), term.member)));
    if ('join' in term) return new Thing(this, () => joined(this, each(term.join)));
    if ('either' in term) return new Thing(this, () => eitherOf(this, each(term.either)));
    if ('list' in term) return listThing(this, () => this.#spread(module, term.list, frame));
    if ('spread' in term) return this.unknown;
    if ('lambda' in term)
      return new Thing(
        this,
        { kind: 'function', entity: module.entity(term.lambda) },
        { lines: { module, ...term }, frame },
      );
    const entries = (): (readonly [string, Thing])[] =>
      term.map.flatMap(([key, value]) => {
        const held = this.whole(this.term(module, value, frame));
        return key === 0 ? held.entries : [[this.term(module, key, frame).pattern, held] as const];
      });
    return new Thing(this, { kind: 'map', entries: once(entries) });
  }

  expression(module: Module, id: ExprId, frame: Frame, meaning: Meaning = 'value'): Thing {
    if (!id) return this.unknown;
    const make = (): Thing => this.nested(() => thingOfExpression(this, module, id, frame, meaning));
    // Its options share their parts, as those of `a + b` do, so a chain of them would double the work at each link.
    const written = module.facts.expressions[id];
    if (written[KIND] !== 'first' || meaning !== 'value') return make();
    return frame.things.get(written) ?? frame.things.set(written, make()).get(written)!;
  }

  call(module: Module, call: WrittenCall, frame: Frame): Thing {
    let thing = frame.things.get(call);
    if (!thing) frame.things.set(call, (thing = this.makeCall(module, call, frame)));
    return thing;
  }

  member(object: Thing, name: string, meaning: Meaning = 'value'): Thing {
    return memberOfThing(this, object, name, meaning);
  }

  outside(origins: readonly string[], facets?: Facets, specifier?: string): Thing {
    if (origins.length === 0) return new Thing(this, UNKNOWN_SHAPE, facets);
    const all = this.book.withAliases(origins);
    // The name as it is written comes first, and aliases last.
    const kept = all.length > MAX_ORIGINS ? [all[0], ...all.slice(1 - MAX_ORIGINS)] : all;
    return new Thing(this, { kind: 'outside', origins: kept, specifier }, facets);
  }

  /** What the resolver found, if it lies in the repository. */
  denoted(denotation: Denotation, from: Module, frame: Frame): Thing | undefined {
    for (const option of alternativesOf(denotation)) {
      if (option?.kind === 'reference') {
        const entities = option.members.map(({ entity }) => entity).filter(({ module }) => !module.isLibrary);
        if (entities.length > 0) return this.definitions.ofSeveral(entities, frame);
      } else if (option?.kind === 'namespace') {
        if (!option.parts[0].module.isLibrary) return this.definitions.of(option.parts[0], frame);
      } else if (option?.kind === 'module') {
        const file = 'file' in option.target ? this.cx.module(option.target.file) : undefined;
        if (file?.isLibrary) continue;
        return new Thing(this, { kind: 'module', denotation: option, from, root: file?.root });
      } else if (option?.kind === 'function' || option?.kind === 'class' || option?.kind === 'instance') {
        return this.definitions.ofValue(option);
      }
    }
    return undefined;
  }

  /** What a module as a whole exports, where that is not just its members. */
  whole(thing: Thing): Thing {
    const shape = thing.plainShape;
    if (shape?.kind !== 'module' || !shape.root?.declaration.value) return thing;
    const { module, declaration } = shape.root;
    const [written] = readWritten(this.cx, shape.root, 'values') ?? NONE;
    return this.nested(() => this.whole(this.term(module, written ?? declaration.value!, this.top)));
  }

  instanceOf(type: Thing, facets?: Facets): Thing {
    const { shape, entity } = type;
    if (entity?.kind === 'alias') return new Thing(this, () => type, facets);
    if (shape.kind === 'class') return new Thing(this, { kind: 'instance', entity: shape.entity }, facets);
    return shape.kind === 'outside'
      ? this.outside(suffixed(shape.origins, '()'), facets, shape.specifier)
      : this.unknown;
  }

  textOf(thing: Thing): string | undefined {
    const { shape } = thing;
    this.hasReadParameter ||= thing.chain.some((one) => this.definitions.isOpenParameter(one));
    // A value that is only declared to be a `str` is no call of `str()`.
    const isDeclared = shape.kind === 'outside' && shape.origins[0].endsWith('()') && !thing.made;
    const [entry] =
      shape.kind === 'outside' && !isDeclared ? this.book.find('texts', shape.ownOrigins ?? shape.origins) : NONE;
    return entry && this.nested(() => entry.rule(thing), undefined);
  }

  idOf(thing: Thing): string | undefined {
    const { shape, definition } = thing;
    if (definition && shape.kind !== 'instance') return definition.qualifiedName ?? this.declarationId(definition);
    for (const { facets } of this.#withoutFactories(thing).reverse()) {
      const index = facets.call ? writtenOf(facets.lines!.module.facts).calls.indexOf(facets.call) : -1;
      if (index >= 0) return `${facets.lines!.module.path}#c${index}`;
      const { entity } = facets;
      if (entity && entity.kind !== 'alias' && !entity.isType)
        return entity.qualifiedName ?? this.declarationId(entity);
    }
    return shape.kind === 'outside' && !shape.origins[0].endsWith(')') ? shape.origins[0] : undefined;
  }

  routerIdOf(thing: Thing): string | undefined {
    return this.#withoutFactories(thing).find(({ facets }) => facets.routerId)?.facets.routerId ?? thing.id;
  }

  /**
   * A value's chain. A function that does nothing but `return new Router()` makes another at each call, which then is
   * where the chain ends. That does not hold if a rule speaks of the inner call.
   */
  #withoutFactories({ chain }: Thing): Thing[] {
    const maker = chain.at(-1)!.facets.step?.callee;
    if (maker?.kind !== 'outside' || this.book.find('calls', maker.origins).length > 0) return chain;
    while (chain.length > 1 && this.#returnsAtOnce(chain.at(-2)!, chain.at(-1)!)) chain.pop();
    return chain;
  }

  #returnsAtOnce(outer: Thing, inner: Thing): boolean {
    const shape = outer.facets.step?.callee?.shape;
    if (shape?.kind !== 'function') return false;
    const { calls } = writtenOf(shape.entity.module.facts);
    const isInner = (term: Term): boolean =>
      typeof term === 'object' && 'call' in term && calls[term.call] === inner.facets.call;
    return readWritten(this.cx, shape.entity, 'values')?.every(isInner) ?? false;
  }

  declarationId({ module, id }: Entity): string {
    noteContent(this.cx, module);
    return `${module.path}#d${id}`;
  }

  lineOf(entity: Entity): number {
    noteContent(this.cx, entity.module);
    return entity.symbol?.lineStart ?? (entity.parent ? this.lineOf(entity.parent) : 1);
  }

  around({ facets: { call, lines } }: Thing): Thing {
    if (!call || !lines) return this.absent;
    const { module } = lines;
    const { takers } = writtenOf(module.facts);
    for (let scope = call.scope; scope; scope = module.facts.declarations[scope].parent) {
      if (takers.has(scope)) return this.call(module, takers.get(scope)!, this.top);
    }
    return this.absent;
  }

  #callee(module: Module, term: Term, frame: Frame): Thing {
    if (typeof term === 'number') return this.whole(this.expression(module, term, frame, 'callee'));
    if (typeof term === 'string' || !('member' in term)) return this.whole(this.term(module, term, frame));
    const member = (): Thing => this.member(this.term(module, term.of, frame), term.member, 'callee');
    return this.whole(this.nested(() => this.#known(member())));
  }

  #known(thing: Thing): Thing {
    return thing.exists ? thing : this.unknown;
  }

  #spread(module: Module, terms: readonly Term[], frame: Frame): Thing[] {
    return flatMap(terms, (term) => {
      if (typeof term !== 'object' || !('spread' in term)) return [this.whole(this.term(module, term, frame))];
      return this.term(module, term.spread, frame).items;
    });
  }

  makeCall(module: Module, call: WrittenCall, frame: Frame): Thing {
    const named = this.#callee(module, call.callee, frame);
    const extension = extensionCalled(this, module, call, named, frame);
    const callee = extension?.callee ?? named;
    const access = callee.facets.step;
    const step: Step = {
      method:
        access?.method ?? (callee.name || callee.origins[0]?.split('.').at(-1)) ?? memberCalled(module, call) ?? '',
      receiver: access?.receiver ?? this.absent,
      callee,
      args: once(() => [...(extension?.leading ?? NONE), ...this.#spread(module, call.args, frame)]),
      hasSpread: call.args.some(isSpread),
      keywords: once(() =>
        (call.keywords ?? NONE).map(([key, value]) => [key, this.term(module, value, frame)] as const),
      ),
    };
    const typeArgs = (): readonly Thing[] =>
      call.typeArgs?.map((id) => this.expression(module, id, frame)) ?? callee.typeArgs;
    const facets = { step, call, lines: { module, line: call.line, lastLine: call.lastLine }, typeArgs, frame };
    const { shape } = callee;
    if (shape.kind === 'function')
      return new Thing(this, () => this.definitions.returned(shape.entity, step, frame), facets);
    // `new` is given its type as an instance.
    const isType = typeof call.callee === 'number' && module.facts.expressions[call.callee][KIND] === 'instance';
    if (isType) return new Thing(this, shape, facets);
    const made = this.instanceOf(callee, facets);
    const [entry] = shape.kind === 'outside' ? this.book.find('results', shape.origins) : NONE;
    if (entry) return new Thing(this, () => entry.rule(made) as Thing, facets);
    return made === this.unknown ? new Thing(this, UNKNOWN_SHAPE, facets) : made;
  }
}
