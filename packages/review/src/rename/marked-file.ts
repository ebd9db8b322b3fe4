import type { FileFacts, Parser } from '@crg/core';
import type { World } from '@crg/resolver';
import { marked, type Mention, Mentions, strayUses } from '@crg/resolver/naming';
import { culpritsAmong, type Occurrence, occurrencesOf, replaced } from './occurrences.js';

/** No code can hold this, and any comment or string can. */
const NO_CODE = ')]';

export const isQualified = ({ before }: Occurrence): boolean => /((?<!\.)\.|->|::)\s*$/.test(before);
/** It names no variable in scope if it follows an object, or leads a key or a keyword argument. */
export const isBare = (one: Occurrence): boolean => !isQualified(one) && !/^\s*(\??:(?!:)|=(?![=>]))/.test(one.after);
export const isTag = ({ before }: Occurrence): boolean => /<\/?([\w$]+\.)*$/.test(before);

/** Learns what each occurrence of a word in one file means, by parsing the file with marks on them. */
export class MarkedFile {
  /** Those that may mean a symbol or field: no keyword, and no local variable that marks would hide. */
  readonly names: Occurrence[];
  readonly #mentions: Mentions;
  /** An opening and a closing tag must stay alike, so all tags share a mark. */
  readonly #tagMark: number | undefined;
  #shared: readonly Mention[] | undefined;

  /** `name` is the word with any sign that the language keeps around it, such as `#`. */
  constructor(
    private readonly world: World,
    private readonly parser: Parser,
    private readonly file: { path: string; text: string },
    private readonly word: string,
    private readonly name: string,
  ) {
    const all = occurrencesOf(word, file.text);
    this.#tagMark = all.find((one) => isTag(one) && /<\/[\w$.]*$/.test(one.before))?.ordinal;
    this.names = all;
    let facts = this.#parseMarked(all);
    if (!this.#isSound(facts)) {
      // `get` may be a name in one place and a keyword in the next.
      const untagged = all.filter((one) => this.#tagMark === undefined || !isTag(one));
      const keywords = culpritsAmong(untagged, (some) => this.#isSound(this.#parseMarked(some)));
      facts = this.#parseMarked((this.names = all.filter((one) => !keywords.includes(one))));
    }
    this.#mentions = new Mentions(world, file.path, facts, name);
    const locals = this.#hiddenLocals();
    if (locals.length === 0) return;
    this.names = this.names.filter((one) => !locals.includes(one));
    this.#mentions = new Mentions(world, file.path, this.#parseMarked(this.names), name);
  }

  /** None for text, and for code that the parser passes over. */
  mentionsOf(one: Occurrence): readonly Mention[] {
    const own = this.#at(one);
    return own.length === 0 || own.some(({ isKnown }) => isKnown) || isQualified(one)
      ? own
      : [...own, ...this.#onlyMeaning()];
  }

  /** Those of the occurrences without a mention that are code all the same. */
  passedOver(): Occurrence[] {
    const unread = this.names.filter((one) => this.#at(one).length === 0);
    return culpritsAmong(unread, (some) => this.#isSound(this.#parseWith(some, () => NO_CODE)));
  }

  guessAt({ line, before }: Occurrence): Mention {
    return this.#mentions.onLine(line, before.endsWith('@'));
  }

  #markOf(one: Occurrence): number {
    return isTag(one) ? (this.#tagMark ?? one.ordinal) : one.ordinal;
  }

  #at(one: Occurrence): readonly Mention[] {
    return this.#mentions.at(this.#markOf(one));
  }

  #parseWith(some: readonly Occurrence[], spell: (one: Occurrence) => string): FileFacts {
    const { path, text } = this.file;
    return this.parser.parse(path, replaced(text, this.word, new Map(some.map((one) => [one.ordinal, spell(one)]))));
  }

  #parseMarked(some: readonly Occurrence[]): FileFacts {
    return this.#parseWith(some, (one) => marked(this.word, this.#markOf(one)));
  }

  #parseAlike(some: readonly Occurrence[]): FileFacts {
    return this.#parseWith(some, () => marked(this.word, 0));
  }

  #isSound({ errorLines }: FileFacts): boolean {
    return errorLines.join() === this.world.factsOf(this.file.path)!.errorLines.join();
  }

  /** A parser that follows imports by name loses them to marks. That does no harm where the name means one thing. */
  #onlyMeaning(): readonly Mention[] {
    if (this.#shared) return this.#shared;
    const read = this.names.filter((one) => this.#at(one).length > 0);
    const all = new Mentions(this.world, this.file.path, this.#parseAlike(read), this.name).at(0);
    const meanings = new Set(all.filter(({ isImport }) => !isImport).map(({ means }) => means.join()));
    return (this.#shared = meanings.size === 1 && !meanings.has('') ? all.filter(({ defines }) => !defines) : []);
  }

  /**
   * The local variables of this name and their uses, if marks hide those from each other. Under a name that only those
   * variables have, any other use finds nothing.
   */
  #hiddenLocals(): Occurrence[] {
    const has = (one: Occurrence, test: (mention: Mention) => unknown): boolean => this.#at(one).some(test);
    const declared = this.names.filter(
      (one) => has(one, ({ defines }) => defines) && !has(one, ({ localTo, means }) => !localTo && means.length > 0),
    );
    const spans = declared.flatMap((one) => this.#at(one).flatMap(({ localTo }) => localTo ?? []));
    const suspects = this.names.filter(
      (one) =>
        spans.some(({ lineStart, lineEnd }) => one.line >= lineStart && one.line <= lineEnd) &&
        has(one, ({ side }) => side === 'value' || isBare(one)) &&
        !has(one, ({ defines, localTo }) => defines || localTo),
    );
    if (suspects.length === 0) return [];
    const alike = this.name.replace(this.word, () => marked(this.word, 0));
    const strays = (some: readonly Occurrence[]): number =>
      strayUses(this.world, this.file.path, this.#parseAlike([...declared, ...some]), alike);
    const least = strays([]);
    const outer = culpritsAmong(suspects, (some) => strays(some) <= least);
    const hidden = suspects.filter((one) => !outer.includes(one));
    const seen = this.names.filter((one) =>
      has(one, ({ localTo, defines, side }) => localTo && !defines && side === 'value'),
    );
    return hidden.length > 0 ? [...declared, ...seen, ...hidden] : [];
  }
}
