import { isLibraryPath, type ModuleTarget, type Project } from '@crg/core';
import type { Context } from '../context.js';
import type { Module } from '../module.js';
import type { Surroundings, World } from '../world.js';
import { specifierOf } from './spelling.js';

/** How sure it is that a use cannot work. */
export type Certainty = 'certain' | 'doubtful';

const fileIn = (target: ModuleTarget | undefined): string | undefined =>
  target && 'file' in target && !isLibraryPath(target.file) ? target.file : undefined;
const isMissing = (target: ModuleTarget | undefined): boolean => !!target && 'missing' in target;
const tailOf = (path: string): string => path.replace(/\/(?:index|__init__)\.\w+$/, '').replace(/.*\//, '');

/** Judges the imports that lead to no file of the head. */
export class LostModules {
  #changedConfigs: [before: string, after: string][] | undefined;

  constructor(
    private readonly worlds: { base: World; head: World },
    private readonly contexts: { base: Context; head: Context },
    private readonly surroundings: Surroundings,
  ) {}

  /** An import that led to a file at the base. `from` is the importer's path there. */
  lossOf(module: Module, from: string, specifier: string): Certainty | undefined {
    const { language } = module;
    const { surroundings, worlds } = this;
    const file = fileIn(language.resolveModule?.(specifier, from, this.contexts.base.project));
    const now = language.resolveModule?.(specifier, module.path, this.contexts.head.project);
    if (!file || (now && !isMissing(now))) return undefined;
    if (!worlds.head.sources.has(file) && surroundings.mayBeBuilt(file)) return 'doubtful';
    if (now) return 'certain';
    if (language.isStandardModule?.(specifier) || surroundings.isPackage(specifier)) return undefined;
    if (worlds.head.sources.has(file)) return this.#isUnmapped(specifier) ? 'certain' : 'doubtful';
    // A new package may go by another name, and a changed config may point to where the file went.
    const hasMoved = [...worlds.head.sources].some(
      (path) => !worlds.base.sources.has(path) && tailOf(path) === tailOf(file),
    );
    const mayBeFound = surroundings.hasNewPackages || (hasMoved && this.#configs.some(gainsWords));
    return mayBeFound ? 'doubtful' : 'certain';
  }

  /** A new import of a path that neither end has. It is certain if it took the place of one that worked. */
  strayOf(module: Module, old: Module | undefined, specifier: string): Certainty | undefined {
    const { language } = module;
    const atBase = (one: string): ModuleTarget | undefined =>
      language.resolveModule?.(one, (old ?? module).path, this.contexts.base.project);
    const isStray =
      isMissing(language.resolveModule?.(specifier, module.path, this.contexts.head.project)) &&
      isMissing(atBase(specifier)) &&
      !old?.facts.expressions.some((_, id) => specifierOf(old, id) === specifier);
    if (!isStray || this.surroundings.isPackage(specifier)) return undefined;
    if (this.#pathsTriedFor(module, specifier).some(this.surroundings.mayBeBuilt)) return undefined;
    const replaced = module.facts.declarations
      .filter(({ kind, value = 0 }) => kind === 'import' && specifierOf(module, value) === specifier)
      .flatMap(({ name }) => (old ? old.importsOf(name).flatMap((id) => specifierOf(old, id) ?? []) : []));
    const worked = (target: ModuleTarget | undefined): boolean => !!target && ('package' in target || !!fileIn(target));
    return replaced.map(atBase).some(worked) ? 'certain' : 'doubtful';
  }

  #pathsTriedFor({ language, path }: Module, specifier: string): string[] {
    const { project } = this.contexts.head;
    const tried = new Set<string>();
    const watched: Project = {
      ...project,
      has: (one) => (tried.add(one), project.has(one)),
      cached: (_, compute) => compute(),
    };
    language.resolveModule?.(specifier, path, watched);
    // Where a package is a folder, the specifier ends with its path.
    const folders = specifier.split('/').map((_, at, parts) => `${parts.slice(at).join('/')}/`);
    const sources = [...tried].filter((one) => language.extensions.some((extension) => one.endsWith(extension)));
    return sources.length > 0 ? sources.filter((one) => one.includes(specifier.match(/\w+/g)?.at(-1) ?? '')) : folders;
  }

  /** Whether the configs named the specifier, or a start of it, and no longer do, nor extend another that may. */
  #isUnmapped(specifier: string): boolean {
    const starts = specifier.split('/').map((_, at, parts) => parts.slice(0, at + 1).join('/'));
    const names = (text: string, start: string): boolean => text.split(/["'`]|\/\*?["'`]/).includes(start);
    const extended = (text: string): string => `${text.match(/"extends"[^,]*/g)}`;
    return (
      this.#configs.every(([before, after]) => !after.includes('"extends"') || extended(before) === extended(after)) &&
      starts.some(
        (start) =>
          this.#configs.some(([before]) => names(before, start)) &&
          !this.#configs.some(([, after]) => names(after, start)),
      )
    );
  }

  get #configs(): [before: string, after: string][] {
    const { base, head } = this.worlds;
    const textIn = (world: World, path: string): string => (world.configs.has(path) && world.read(path)) || '';
    return (this.#changedConfigs ??= [...new Set([...base.configs, ...head.configs])]
      .map((path): [string, string] => [textIn(base, path), textIn(head, path)])
      .filter(([before, after]) => before !== after));
  }
}

/** A new version has no new words, and sends no import elsewhere. */
function gainsWords([before, after]: [string, string]): boolean {
  const known = new Set(before.match(/\p{L}+/gu));
  return (after.match(/\p{L}+/gu) ?? []).some((word) => !known.has(word));
}
