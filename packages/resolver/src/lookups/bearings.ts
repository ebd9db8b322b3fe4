import { KIND, specifierIn, type ModuleTarget, type Project } from '@crg/core';
import { NONE, type Module } from '../module.js';
import { lookupKey } from './keys.js';
import type { Recorder } from './recorder.js';

/** What tests read or compare with, which is often in another language than theirs. */
const TEST_DATA = /(^|\/)test[dD]ata\//;

type File = Pick<Module, 'path' | 'language'>;

/**
 * What a language says of a file's place in its project. Whoever asks rests on the answers, and not on the configs
 * behind them, so a manifest's new version number resolves no file again.
 */
export class Bearings {
  /** `project` records what it reads as `consulted`. */
  constructor(
    private readonly project: Project,
    private readonly recorder: Recorder,
  ) {}

  targetOf(file: File, specifier: string): ModuleTarget | undefined {
    return this.#languageOf(file).resolveModule?.(specifier, file.path, this.project);
  }

  locate(file: File, specifier: string): readonly string[] | undefined {
    return this.#languageOf(file).locate?.(specifier, file.path, this.project);
  }

  isTest(file: File): boolean {
    const language = this.#languageOf(file);
    return this.project.cached(
      `\0test ${language.id} ${file.path}`,
      () => TEST_DATA.test(file.path) || !!language.isTestFile?.(file.path, this.project),
    );
  }

  testNames(file: File): RegExp | undefined {
    return this.isTest(file) ? file.language.testNames?.(file.path, this.project) : undefined;
  }

  injectionSources(file: File): readonly string[] {
    return this.#languageOf(file).injectionSources?.(file.path, this.project) ?? [];
  }

  impliedPackages(file: File): readonly string[] {
    return file.language.impliedPackages ? this.#languageOf(file).impliedPackages!(file.path, this.project) : NONE;
  }

  /** Every answer that any file can get about this one. */
  allOf(module: Module): unknown[] {
    const answers: unknown[] = [this.isTest(module), String(this.testNames(module)), this.impliedPackages(module)];
    const { expressions } = module.facts;
    if (expressions.some((expression) => expression[KIND] === 'injected')) answers.push(this.injectionSources(module));
    for (const expression of expressions) {
      if (expression[KIND] !== 'module') continue;
      answers.push(this.targetOf(module, specifierIn(expression)), this.locate(module, specifierIn(expression)));
    }
    return answers;
  }

  #languageOf({ path, language }: File): File['language'] {
    this.recorder.note(lookupKey('bearings', path));
    return language;
  }
}
