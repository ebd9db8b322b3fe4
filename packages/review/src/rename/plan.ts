import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { CrgError, type Graph, type GraphNode, isSymbol } from '@crg/core';
import type { World } from '@crg/resolver';
import { familyOf, type Identity, type Mention, Namesakes } from '@crg/resolver/naming';
import { type Unresolved, withoutSuffix } from '../answers/lookup.js';
import { lookUpTarget } from '../answers/members.js';
import { skippedWarning } from '../impact/scope.js';
import type { Inquiry } from '../repository/inquiry.js';
import { isWholeString } from './occurrences.js';
import { faultOf } from './rehearsal.js';
import { scan, type Spelling } from './spellings.js';
import { wiredStrings } from './wired-strings.js';

export interface FileEdit {
  path: string;
  /** Another path where the file is named after what it declares. */
  newPath: string;
  text: string;
  /** By the ordinal of the occurrence. */
  replacements: Map<number, string>;
}

export interface Plan {
  /** It differs as soon as the plan would, or a file that it edits. */
  digest: string;
  target: GraphNode;
  word: string;
  newWord: string;
  /** What asks for the same plan again. */
  newName: string;
  files: FileEdit[];
  edits: (Spelling & { replacement: string })[];
  /** Code that may mean the symbol, and text that spells its name. */
  left: Spelling[];
  warnings: string[];
}

const IDENTIFIER = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;
/** Some languages keep a sign around a name: `#size`, `@size`, `empty?`. A rename keeps it, or a `$` in both. */
const wordOf = (name: string): string => name.replace(/^[#@.]+|[?!=]$/g, '');

function targetOf(inquiry: Inquiry, given: string): GraphNode | Unresolved {
  const found = lookUpTarget(inquiry, given);
  if (!('status' in found)) return found.node;
  if (found.status === 'not_found') return found;
  // Overloads are renamed together, and a constructor with its class.
  const [first, ...others] = found.candidates.map(({ qualified_name }) => inquiry.graph.node(qualified_name)!);
  const goesAlong = (other: GraphNode): boolean =>
    withoutSuffix(other.qualified_name) === withoutSuffix(first.qualified_name) ||
    (other.traits.includes('constructor') && inquiry.graph.parentOf(other) === first);
  return others.every(goesAlong) && !found.candidates_truncated ? first : found;
}

/** An extension function is declared under another name than its node's. */
function declaredName(world: World, { file_path, name, line_start }: GraphNode): string {
  const { declarations, symbols } = world.factsOf(file_path)!;
  const own = declarations.find(
    (one) => one.symbol && symbols[one.symbol].lineStart === line_start && symbols[one.symbol].name === name,
  );
  return own && wordOf(own.name) === wordOf(name) ? own.name : name;
}

const meaningOf = (side: readonly Mention[]): Identity[] => side.flatMap(({ means }) => means);

/** The groups that can only be renamed together: by their declarations, by overrides, or by one spelling. */
function tiesOf(
  graph: Graph,
  namesakes: Namesakes,
  nodes: readonly GraphNode[],
  spellings: readonly Spelling[],
): Identity[][] {
  const overrides = nodes
    .flatMap((node) => graph.edgesFrom(node).filter(({ kind }) => kind === 'OVERRIDES'))
    .map((edge) => [edge.source, edge.target].flatMap(({ qualified_name }) => namesakes.named(qualified_name)));
  const tiedBy = (side: readonly Mention[]): Identity[] => [
    ...meaningOf(side),
    ...side.flatMap(({ shape }) => (shape ? namesakes.fitting(shape) : [])),
  ];
  return [...namesakes.ties(), ...overrides, ...spellings.flatMap(({ sides }) => sides.map(tiedBy))];
}

const digestOf = (files: readonly FileEdit[]): string =>
  createHash('sha1')
    .update(JSON.stringify(files.map((file) => ({ ...file, replacements: [...file.replacements] }))))
    .digest('hex')
    .slice(0, 12);

/** Works out every edit of a rename, or throws why it is not safe. It writes nothing. */
export async function planRename(inquiry: Inquiry, oldName: string, newName: string): Promise<Plan | Unresolved> {
  const { graph, snapshot } = inquiry;
  const { world } = snapshot;
  const target = targetOf(inquiry, oldName);
  if ('status' in target) return target;
  const refusal = (reason: string): CrgError =>
    new CrgError(`${target.qualified_name} cannot be renamed to ${newName}: ${reason}.`, 'usage');
  const keepsDollar = target.name.startsWith('$') && (newName.startsWith('$') || !oldName.includes('$'));
  const [word, newWord] = [target.name, newName.trim()].map((one) =>
    wordOf(keepsDollar ? one.replace(/^\$/, '') : one),
  );
  if (!isSymbol(target) || !IDENTIFIER.test(word)) throw refusal('it is no symbol or field with a name in the source');
  if (!IDENTIFIER.test(newWord)) throw refusal('that is no identifier');
  if (newWord === word) throw refusal('that is its name');
  const language = world.languageOf(target.file_path)!;
  if (language.reservedWords?.split(' ').includes(newWord)) throw refusal('that is a reserved word');
  const name = declaredName(world, target);
  const nameFor = (spelt: string): string => name.replace(word, () => spelt);

  const { spellings, withOld, withNew } = await scan(inquiry, language, { word, newWord, name });

  const namesakes = new Namesakes(world, withOld, name);
  const namesakeNodes = withOld.flatMap((file) => graph.nodesIn(file).filter((node) => node.name === target.name));
  const family = familyOf(namesakes.named(target.qualified_name), tiesOf(graph, namesakes, namesakeNodes, spellings));
  const isRenamed = (side: readonly Mention[]): boolean => meaningOf(side).some((one) => family.has(one));
  const mentions = spellings.flatMap(({ sides }) => sides.filter(isRenamed).flat());
  if (!mentions.some(({ defines }) => defines)) throw refusal('its declaration does not spell its name');
  const fixed = namesakes.fixedBy(family);
  if (fixed) throw refusal(fixed);
  const exposed = namesakes.exposedOutside(family);
  const isUsed = spellings.some(({ sides }) =>
    sides.some((side) => isRenamed(side) && !side.some(({ defines }) => defines)),
  );
  if (!isUsed && exposed.some(({ isUnmarked }) => isUnmarked))
    throw refusal('nothing here is known to call it, and a base or interface from outside may do so by its name');

  const importersOf = (path: string): string[] =>
    graph
      .edgesInto(graph.nodesIn(path)[0])
      .flatMap(({ kind, file_path }) => (kind === 'IMPORTS_FROM' ? file_path : []));
  const rival =
    mentions.map((mention) => mention.rival?.(nameFor(newWord))).find(Boolean) ??
    namesakes.captureIn(withNew, family, nameFor(newWord)) ??
    namesakes.rivalExport(family, nameFor(newWord), importersOf);
  if (rival) throw refusal(`it would clash with ${rival}`);

  const symbols = namesakes.symbolsOf(family).flatMap((one) => graph.node(one) ?? []);
  const wired = wiredStrings(snapshot, symbols, spellings);
  // `row["total"]` and `getattr(cart, "total")` may well mean a member.
  const isMember = namesakes.hasMembers(family);
  const mayBeKey = (one: Spelling): boolean => isMember && isWholeString(one) && withOld.includes(one.file);
  const [edits, left]: [Plan['edits'], Spelling[]] = [[], []];
  for (const spelling of spellings) {
    const words = wired.has(spelling) ? [newWord] : spelling.sides.map((side) => (isRenamed(side) ? newWord : word));
    if (words.includes(newWord)) edits.push({ ...spelling, replacement: [...new Set(words)].join(': ') });
    else if (!spelling.sides.flat().some(({ isKnown }) => isKnown))
      left.push({ ...spelling, isText: spelling.isText && !mayBeKey(spelling) });
  }

  const moved = namesakes.filesNamedAfter(family);
  const files = [...new Set(edits.map(({ file }) => file))].map((path) => ({
    path,
    newPath: moved.includes(path)
      ? posix.join(posix.dirname(path), newWord + posix.basename(path).slice(word.length))
      : path,
    text: snapshot.textOf(path)!,
    replacements: new Map(edits.flatMap((edit) => (edit.file === path ? [[edit.ordinal, edit.replacement]] : []))),
  }));
  const fault = await faultOf(snapshot, files, word, withOld);
  if (fault) throw refusal(fault);
  return {
    digest: digestOf(files),
    target,
    word,
    newWord,
    newName: (keepsDollar ? '$' : '') + newWord,
    files,
    edits,
    left,
    warnings: [
      ...new Set(
        exposed.map(({ member }) => `A base or interface from outside may ask for ${member} by its old name.`),
      ),
      ...symbols
        .filter(({ kind, traits }) => kind === 'Test' || traits.includes('entry') || traits.includes('setup'))
        .map((node) => `A framework or runner starts ${node.qualified_name}, and may find it by its name.`),
      ...withOld
        .filter((path) => world.factsOf(path)!.errorLines.length > 0)
        .map((path) => `${path} has a syntax error, so uses there may be missed.`),
      ...skippedWarning(inquiry),
    ],
  };
}
