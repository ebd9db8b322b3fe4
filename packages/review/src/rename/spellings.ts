import type { Language } from '@crg/core';
import type { Snapshot } from '@crg/indexer';
import type { Mention } from '@crg/resolver/naming';
import { parserOf } from '../files/parsers.js';
import type { Inquiry } from '../repository/inquiry.js';
import { isBare, isTag, MarkedFile } from './marked-file.js';
import { type Occurrence, occurrencesOf } from './occurrences.js';

/** An occurrence of the old name, and what it means. */
export interface Spelling extends Occurrence {
  file: string;
  /** It lies in a comment, a string or a file that is not code, and the language gives it no meaning. */
  isText: boolean;
  /** What must be renamed with it. A shorthand such as `{ total }` has two lists: its key's and its value's. */
  sides: (readonly Mention[])[];
}

const asText = (file: string, occurrence: Occurrence): Spelling => ({ ...occurrence, file, isText: true, sides: [] });

function sidesOf(mentions: readonly Mention[], { before, after }: Occurrence): Spelling['sides'] {
  const sides = (['key', 'value'] as const).map((side) => mentions.filter((mention) => mention.side === side));
  const isShorthand =
    /^\s*[,}=]/.test(after) &&
    sides.every(({ length }) => length > 0) &&
    mentions.some(({ defines }) => defines) &&
    !mentions.some(({ isImport }) => isImport) &&
    /([{,]|\*\/|\/\/.*\n)\s*$/.test(before);
  return isShorthand ? sides : [mentions];
}

/** `name` is the word with any sign that the language keeps around it. */
async function spellingsIn(snapshot: Snapshot, path: string, word: string, name: string): Promise<Spelling[]> {
  const parser = await parserOf(snapshot.world.languageOf(path)!);
  const file = new MarkedFile(snapshot.world, parser, { path, text: snapshot.textOf(path)! }, word, name);
  const passedOver = file.passedOver();
  return file.names.flatMap((one) => {
    const asCode = (sides: Spelling['sides']): Spelling => ({ ...one, file: path, isText: false, sides });
    const mentions = file.mentionsOf(one);
    const isDecorator = one.before.endsWith('@') && one.after.startsWith('.');
    if (mentions.length > 0 && !(isDecorator && !mentions.some(({ isKnown }) => isKnown)))
      return asCode(sidesOf(mentions, one));
    if (mentions.length === 0 && !passedOver.includes(one)) return asText(path, one);
    // With such a sign it is another name, and a tag in lower case is an element of HTML.
    if (name === word && (/[$#]$/.test(one.before) || one.after.startsWith('$'))) return [];
    return asCode([isBare(one) && !(isTag(one) && /^\p{Ll}/u.test(word)) ? [file.guessAt(one)] : []]);
  });
}

/** Every occurrence of the old word, and the sources in its family of languages that hold it or the new one. */
export async function scan(
  { snapshot, pause }: Inquiry,
  language: Language,
  { word, newWord, name }: Record<'word' | 'newWord' | 'name', string>,
): Promise<{ spellings: Spelling[]; withOld: string[]; withNew: string[] }> {
  const { world } = snapshot;
  const [spellings, withOld, withNew]: [Spelling[], string[], string[]] = [[], [], []];
  for (const file of snapshot.paths) {
    const text = snapshot.textOf(file) ?? '';
    const other = world.sources.has(file) ? world.languageOf(file) : undefined;
    const isKin = other !== undefined && (other.family ?? other.id) === (language.family ?? language.id);
    if (isKin && text.includes(newWord)) withNew.push(file);
    const found = text.includes(word) ? occurrencesOf(word, text) : [];
    if (found.length === 0) continue;
    if (isKin) withOld.push(file);
    for (const one of isKin ? await spellingsIn(snapshot, file, word, name) : found.map((at) => asText(file, at)))
      spellings.push(one);
    await pause();
  }
  return { spellings, withOld, withNew };
}
