import { isMainThread } from 'node:worker_threads';
import { Flag, isLibraryPath, type Cues, type FileFacts } from '@crg/core';
import ts from 'typescript';
import { withoutFlow } from '../flow.js';
import { extensionOf } from '../modules/files.js';
import { declareInteropDefault } from './commonjs.js';
import { isMarkup, splitComponent, walkMarkup } from './components.js';
import { isPageScript, shareWithPage } from './page-scripts.js';
import { PRIMER } from './primer.js';
import { walkStatements } from './statements.js';
import { parseWithRecovery, type Tree } from './trees.js';
import { TOP, Walker } from './walker.js';

const SCRIPT_KINDS: Record<string, ts.ScriptKind | undefined> = {
  ts: ts.ScriptKind.TS,
  mts: ts.ScriptKind.TS,
  cts: ts.ScriptKind.TS,
  tsx: ts.ScriptKind.TSX,
};

/** Qt keeps its translations as XML in `.ts` files. */
const QT_TRANSLATION = /^\s*<(\?xml|!DOCTYPE TS)/;

/** JavaScript that does not parse may be Flow. */
function treesOf(text: string, kind: ts.ScriptKind): Tree[] {
  const trees = parseWithRecovery(text, kind);
  const isFaulty = kind === ts.ScriptKind.JSX && trees.some(({ errorOffsets }) => errorOffsets.length > 0);
  const plain = isFaulty ? withoutFlow(text) : undefined;
  return plain?.length === text.length ? parseWithRecovery(plain, kind) : trees;
}

export function parse(path: string, text: string, cues?: Cues): FileFacts {
  const extension = extensionOf(path).slice(1);
  const component = isMarkup(extension) ? splitComponent(text, extension) : undefined;
  const kind = SCRIPT_KINDS[component?.language ?? extension] ?? ts.ScriptKind.JSX;
  const w = new Walker(path, text, kind === ts.ScriptKind.JSX, cues);
  const place = isLibraryPath(path) || /\.d\.[cm]?ts$/i.test(path) ? { ...TOP, isAmbient: true } : TOP;
  const trees = extension === 'ts' && QT_TRANSLATION.test(text) ? [] : treesOf(component?.script ?? text, kind);
  const isModule = trees.some(({ source }) => ts.isExternalModule(source));
  w.isOnPage = !isModule && isPageScript(path, text);
  for (const { source, errorOffsets } of trees) {
    w.source = source;
    for (const offset of errorOffsets) w.facts.syntaxError(offset);
    walkStatements(w, source.statements, place);
  }
  // tsd's assertions stand at the top level, so one empty Test stands for them all.
  if (/\.test-d\.tsx?$/i.test(path) && !w.facts.symbols.some(({ kind }) => kind === 'Test'))
    w.facts.symbol({ kind: 'Test', name: 'types', parent: TOP.symbol, start: 0, end: 0, isTest: true });
  const file = w.declaration(0);
  if (component) walkMarkup(w, component);
  else if (!isModule || file.value) {
    if (w.isOnPage) shareWithPage(w);
    declareInteropDefault(w);
    // These add exports that no assignment shows.
    if (/\(\s*(?:module\.)?exports\s*[,)]|\bexports\[/.test(text)) file.flags = (file.flags ?? 0) | Flag.Open;
  }
  return { ...w.facts.finish(), transcript: w.written(TOP).finish() };
}

// Only a large build has workers. V8 starts to take notes on a function after its first few calls.
if (!isMainThread) for (let round = 0; round < 3; round++) parse('primer.ts', PRIMER);
