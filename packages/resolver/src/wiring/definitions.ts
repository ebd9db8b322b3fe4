import { flatMap, Flag, KIND, type Term } from '@crg/core';
import { explicitParameters } from '../evaluate/declarations.js';
import { lineageOf, ownMemberNames, ownMembers, partsOf } from '../evaluate/hierarchy.js';
import type { Value } from '../evaluate/values.js';
import { NONE, type Entity } from '../module.js';
import { Frame, type Interpreter } from './interpreter.js';
import { eitherOf, joined, listThing, typedAs } from './shapes.js';
import { Thing, type Step } from './thing.js';
import { noteContent, readWritten } from './written.js';

/** How many calls deep arguments are followed. */
export const MAX_CALL_DEPTH = 5;

/** The values of declarations, and what rules can ask about them. */
export class Definitions {
  readonly #bases = new Map<Entity, Thing[]>();
  readonly #origins = new Map<Entity, readonly string[]>();

  constructor(private readonly run: Interpreter) {}

  of(entity: Entity, outer: Frame): Thing {
    const bound = outer.bound.get(entity);
    if (bound) return bound;
    const frame = outer.bound.size > 0 && isLocal(entity) ? outer : this.run.top;
    let thing = frame.things.get(entity);
    if (thing) return thing;
    // An import may lead back to itself.
    frame.things.set(entity, this.run.unknown);
    frame.things.set(entity, (thing = this.#make(entity, frame)));
    return thing;
  }

  /** Namesakes: overloads, or the assignments that may be in force. */
  ofSeveral(entities: readonly Entity[], frame: Frame): Thing {
    const things = entities.map((entity) => this.of(entity, frame));
    if (things.length > 1 && entities[0].kind === 'variable') {
      return new Thing(this.run, () => eitherOf(this.run, things), { entity: entities[0] });
    }
    return things[
      Math.max(
        entities.findIndex((entity) => !entity.has(Flag.Signature)),
        0,
      )
    ];
  }

  ofValue(value: Value): Thing | undefined {
    const instance = value.kind === 'class' ? value.instance : value;
    const entity =
      value.kind === 'function' ? value.overloads[0].entity : instance.kind === 'instance' ? instance.type : undefined;
    if (!entity || entity.module.isLibrary) return undefined;
    return value.kind === 'instance'
      ? new Thing(this.run, { kind: 'instance', entity })
      : this.of(entity, this.run.top);
  }

  /** The frame in which a function runs for this call. */
  enter(callee: Entity, step: Step, outer: Frame, adapt = (argument: Thing, _: Entity): Thing => argument): Frame {
    const bound = new Map(outer.bound);
    const args = step.args?.() ?? NONE;
    explicitParameters(callee).forEach((parameter, at) => {
      const given = parameter.has(Flag.Rest)
        ? listThing(this.run, () => args.slice(at))
        : (step.keywords?.().find(([keyword]) => keyword === parameter.name)?.[1] ?? args.at(at));
      if (given) bound.set(parameter, adapt(given, parameter));
      else if (parameter.has(Flag.Optional)) bound.set(parameter, this.#default(parameter));
    });
    return new Frame(bound, outer.depth + 1);
  }

  returned(callee: Entity, step: Step, outer: Frame): Thing {
    return outer.depth < MAX_CALL_DEPTH ? this.#held(callee, this.enter(callee, step, outer)) : this.run.unknown;
  }

  /** Whether it is a parameter whose value only a caller knows. */
  isOpenParameter({ facets: { entity } }: Thing): boolean {
    return (
      entity?.kind === 'parameter' && entity.parent!.symbol?.kind === 'Function' && !entity.parent!.has(Flag.Injectable)
    );
  }

  /** The origins of a class's bases from outside, at any depth. */
  originsOf(type: Entity): readonly string[] {
    let origins = this.#origins.get(type);
    if (origins) return origins;
    this.#origins.set(type, NONE);
    origins = [
      ...new Set(flatMap(this.#supertypes(type), ({ shape }) => (shape.kind === 'outside' ? shape.origins : NONE))),
    ];
    this.#origins.set(type, origins);
    return origins;
  }

  basesOf({ definition }: Thing): Thing[] {
    return definition?.isType ? this.#supertypes(definition) : NONE;
  }

  ownerOf({ facets: { call, lines }, entity }: Thing): Thing {
    const { cx } = this.run;
    let scope = call ? lines!.module.entity(call.scope) : entity && cx.parentOf(entity);
    while (scope?.parent && (scope.kind === 'block' || (!scope.name && scope.kind === 'function')))
      scope = cx.parentOf(scope);
    if (scope?.kind === 'extension')
      return this.run.expression(scope.module, scope.declaration.type ?? 0, this.run.top).type;
    return scope ? this.of(scope, this.run.top) : this.run.absent;
  }

  /** A declaration also has the decorators of the alias that is its type. */
  decoratorsOf(thing: Thing): Thing[] {
    const { run } = this;
    const { entity } = thing;
    if (!entity) return NONE;
    const own = (entity.isType ? partsOf(run.cx, entity) : [entity]).flatMap((part) =>
      this.#terms(part, readWritten(run.cx, part, 'decorators'), run.top),
    );
    if (entity.module.semantics.composesDecorators) return this.#withComposed(own);
    const alias = entity.kind === 'function' ? undefined : this.#declaredType(entity).inner;
    return alias?.facets.entity?.kind === 'alias' ? [...own, ...run.nested(() => this.decoratorsOf(alias), NONE)] : own;
  }

  parametersOf({ shape }: Thing): Thing[] {
    return shape.kind === 'function' ? explicitParameters(shape.entity).map((one) => this.of(one, this.run.top)) : NONE;
  }

  membersOf({ definition }: Thing): Thing[] {
    const { cx, top } = this.run;
    if (!definition || definition.kind === 'function') return NONE;
    const seen = new Set<string>();
    const owners = definition.isType
      ? lineageOf(cx, definition).filter(({ module }) => !module.isLibrary)
      : [definition, ...this.#packagesIn(definition)];
    return owners.flatMap((owner) =>
      [...ownMemberNames(cx, owner)]
        .filter((name) => !seen.has(name) && seen.add(name))
        .flatMap((name) => ownMembers(cx, owner, name))
        .filter((member) => member.kind !== 'import' && !(member.has(Flag.Signature) && !member.symbol))
        .map((member) => this.of(definition.kind === 'file' ? this.#wholeOf(member) : member, top)),
    );
  }

  typeOf(thing: Thing): Thing {
    const { entity } = thing.facets;
    const declared = entity && !entity.isType ? this.#declaredType(entity) : this.run.unknown;
    const typed = declared.kind === 'unknown' && thing.kind !== 'function' ? thing : declared;
    const { shape } = typed;
    if (shape.kind !== 'instance') return shape.kind === 'class' || shape.kind === 'outside' ? typed : this.run.unknown;
    return new Thing(
      this.run,
      { kind: 'class', entity: shape.entity },
      { entity: shape.entity, typeArgs: () => typed.typeArgs },
    );
  }

  resultOf({ shape, facets: { entity } }: Thing): Thing {
    if (entity?.kind === 'parameter') return this.#default(entity);
    return shape.kind === 'function' ? this.#held(shape.entity, this.run.top) : this.run.absent;
  }

  /** Of the parts of a type, the one that stands for all. */
  #wholeOf(part: Entity): Entity {
    if (!part.isType || !part.has(Flag.ExportOnly)) return part;
    const { module, name, id } = part;
    const body = module.facts.declarations.find((one, at) => at > id && one.kind === 'extension' && one.name === name);
    return this.run.expression(module, body?.type ?? 0, this.run.top).definition ?? part;
  }

  /** The parts of a file that it puts in a package, as PHP's `namespace` does. */
  #packagesIn({ kind, module }: Entity): Entity[] {
    if (kind !== 'file') return NONE;
    noteContent(this.run.cx, module);
    return module.facts.declarations.flatMap((one, id) =>
      one.kind === 'namespace' && one.parent === 0 && !one.name ? [module.entity(id)] : NONE,
    );
  }

  #withComposed(own: readonly Thing[]): Thing[] {
    const { cx, top } = this.run;
    const all = [...own];
    const seen = new Set<Entity>();
    for (const { definition } of all) {
      if (!definition || seen.has(definition)) continue;
      seen.add(definition);
      all.push(...this.#terms(definition, readWritten(cx, definition, 'decorators'), top));
    }
    return all;
  }

  #make(entity: Entity, frame: Frame): Thing {
    const { run } = this;
    const { module, declaration } = entity;
    switch (entity.kind) {
      case 'import':
        return run.expression(module, declaration.value ?? 0, run.top);
      case 'class':
      case 'interface':
        return new Thing(run, { kind: 'class', entity }, { entity });
      case 'object':
        return new Thing(run, { kind: 'instance', entity }, { entity });
      case 'file':
      case 'namespace': {
        const denotation = { kind: 'namespace', parts: [entity] } as const;
        return new Thing(run, { kind: 'module', denotation, from: module, root: entity }, { entity });
      }
      case 'parameter':
        return new Thing(run, () => this.#parameter(entity, frame), { entity });
      case 'function':
        if (!entity.has(Flag.Getter)) return new Thing(run, { kind: 'function', entity }, { entity });
    }
    return new Thing(run, () => this.#held(entity, frame), { entity });
  }

  /** What a variable was given, or a function returns. */
  #held(entity: Entity, frame: Frame): Thing {
    const { run } = this;
    const { module, declaration } = entity;
    const written = this.#terms(entity, readWritten(run.cx, entity, 'values'), frame);
    // A function with a declared type keeps its returned expression out of its summary.
    const typed = declaration.type && entity.kind === 'function' ? 0 : (declaration.value ?? 0);
    let value = eitherOf(run, written);
    if (value.kind === 'unknown') value = run.whole(run.expression(module, typed, frame));
    if (value.kind === 'unknown' && written.length > 0) value = written[0];
    const mayGrow = value.kind === 'list' || value.kind === 'outside';
    const added = mayGrow ? this.#terms(entity, readWritten(run.cx, entity, 'additions'), frame) : NONE;
    if (added.length > 0 && [value, ...added].some(({ kind }) => kind === 'list'))
      return joined(run, [value, ...added]);
    const type = this.#declaredType(entity);
    return type.kind === 'unknown' ? value : typedAs(run, value, type);
  }

  #parameter(entity: Entity, frame: Frame): Thing {
    const { run } = this;
    const { module, declaration } = entity;
    // A default is only one of the values that it may have.
    const given = entity.has(Flag.Optional) ? run.unknown : run.expression(module, declaration.value ?? 0, frame);
    const value = typedAs(run, given, this.#declaredType(entity));
    if (value.kind !== 'unknown') return value;
    // It gets its origin from the call that takes its function, or from the type that the function is declared to have.
    const taker = readWritten(run.cx, entity.parent!, 'takers');
    const { context = 0 } = run.cx.parentOf(entity)!.declaration;
    const type = module.facts.expressions[context][KIND] === 'instance' ? context : 0;
    const callee = (taker ? run.call(module, taker, frame).facets.step!.callee! : run.expression(module, type, run.top))
      .shape;
    const position = explicitParameters(entity.parent!).indexOf(entity);
    return callee.kind === 'outside' ? run.outside(callee.origins.map((origin) => `${origin}(${position})`)) : value;
  }

  #default(parameter: Entity): Thing {
    const { run } = this;
    const [term = parameter.declaration.value] = readWritten(run.cx, parameter, 'values') ?? NONE;
    return term ? run.term(parameter.module, term, run.top) : run.absent;
  }

  #declaredType({ module, declaration }: Entity): Thing {
    return this.run.expression(module, declaration.type ?? 0, this.run.top);
  }

  #terms({ module }: Entity, terms: readonly Term[] | undefined, frame: Frame): Thing[] {
    return terms?.map((term) => this.run.term(module, term, frame)) ?? NONE;
  }

  #supertypes(type: Entity): Thing[] {
    return flatMap(lineageOf(this.run.cx, type), (owner) =>
      owner.module.isLibrary ? NONE : this.#writtenSupertypes(owner),
    );
  }

  /** The classes of one file mostly share their ancestors. */
  #writtenSupertypes(type: Entity): Thing[] {
    const { run } = this;
    let things = this.#bases.get(type);
    if (things) return things;
    things = flatMap(partsOf(run.cx, type), ({ module, declaration: { bases = NONE, interfaces = NONE } }) =>
      [...bases, ...interfaces].map((base) => run.expression(module, base, run.top).type),
    );
    this.#bases.set(type, things);
    return things;
  }
}

function isLocal({ parent }: Entity): boolean {
  return parent !== undefined && (parent.kind === 'function' || parent.kind === 'block' || isLocal(parent));
}
