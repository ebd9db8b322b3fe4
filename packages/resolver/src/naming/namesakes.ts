import { Flag, isLibraryPath, KIND, nameIn, partsIn, scopeIn, siteExpression, siteRole } from '@crg/core';
import { Context } from '../context.js';
import { hasOutsideBase } from '../edges/callbacks.js';
import { denoteUse, entitiesIn } from '../edges/uses.js';
import { selfOf } from '../evaluate/declarations.js';
import { denote, evaluate } from '../evaluate/expressions.js';
import { lineageOf, ownMemberNames, ownMembers } from '../evaluate/hierarchy.js';
import { memberOfFile } from '../evaluate/modules.js';
import { lookUpName } from '../evaluate/scopes.js';
import { MEANINGS, optionsOf } from '../evaluate/values.js';
import type { Entity, Module } from '../module.js';
import type { World } from '../world.js';
import { describe, siblingsOf } from './clashes.js';
import { type Identity, identityOf, isMember, sortOf } from './identity.js';

/** One member in common proves nothing. */
const LEAST_SHAPE = 2;

const declarationsIn = (module: Module, name: string): Entity[] =>
  module.facts.declarations.flatMap((declaration, id) => (id && declaration.name === name ? module.entity(id) : []));

/** The declarations of one name in some files, and which of them must keep sharing it. */
export class Namesakes {
  readonly #cx: Context;
  readonly #all: Entity[];

  constructor(
    world: World,
    paths: readonly string[],
    private readonly name: string,
  ) {
    this.#cx = new Context(world);
    this.#all = paths.flatMap((path) => declarationsIn(this.#cx.module(path)!, name));
  }

  /** Those that a symbol's or a field's qualified name stands for. */
  named(qualifiedName: string): Identity[] {
    const exact = this.#all.filter((entity) => entity.qualifiedName === qualifiedName);
    const isField = (entity: Entity): boolean =>
      isMember(entity) && `${selfOf(this.#cx, entity.parent!)?.type.qualifiedName}.${this.name}` === qualifiedName;
    return (exact.length > 0 ? exact : this.#all.filter(isField)).map(identityOf);
  }

  /** Groups that can only be renamed together. */
  ties(): Identity[][] {
    return this.#all.map((entity) => [
      ...[entity, ...this.#tiedTo(entity)].map(identityOf),
      ...this.fitting(this.#shapeOfClass(entity)),
    ]);
  }

  /** Where types are matched by their members, those of the written types that an object with these would pass for. */
  fitting(shape: readonly string[]): Identity[] {
    const isFitted = (entity: Entity): boolean => {
      const { parent, module, declaration } = entity;
      const isWritten =
        parent!.kind === 'interface' ||
        (parent!.kind === 'object' && declaration.type && !declaration.value && entity.kind === 'variable');
      if (!isWritten || module.semantics.nominalTypes || module.semantics.implicitInterfaces) return false;
      const wanted = parent!.children.filter(
        (one) =>
          /^[\p{L}_$][^(]*$/u.test(one.name) &&
          one.kind !== 'typeParameter' &&
          (one === entity || !one.has(Flag.Optional)),
      );
      return wanted.length >= LEAST_SHAPE && wanted.every(({ name }) => shape.includes(name));
    };
    return this.#all.filter(isFitted).map(identityOf);
  }

  /** The qualified names of a family's symbols. */
  symbolsOf(family: ReadonlySet<Identity>): string[] {
    return [...new Set(this.#among(family).flatMap(({ qualifiedName }) => qualifiedName ?? []))];
  }

  /** Why the name of this family is not the repository's to choose. */
  fixedBy(family: ReadonlySet<Identity>): string | undefined {
    if ([...family].some(isLibraryPath)) return 'it stands for a member of the standard library';
    for (const entity of this.#among(family)) {
      if (entity.symbol?.traits?.includes('protocol')) return `the language calls ${describe(entity)} by its name`;
      if (entity.parent?.kind === 'interface' && entity.module.semantics.functionMethods?.includes(this.name))
        return `every function has a ${this.name}, and so may pass for ${describe(entity.parent!)}`;
      if (entity.has(Flag.Constructor) && entity.parent?.name !== this.name) return 'it is a constructor';
      if (entity.has(Flag.Override) && this.#tiedTo(entity).length === 0)
        return `${describe(entity)} overrides a method from outside the repository`;
    }
    return undefined;
  }

  hasMembers(family: ReadonlySet<Identity>): boolean {
    return this.#among(family).some(isMember);
  }

  /**
   * The family's members that something outside may ask for by name: a base class, or an interface that their type is
   * used as. Where overrides must say so, `fixedBy` has the certain ones.
   */
  exposedOutside(family: ReadonlySet<Identity>): { member: string; isUnmarked?: boolean }[] {
    return this.#among(family).flatMap((entity) => {
      const { module, qualifiedName: method, parent, declaration } = entity;
      const type = isMember(entity) && !entity.has(Flag.Private | Flag.Static) && selfOf(this.#cx, parent!)?.type;
      if (!type || module.language.publicApi?.isPublic?.(declaration, module.path) === false) return [];
      const { implicitInterfaces, duckTyped } = module.semantics;
      // The base of a model makes columns and JSON keys of its fields.
      if (!method) return hasOutsideBase(this.#cx, type) ? { member: `${describe(type)}.${this.name}` } : [];
      const isExposed = implicitInterfaces ? this.#isUsedAsOutside(module, type) : hasOutsideBase(this.#cx, type);
      return isExposed ? { member: method, isUnmarked: implicitInterfaces || duckTyped } : [];
    });
  }

  /** The files that are named after a type of the family, and that no import finds by their path. */
  filesNamedAfter(family: ReadonlySet<Identity>): string[] {
    const isHome = ({ isType, parent, module }: Entity): boolean =>
      isType &&
      parent!.declaration.package !== undefined &&
      !module.semantics.implicitInterfaces &&
      module.path.split('/').at(-1)!.split('.')[0] === this.name;
    return [...new Set(this.#among(family).flatMap((entity) => (isHome(entity) ? entity.module.path : [])))];
  }

  /** What the family would hide or override under a new name, in files that spell that name. */
  captureIn(paths: readonly string[], family: ReadonlySet<Identity>, newName: string): string | undefined {
    const cx = this.#cx;
    const isRenamed = (entity: Entity): boolean => entity.name === this.name && family.has(identityOf(entity));
    for (const module of paths.map((path) => cx.module(path)!)) {
      const heir = declarationsIn(module, newName).find(
        (one) =>
          isMember(one) && siblingsOf(cx, one, this.name).some((old) => isRenamed(old) && sortOf(old) === sortOf(one)),
      );
      if (heir) return describe(heir);
      for (const [id, expression] of module.facts.expressions.entries()) {
        if (expression[KIND] !== 'name' || nameIn(expression) !== newName) continue;
        const seen = MEANINGS.map((meaning) =>
          lookUpName(cx, module, scopeIn(expression), this.name, Infinity, meaning),
        );
        const isLocal = entitiesIn(denoteUse(cx, module, id)).some(({ key }) => key === undefined);
        if (!isLocal && seen.flatMap(entitiesIn).some(isRenamed)) return `a use of ${newName} in ${module.path}`;
      }
    }
    return undefined;
  }

  /** What a file that passes the family on with a wildcard offers under the new name. */
  rivalExport(
    family: ReadonlySet<Identity>,
    newName: string,
    importersOf: (path: string) => readonly string[],
  ): string | undefined {
    const paths = new Set(this.#among(family).map(({ module }) => module.path));
    for (const importer of paths) {
      for (const { root, path } of importersOf(importer).flatMap((one) => this.#cx.module(one) ?? [])) {
        const offered = (name: string): Entity[] => entitiesIn(memberOfFile(this.#cx, root, name, 'value', new Set()));
        if (!root.declaration.reexports || !offered(this.name).some((one) => family.has(identityOf(one)))) continue;
        if (offered(newName).length > 0) return `what ${path} exports`;
        paths.add(path);
      }
    }
    return undefined;
  }

  #isUsedAsOutside(module: Module, type: Entity): boolean {
    return module.facts.sites.some((site) => {
      const pair = module.facts.expressions[siteExpression(site)];
      if (siteRole(site) !== 'fit' || pair[KIND] !== 'tuple') return false;
      const [given, wanted] = partsIn(pair).map((id) => evaluate(this.#cx, module, id));
      if (given?.kind !== 'instance' || given.type !== type) return false;
      return wanted?.kind === 'instance'
        ? wanted.type.kind === 'interface' && hasOutsideBase(this.#cx, wanted.type)
        : wanted?.kind === 'external';
    });
  }

  /** The names of all members beside this one, in a class that may pass for an interface which it does not name. */
  #shapeOfClass(member: Entity): string[] {
    const { parent, module } = member;
    if (parent?.kind !== 'class' || module.semantics.duckTyped || member.has(Flag.Private | Flag.Static)) return [];
    const lineage = this.#cx.recorder.attempt(() => lineageOf(this.#cx, parent)) ?? [];
    return lineage.flatMap((type) => [...ownMemberNames(this.#cx, type)]);
  }

  #among(family: ReadonlySet<Identity>): Entity[] {
    return this.#all.filter((entity) => family.has(identityOf(entity)));
  }

  #tiedTo(entity: Entity): Entity[] {
    const tied = this.#cx.recorder.attempt(() => this.#relativesOf(entity)) ?? [];
    return tied.filter((other) => other.name === this.name && other !== entity);
  }

  #relativesOf(entity: Entity): Entity[] {
    const cx = this.#cx;
    const { module, declaration, parent } = entity;
    if (entity.kind === 'import')
      return MEANINGS.flatMap((one) => entitiesIn(denote(cx, module, declaration.value ?? 0, one)));
    if (entity.kind === 'extension') return [selfOf(cx, entity)?.type ?? entity];
    if (entity.has(Flag.Constructor)) return [parent!];
    if (!isMember(entity) || entity.has(Flag.Private)) return [];
    const own = selfOf(cx, parent!)?.type ?? parent!;
    // Embedding promotes members, and overrides none.
    const embeds = module.semantics.implicitInterfaces && own.kind !== 'interface';
    const expected = optionsOf(evaluate(cx, parent!.module, parent!.declaration.context)).flatMap((option) =>
      option.kind === 'instance' ? option.type : [],
    );
    return (embeds ? [own] : [own, ...expected].flatMap((type) => lineageOf(cx, type)))
      .flatMap((type) => ownMembers(cx, type, this.name))
      .filter((other) => sortOf(other) === sortOf(entity) && !other.has(Flag.Private));
  }
}
