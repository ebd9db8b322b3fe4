import { libraryPath, type Language, type Project } from '@crg/core';
import { Bearings } from './lookups/bearings.js';
import { ALL_MEMBERS, extendKey, extensionsNamed, flaggedMembers, lookupKey, type SoughtFlag } from './lookups/keys.js';
import { recordingProject } from './lookups/project.js';
import { Recorder, type Memos } from './lookups/recorder.js';
import { Module, type Entity } from './module.js';
import type { World } from './world.js';

/** What is memoised about a declaration. */
export const Slot = {
  Value: 0,
  Result: 1,
  Hierarchy: 2,
  Parts: 3,
  TypeImport: 4,
  ValueImport: 5,
  CalleeImport: 6,
  Constructors: 7,
  OwnConstructors: 8,
  Included: 9,
} as const;

/** What is memoised about a name in a scope. Each has room for every meaning, and the last for receivers too. */
export const Variant = { AtTop: 0, Beside: 3, Member: 6 } as const;

/** The only way from an evaluation to the world and to other declarations, so that every look-up is recorded. */
export class Context {
  readonly recorder = new Recorder();
  readonly project: Project;
  readonly bearings: Bearings;
  readonly #modules = new Map<string, Module>();

  /** `mayBeGenerated` tells which missing modules are only unknown. */
  constructor(
    private readonly world: World,
    readonly mayBeGenerated?: (from: Module, specifier: string) => boolean,
  ) {
    this.project = recordingProject(world, this.recorder, 'text');
    this.bearings = new Bearings(recordingProject(world, this.recorder, 'consulted'), this.recorder);
  }

  /** Lends a module for resolving, and frees it afterwards unless other files refer to it. */
  withModule<T>(path: string, work: (module: Module) => T): T | undefined {
    const module = this.#load(path);
    if (!module) return undefined;
    try {
      return work(module);
    } finally {
      module.expressionMemos.fill(undefined);
      if (!module.isShared) this.#modules.delete(path);
    }
  }

  module(path: string): Module | undefined {
    const module = this.#load(path);
    if (!module?.isLibrary) this.recorder.note(module?.root.key ?? lookupKey('declarations', path));
    if (module) module.isShared = true;
    return module;
  }

  prelude(language: Language): Module | undefined {
    return language.prelude === undefined ? undefined : this.module(libraryPath(language.id, language.prelude));
  }

  providerPaths(key: string): readonly string[] {
    this.recorder.note(lookupKey('providers', key));
    return this.world.providersOf(key);
  }

  providers(key: string): Module[] {
    return this.providerPaths(key)
      .map((path) => this.module(path))
      .filter((module) => module !== undefined);
  }

  named(scope: Entity, name: string): readonly Entity[] {
    if (scope.isKeyedScope && !scope.module.isLibrary) this.recorder.note(extendKey(scope.key!, name));
    return scope.named(name);
  }

  memberNames(scope: Entity): Iterable<string> {
    this.named(scope, ALL_MEMBERS);
    return scope.members.keys();
  }

  /** Unlike a search through `memberNames`, this does not rest on the other members. */
  flagged(scope: Entity, flag: SoughtFlag): Entity[] {
    this.named(scope, flaggedMembers(flag));
    return scope.namesWith(flag).flatMap((name) => this.named(scope, name).filter((member) => member.has(flag)));
  }

  extensionsOf(module: Module, typeName: string): Entity[] {
    if (!module.isLibrary) this.recorder.note(extendKey(module.root.key!, extensionsNamed(typeName)));
    return module.findable.filter(({ kind, name }) => kind === 'extension' && name === typeName);
  }

  /** Records that a declaration was read which was not reached by its name. */
  touch<T extends Entity | undefined>(entity: T): T {
    if (entity?.key !== undefined && !entity.module.isLibrary) this.recorder.note(entity.key);
    return entity;
  }

  parentOf(entity: Entity): Entity | undefined {
    return this.touch(entity.parent);
  }

  memo<T>(entity: Entity, slot: number, compute: (cx: Context, entity: Entity) => T): T | undefined {
    const { entityMemos, facts } = entity.module;
    return this.recorder.memo(
      (entityMemos[slot] ??= new Array(facts.declarations.length)),
      entity.id,
      compute,
      this,
      entity,
    );
  }

  /** Like `memo`, for a result that also depends on a name. `variant` tells the kinds of such results apart. */
  memoByName<T>(entity: Entity, name: string, variant: number, compute: () => T): T | undefined {
    const tables = (entity.memosByName ??= new Map<string, Memos>());
    let table = tables.get(name);
    if (!table) tables.set(name, (table = new Array(variant + 1)));
    return this.recorder.memo(table, variant, compute);
  }

  #load(path: string): Module | undefined {
    let module = this.#modules.get(path);
    if (module) return module;
    const language = this.world.languageOf(path);
    const facts = language && this.world.factsOf(path);
    if (language && facts) this.#modules.set(path, (module = new Module(path, language, facts)));
    return module;
  }
}
