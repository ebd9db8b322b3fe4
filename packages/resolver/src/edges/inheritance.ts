import { flatMap, Flag } from '@crg/core';
import type { Context } from '../context.js';
import { constructorsOf } from '../evaluate/calls.js';
import { explicitParameters, selfOf } from '../evaluate/declarations.js';
import { evaluate } from '../evaluate/expressions.js';
import { hierarchyOf, lineageOf, ownMemberNames, supertypesAt } from '../evaluate/hierarchy.js';
import { allMemberNames, canOverride, methodsNamed, takesPart } from '../evaluate/methods.js';
import { optionsOf, type Bound, type Instance } from '../evaluate/values.js';
import { NONE, type Entity } from '../module.js';
import { callbackInto, hasOutsideBase } from './callbacks.js';
import { endOf, type Collector } from './collector.js';
import { candidatesFor } from './interface-index.js';
import { joinParts, noteCalledFromOutside } from './parts.js';

/** Finds the INHERITS, IMPLEMENTS and OVERRIDES edges of one file's types. */
export class InheritanceResolver {
  constructor(
    private readonly cx: Context,
    private readonly out: Collector,
  ) {}

  resolve(part: Entity): void {
    const { cx, out } = this;
    const named = (ids?: readonly number[]): Instance[] =>
      supertypesAt(cx, part.module, ids).filter((base) => base !== undefined);
    const methods = part.children.filter((member) => takesPart(member) && member.symbol);
    const self = selfOf(cx, part);
    // A type from outside has no node, yet its new methods may override.
    if (!self) {
      noteCalledFromOutside(cx, part, undefined, out);
      return this.#overrideAll(methods, named(part.declaration.interfaces));
    }
    const { type } = self;
    const line = part.symbol?.lineStart ?? part.children.find(({ symbol }) => symbol)?.symbol?.lineStart ?? 1;
    if (part.kind !== 'object') {
      for (const base of named(part.declaration.bases)) {
        // Some languages write both kinds of supertype in one list.
        const kind = type.kind === 'class' && base.type.kind === 'interface' ? 'IMPLEMENTS' : 'INHERITS';
        out.edge(kind, endOf(type), endOf(base.type), line);
      }
      for (const base of named(part.declaration.interfaces))
        out.edge('IMPLEMENTS', endOf(type), endOf(base.type), line);
    }

    const { direct } = hierarchyOf(cx, type);
    // A base from outside may call any method. A runner calls only the hooks of a group of tests, which has no name.
    if (part === type && type.symbol && (type.name || !type.symbol.isTest) && hasOutsideBase(cx, type))
      for (const callback of callbackInto(type)) out.possibleCall(type.declaration.symbol!, callback);
    else if (part.kind === 'extension') noteCalledFromOutside(cx, part, type, out);
    const expected =
      methods.length > 0
        ? optionsOf(evaluate(cx, part.module, part.declaration.context)).filter((option) => option.kind === 'instance')
        : NONE;
    // Embedding promotes methods, and overrides none.
    const embeds = part.module.semantics.implicitInterfaces && type.kind !== 'interface';
    // Several primitives may share one type of the library, whose hierarchy then lacks what this part adds.
    const added = type.module.isLibrary ? named(part.declaration.interfaces) : NONE;
    if (!embeds) this.#overrideAll(methods, [...direct, ...expected, ...added]);
    if (part !== type || type.kind !== 'class') return;
    joinParts(cx, type, out);
    // A method that these gain may break the class, so its file must rest on their lists of members.
    for (const owner of embeds ? NONE : lineageOf(cx, type).slice(1))
      if (owner.kind !== 'class' || owner.has(Flag.Abstract)) cx.memberNames(owner);
    for (const base of named(part.declaration.interfaces)) cx.memberNames(base.type);
    if (embeds) this.#implicitInterfaces(self, line);
    else for (const base of direct.slice(1)) this.#inheritedOverrides(self, base, line);
    const made = endOf(type);
    const ends = flatMap(constructorsOf(cx, type), (constructor) =>
      constructor.symbol ? [endOf(constructor)!] : NONE,
    );
    for (const end of made ? new Set(ends) : NONE)
      if (end !== made) out.constructors.push({ type: made!, constructor: end });
  }

  #overrideAll(methods: readonly Entity[], bases: readonly Instance[]): void {
    for (const base of bases)
      for (const entity of methods) this.#override({ entity, bindings: undefined }, base, entity.symbol!.lineStart);
  }

  #override(method: Bound, base: Instance, line: number): void {
    const isSameAccessor = ({ entity }: Bound): boolean => entity.has(Flag.Setter) === method.entity.has(Flag.Setter);
    const candidates = methodsNamed(this.cx, base, method.entity.name).filter(isSameAccessor);
    const overridden = candidates.find((other) => other.entity.symbol && canOverride(this.cx, method, other));
    if (overridden) this.out.edge('OVERRIDES', endOf(method.entity), endOf(overridden.entity), line);
  }

  /** A method from one supertype may stand in for that of a later one: a mixin's, or one that fulfils an interface. */
  #inheritedOverrides(self: Instance, base: Instance, line: number): void {
    const { cx } = this;
    const lineage = lineageOf(cx, base.type);
    const others = lineageOf(cx, self.type)
      .slice(1)
      .filter((owner) => !lineage.includes(owner) && !owner.module.isLibrary);
    for (const name of new Set(flatMap(others, (owner) => [...ownMemberNames(cx, owner)]))) {
      const [method] = methodsNamed(cx, self, name);
      if (method && others.includes(method.entity.parent!) && !method.entity.has(Flag.Abstract))
        this.#override(method, base, line);
    }
  }

  #implicitInterfaces(self: Instance, line: number): void {
    const { cx, out } = this;
    const own = new Map([...allMemberNames(cx, self.type)].map((name) => [name, methodsNamed(cx, self, name).at(0)]));
    const names = [...own.keys()].filter((name) => own.get(name));
    if (names.length === 0) return;
    for (const { type, required: methods } of candidatesFor(cx, self.type.module.language, names)) {
      const pairs = methods.map((required) => ({ required, given: own.get(required.entity.name) }));
      const isMet = ({ required, given }: (typeof pairs)[number]): boolean =>
        !!given &&
        explicitParameters(given.entity).length === explicitParameters(required.entity).length &&
        canOverride(cx, given, required);
      if (!pairs.every(isMet)) continue;
      out.edge('IMPLEMENTS', endOf(self.type), endOf(type), line);
      for (const { required, given } of pairs) {
        const { entity } = given!;
        if (entity.has(Flag.Abstract)) continue;
        out.edge(
          'OVERRIDES',
          endOf(entity),
          endOf(required.entity),
          entity.module === self.type.module ? (entity.symbol?.lineStart ?? line) : line,
        );
      }
    }
  }
}
