import { libraryPath, type Language, type Project } from '@crg/core';
import { ALL_MEMBERS, extendKey, lookupKey, providerKey } from './lookups/keys.js';
import { baseName, hasFile, sourceFolders, spellings } from './lookups/layout.js';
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
} as const;

/** The only way from an evaluation to the world and to other declarations, so that every look-up is recorded. */
export class Context {
  readonly recorder = new Recorder();
  readonly project: Project;
  readonly #modules = new Map<string, Module>();
  readonly #cached = new Map<string, Memos>();

  /** `mayBeGenerated` tells which missing modules are only unknown. */
  constructor(
    private readonly world: World,
    readonly mayBeGenerated?: (from: Module, specifier: string) => boolean,
  ) {
    const { recorder } = this;
    const noted = <T>(key: number, answer: T): T => (recorder.note(key), answer);
    this.project = {
      has: (path) => noted(lookupKey('exists', path), hasFile(world, path)),
      spellingOf: (path) => noted(lookupKey('spelled', path.toLowerCase()), spellings(world).get(path.toLowerCase())),
      hasFolder: (path) => noted(lookupKey('folder', path), sourceFolders(world).has(path)),
      read: (path) => noted(lookupKey('text', path), world.configs.has(path) ? world.read(path) : undefined),
      filesNamed: (name) =>
        this.project.cached(`\0named ${name}`, () => {
          const paths = [...world.sources, ...world.configs].filter(
            (path) => path.endsWith(name) && baseName(path) === name,
          );
          return noted(lookupKey('named', name), [...new Set(paths)].sort());
        }),
      hasPackage: (name) =>
        noted(lookupKey('provided', providerKey.within(name)), world.providersOf(providerKey.within(name)).length > 0),
      cached: <T>(key: string, compute: () => T) =>
        recorder.memo(this.#cached.get(key) ?? this.#cached.set(key, [undefined]).get(key)!, 0, compute) as T,
    };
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
