import { appendTo, isBundle, type FileFacts, type FileWires, type Framework, type Need, type Site } from '@crg/core';
import type { Context } from '../context.js';
import { familyOf } from '../lookups/keys.js';
import { Module } from '../module.js';
import type { Found, World } from '../world.js';
import { Interpreter, OutOfSteps } from './interpreter.js';
import { SourceReading } from './read-source.js';
import { ruleBookOf } from './rule-book.js';
import { newOutput, WireWriter, type Output, type Reading } from './wire-writer.js';

const NO_FRAMEWORKS: readonly Framework[] = [];
const NO_FACTS: FileFacts = {
  symbols: [],
  declarations: [{ kind: 'file', name: '', parent: 0 }],
  expressions: [['unknown']],
  sites: [],
  errorLines: [],
};

const distinct = <T>(wires: readonly T[]): T[] => [
  ...new Map(wires.map((wire) => [JSON.stringify(wire), wire])).values(),
];

const wiresOf = ({ offers, needs }: Output, fault?: string): FileWires => ({
  offers: distinct(offers),
  needs: distinct(needs),
  fault,
});

const firstLineOf = (error: unknown): string => String((error as Error | undefined)?.message ?? error).split('\n')[0];

/** Whether an error is no rule's fault, and must reach the index. */
export type IsFatal = (error: unknown) => boolean;

/** Adds the possible calls that rules found to those of the code itself. */
function withCalls({ facts }: Module, calls: Found['possibleCalls'], needs: readonly Need[]): Found['possibleCalls'] {
  for (const need of needs) {
    if (need.type !== 'call') continue;
    const symbol = facts.symbols.findIndex(({ localName }) => localName === need.source.name);
    if (symbol >= 0 && !calls.get(symbol)?.includes(need.name)) appendTo(calls, symbol, need.name);
  }
  return calls;
}

/** What the frameworks add to what was found in a source file. */
export function wireSource(
  cx: Context,
  [module, sites]: readonly [Module, readonly Site[]],
  found: Found,
  frameworks: readonly Framework[],
  isFatal: IsFatal,
): Found {
  // A bundle is a library's, or repeats what its source wires. Its few names also make it slow to follow.
  if (isBundle(module.path, module.facts)) return { ...found, wires: found.wires ?? { offers: [], needs: [] } };
  const reading = new SourceReading(
    new Interpreter(cx, ruleBookOf(frameworks, familyOf(module.language)), [module, sites]),
    module,
    found.isTest,
  );
  let fault: string | undefined;
  try {
    reading.read();
  } catch (error) {
    if (isFatal(error)) throw error;
    fault =
      error instanceof OutOfSteps
        ? 'its wiring is too involved to follow to the end'
        : `a framework's rule failed: ${firstLineOf(error)}`;
  }
  const { out, imported } = reading;
  const needs = out.needs.filter(({ type }) => type !== 'call');
  return {
    ...found,
    possibleCalls: withCalls(module, found.possibleCalls, out.needs),
    wires: { ...wiresOf({ ...out, needs }, found.wires?.fault ?? fault), imported: [...imported].sort() },
    entries: [...out.entries],
    managed: [...out.managed],
  };
}

/** A file that is not code, as each of its readers has parsed it. */
export interface ParsedFile {
  path: string;
  text: string;
  readings: { framework: Framework; wire(wires: WireWriter): void }[];
  fault?: string;
}

/** Parsing may load a library, so it is a step of its own. */
export async function parseFile(path: string, text: string, frameworks: readonly Framework[]): Promise<ParsedFile> {
  const parsed: ParsedFile = { path, text, readings: [] };
  for (const framework of frameworks) {
    for (const reader of framework.files?.filter((one) => one.matches(path)) ?? []) {
      try {
        const data = reader.parse ? await reader.parse(text, path) : text;
        parsed.readings.push({ framework, wire: (wires) => reader.wire(data, wires) });
      } catch (error) {
        parsed.fault ??= `it cannot be parsed: ${firstLineOf(error)}`;
      }
    }
  }
  return parsed;
}

/** `asCode` are the wires that it has as a source file, if it is one too. */
export function wireFile(cx: Context, file: ParsedFile, world: World, isFatal: IsFatal, asCode?: FileWires): FileWires {
  const { path, text } = file;
  const out: Output = { ...newOutput(), offers: [...(asCode?.offers ?? [])], needs: [...(asCode?.needs ?? [])] };
  let lineStarts: number[] | undefined;
  const reading: Reading = {
    run: new Interpreter(cx, ruleBookOf(NO_FRAMEWORKS, '')),
    path,
    isTest: false,
    moduleFor(id) {
      const language = id === undefined ? undefined : world.languageNamed?.(id);
      return language && new Module(path, language, NO_FACTS);
    },
    lineAt: (offset) =>
      (lineStarts ??= [...text.matchAll(/^/gm)].map(({ index }) => index)).findLastIndex((start) => start <= offset) +
      1,
  };
  let { fault } = file;
  for (const { framework, wire } of file.readings) {
    try {
      wire(new WireWriter(reading, framework, { source: { file: path, name: '' }, line: 1 }, out));
    } catch (error) {
      if (isFatal(error)) throw error;
      fault ??= `it cannot be read: ${firstLineOf(error)}`;
    }
  }
  return { ...asCode, ...wiresOf(out, fault ?? asCode?.fault) };
}
