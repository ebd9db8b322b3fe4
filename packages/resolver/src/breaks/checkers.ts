import { Flag, siteLine, siteSource, type Site, type SymbolId } from '@crg/core';
import type { Context } from '../context.js';
import type { Module } from '../module.js';
import type { Surroundings } from '../world.js';

const WAIVER = /#\s*(?:type|pyright|pyrefly|ty):\s*ignore/;
const TESTS =
  /\b(?:if|elif|while|switch|match|case|assert|and|or|not|is|in|instanceof|typeof|isinstance)\b|[=!]=|&&|\|\||\?(?!\.)/;

const LOOP = /\bfor\b.*?\bin\b/;
/** What may follow a variable: a member, and the bracket of its call. */
const TAKEN = String.raw`[?!]?(?:\.([\w$]+)((?:\?\.)?\()?)?`;
/** How a method is named that tells its receiver's type. */
const GUARD = /^(is|has)/;

export interface Narrowable {
  subject: string;
  member?: string;
  isUnion?: boolean;
}

/** What a type checker would make of one file, as far as only its text and its project's settings tell. */
export class Checker {
  #lines: string[] | undefined;
  #isRun: boolean | undefined;

  constructor(
    private readonly cx: Context,
    private readonly module: Module,
    private readonly surroundings: Surroundings,
  ) {}

  /** Whether a checker that the language can do without holds a line of this symbol to its annotations. */
  covers(symbol: SymbolId, line: number): boolean {
    const { cx, module } = this;
    // Projects mostly check their tests less strictly, or not at all.
    this.#isRun ??=
      !!module.language.checksAnnotations?.(module.path, this.surroundings.textOf) && !cx.bearings.isTest(module);
    return this.#isRun && this.#isAnnotated(symbol) && !WAIVER.test(this.#text[line - 1] ?? '');
  }

  /**
   * Whether a test on the way to a site may narrow `subject`, a variable or a path, in a way that no declaration shows.
   * `member` is what the site takes from it, if not all of it. Other members tell apart only the types of a union.
   */
  mayNarrow(site: Site, { subject, member, isUnion }: Narrowable): boolean {
    const { lineStart } = this.module.facts.symbols[siteSource(site)];
    const lines = this.#text.slice(lineStart - 1, siteLine(site));
    const pattern = new RegExp(`(?<![\\w$.])${subject.replace(/\W/g, '\\$&')}(?![\\w$])${TAKEN}`, 'g');
    const mentions = lines.flatMap((line, at) => {
      const isTest =
        TESTS.test(line.replace(LOOP, '')) || (!!lines[at - 1]?.endsWith('(') && TESTS.test(lines[at - 1]));
      return [...line.matchAll(pattern)].map(([, taken, call]) => ({ isTest, taken, isCalled: !!call }));
    });
    // The first that is whole declares it, unless it is the language's own word or a path.
    const whole = mentions
      .filter(({ taken }) => !taken)
      .slice(/^this$|\./.test(subject) ? 0 : 1, member ? undefined : -1);
    // A call may assert its type, or a member that is destructured may be tested in its place.
    const anyUseNarrows = !!this.module.semantics.structuralTypes;
    const discriminates = ({ isTest, taken, isCalled }: (typeof mentions)[number]): boolean =>
      isTest && !!taken && taken !== member && (!isCalled || GUARD.test(taken));
    return (
      mentions.length === 0 ||
      whole.some(({ isTest }) => isTest || anyUseNarrows) ||
      (!!isUnion && mentions.some(discriminates))
    );
  }

  get #text(): string[] {
    return (this.#lines ??= this.surroundings.textOf(this.module.path)?.split('\n') ?? []);
  }

  /** Checkers skip a function without annotations. */
  #isAnnotated(symbol: SymbolId): boolean {
    const code = this.module.entity(this.module.facts.declarations.findIndex((one) => one.symbol === symbol));
    return (
      code.kind !== 'function' ||
      code.has(Flag.BareResult) ||
      [code, ...code.parameters].some((one) => one.declaration.type && !one.has(Flag.Rest | Flag.KeywordRest))
    );
  }
}
