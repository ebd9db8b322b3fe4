import type { FileFacts } from '@crg/core';
import type { Snapshot } from '@crg/indexer';
import { marked, type Mention, Mentions, strayUses } from '@crg/resolver';
import { parserOf } from '../files/parsers.js';
import { culpritsAmong, type Occurrence, occurrencesOf, replaced } from './occurrences.js';

/** An occurrence of the old name, and what it means. */
export interface Spelling extends Occurrence {
  file: string;
  /** It lies in a comment, a string or a file that is not code, and the language gives it no meaning. */
  isText: boolean;
  /** What must be renamed with it. A shorthand such as `{ total }` has two lists: its key's and its value's. */
  sides: (readonly Mention[])[];
}

/** No code can hold this, and any comment or string can. */
const NO_CODE = ')]';
const NEARBY = 200;

export const asText = (file: string, occurrence: Occurrence): Spelling => ({
  ...occurrence,
  file,
  isText: true,
  sides: [],
});

function sidesOf(mentions: readonly Mention[], before: string, after: string): Spelling['sides'] {
  const sides = (['key', 'value'] as const).map((side) => mentions.filter((mention) => mention.side === side));
  const isShorthand =
    /^\s*[,}=]/.test(after) &&
    !/\.\s*$/.test(before) &&
    sides.every(({ length }) => length > 0) &&
    mentions.some(({ defines }) => defines) &&
    !mentions.some(({ isImport }) => isImport) &&
    /([{,]|\*\/|\/\/.*\n)\s*$/.test(before);
  return isShorthand ? sides : [mentions];
}

/**
 * The local variables of this name and their uses, if marks hide those from each other. Under a name that only those
 * variables have, any other use finds nothing.
 */
function hiddenLocals(all: readonly Occurrence[], mentions: Mentions, strays: (some: readonly Occurrence[]) => number) {
  const at = ({ ordinal }: Occurrence): readonly Mention[] => mentions.at(ordinal);
  const declared = all.filter(
    (one) =>
      at(one).some(({ defines }) => defines) && at(one).every(({ localTo, means }) => localTo ?? means.length === 0),
  );
  const spans = declared.flatMap((one) => at(one).flatMap(({ localTo }) => localTo ?? []));
  const suspects = all.filter(
    (one) =>
      spans.some(({ lineStart, lineEnd }) => one.line >= lineStart && one.line <= lineEnd) &&
      at(one).some(({ side }) => side === 'value') &&
      !at(one).some(({ defines, localTo }) => defines ?? localTo),
  );
  if (suspects.length === 0) return [];
  const least = strays(declared);
  const outer = culpritsAmong(suspects, (some) => strays([...declared, ...some]) <= least);
  const seen = all.filter((one) =>
    at(one).some(({ localTo, defines, side }) => localTo && !defines && side === 'value'),
  );
  const hidden = suspects.filter((one) => !outer.includes(one));
  return hidden.length > 0 ? [...declared, ...seen, ...hidden] : [];
}

/** `name` is the word with any sign that the language keeps around it, such as `#`. */
export async function spellingsIn(snapshot: Snapshot, file: string, word: string, name: string): Promise<Spelling[]> {
  const { world } = snapshot;
  const text = snapshot.textOf(file)!;
  const parser = await parserOf(world.languageOf(file)!);
  const parseWith = (some: readonly Occurrence[], spell: (ordinal: number) => string): FileFacts =>
    parser.parse(file, replaced(text, word, new Map(some.map(({ ordinal }) => [ordinal, spell(ordinal)]))));
  const isSound = ({ errorLines }: FileFacts): boolean => errorLines.join() === world.factsOf(file)!.errorLines.join();
  const parseMarked = (some: readonly Occurrence[]): FileFacts => parseWith(some, (ordinal) => marked(word, ordinal));
  const strays = (some: readonly Occurrence[]): number =>
    strayUses(
      world,
      file,
      parseWith(some, () => marked(word, 0)),
      name.replace(word, () => marked(word, 0)),
    );

  let names = occurrencesOf(word, text);
  let facts = parseMarked(names);
  const leaveOut = (some: readonly Occurrence[]): void => {
    names = names.filter((one) => !some.includes(one));
    facts = parseMarked(names);
  };
  // `get` may be a name in one place and a keyword in the next.
  if (!isSound(facts)) leaveOut(culpritsAmong(names, (some) => isSound(parseMarked(some))));
  let mentions = new Mentions(world, file, facts, name);
  const locals = hiddenLocals(names, mentions, strays);
  if (locals.length > 0) {
    leaveOut(locals);
    mentions = new Mentions(world, file, facts, name);
  }
  const unread = names.filter(({ ordinal }) => mentions.at(ordinal).length === 0);
  const passedOver = culpritsAmong(unread, (some) => isSound(parseWith(some, () => NO_CODE)));
  return names.flatMap((one) => {
    const end = one.offset + word.length;
    const [before, after] = [text.slice(Math.max(0, one.offset - NEARBY), one.offset), text.slice(end, end + NEARBY)];
    const own = mentions.at(one.ordinal);
    if (own.length > 0) return { ...one, file, isText: false, sides: sidesOf(own, before, after) };
    if (!passedOver.includes(one)) return asText(file, one);
    // With such a sign it is another name.
    if (name === word && (/[$#]$/.test(before) || after.startsWith('$'))) return [];
    const isBare = !/((?<!\.)\.|->|::)\s*$/.test(before) && !/^\s*(\??:(?!:)|=(?![=>]))/.test(after);
    return { ...one, file, isText: false, sides: [isBare ? [mentions.onLine(one.line)] : []] };
  });
}
