import { Flag, type ExprId } from '@crg/core';
import ts from 'typescript';
import { walkStatements } from './statements.js';
import { blank, parseTree } from './trees.js';
import { ANY_ARGUMENTS, TOP, type Walker } from './walker.js';

const ATTRIBUTES = String.raw`(?:"[^"]*"|'[^']*'|[^>"'])*`;
const BLOCK = new RegExp(String.raw`<!--[^]*?-->|(<(script|style)(?=[\s>])${ATTRIBUTES}(?<!/)>)([^]*?)</\2\s*>`, 'gi');
const VUE_CODE = /\{\{([^]*?)\}\}|\s(?:[:@]|v-(?!slot))[^\s=>"']*=(?:"([^"]*)"|'([^']*)')/dg;
const VUE_LOCALS = /\s(?:v-for=["']([^"']*?)\s(?:in|of)\s|(?:v-slot|#)[^\s=>]*=["']([^"']*))/g;
const SVELTE_LOCALS = /\{(?:#each\b.*?\bas|:then|:catch|#snippet)\s([^}]*)\}|\blet:(\w+)/g;
const COMPONENT_TAG = /<([A-Z][\w$]*|[a-z]\w*(?:-\w+)+)/g;

const FRONT_MATTER = /^(\s*(?:<!--[^]*?-->\s*)*---)([^]*?\n)[ \t]*---/;

type Markup = 'vue' | 'svelte' | 'astro';

export const isMarkup = (extension: string): extension is Markup => Object.hasOwn(CODE_IN, extension);

/** A Vue, Svelte or Astro file, split into two texts of its own length. */
export interface Component {
  kind: Markup;
  script: string;
  markup: string;
  /** The `lang` of its scripts. */
  language: string;
  comments: [start: number, end: number][];
}

export function splitComponent(whole: string, kind: Markup): Component {
  const [head = '', fence = '', front = ''] = (kind === 'astro' && FRONT_MATTER.exec(whole)) || [];
  const text = blank(head) + whole.slice(head.length);
  const component: Component = { kind, script: '', markup: '', language: kind === 'astro' ? 'ts' : 'js', comments: [] };
  let at = 0;
  for (const { 0: block, 1: opening = '', 2: tag, 3: code, index } of text.matchAll(BLOCK)) {
    const isScript = tag?.toLowerCase() === 'script' && !/\btype=["'][^"']*json/.test(opening);
    component.markup += text.slice(at, index) + blank(block);
    component.script += isScript
      ? `${blank(text.slice(at, index + opening.length))}${code};${blank(block.slice(opening.length + code.length + 1))}`
      : blank(text.slice(at, index) + block);
    if (isScript) component.language = /\blang=["']?(\w+)/.exec(opening)?.[1] ?? component.language;
    if (!tag) component.comments.push([index, index + block.length]);
    at = index + block.length;
  }
  component.markup += text.slice(at);
  if (head) component.script = `${blank(fence)}${front};${component.script.slice(fence.length + front.length + 1)}`;
  return component;
}

function* svelteCode(markup: string): Generator<[code: string, start: number]> {
  let depth = 0;
  let start = 0;
  for (const { 0: brace, index } of markup.matchAll(/[{}]/g)) {
    if (brace === '{' && depth++ === 0) start = index + 1;
    else if (brace === '}' && depth > 0 && --depth === 0) {
      yield [
        markup
          .slice(start, index)
          .replace(/^[#:/@]\w+(?: if)?|^\.\.\.|(?<=^#(?:each|await)\b[^]*)\s(?:as|then)\s[^]*/g, blank),
        start,
      ];
    }
  }
}

/** Astro's expressions may hold markup, whose text may hold anything, so each is given as far as it parses. */
function* astroCode(markup: string): Generator<[code: string, start: number]> {
  let end = 0;
  for (const { index } of markup.matchAll(/\{/g)) {
    if (index < end) continue;
    const code = markup.slice(index + 1, closingBrace(markup, index)).replace(/^\s*\.\.\./, blank);
    if (parseTree(`(${code})`, ts.ScriptKind.TSX).errorOffsets.length > 0) continue;
    end = index + code.length;
    yield [code, index + 1];
  }
}

function closingBrace(text: string, open: number): number {
  let depth = 0;
  for (let at = open; at < text.length; at++) {
    if (text[at] === '{') depth++;
    else if (text[at] === '}' && --depth === 0) return at;
  }
  return open + 1;
}

function* vueCode(markup: string): Generator<[code: string, start: number]> {
  for (const match of markup.matchAll(VUE_CODE)) {
    const group = [1, 2, 3].find((i) => match[i] !== undefined)!;
    const code = match[0].includes('v-for=') ? match[group].replace(/^[^]*?\s(?:in|of)\s/, blank) : match[group];
    yield [code, match.indices![group]![0]];
  }
}

const CODE_IN = { vue: vueCode, svelte: svelteCode, astro: astroCode };

/** The objects of Vue's Options API whose members the markup sees. */
const optionsForMarkup = ({ facts: { declarations } }: Walker): ExprId[] =>
  declarations.flatMap(({ name, parent, value }) =>
    value && /^(methods|computed)$/.test(name) && declarations[parent].kind === 'object' ? [value] : [],
  );

/** An expression, or the statements that a handler of Vue's may have. Either starts at offset 1. */
function treeOfCode(code: string, kind: Markup): ts.SourceFile | undefined {
  for (const text of kind === 'vue' ? [`(${code})`, `{${code}}`] : [`(${code})`]) {
    const { source, errorOffsets } = parseTree(text, kind === 'astro' ? ts.ScriptKind.TSX : ts.ScriptKind.TS);
    if (errorOffsets.length === 0) return source;
  }
  return undefined;
}

/** The markup is the File's own code: it calls components, and whatever its expressions call. */
export function walkMarkup(w: Walker, { kind, markup, comments }: Component): void {
  const { facts } = w;
  const isVue = kind === 'vue';
  for (const [start, end] of comments) facts.ignore(start, end);
  for (const { 0: word, index } of markup.matchAll(/\S*\/[/*]\S*/g)) facts.verbatim(index, index + word.length);
  const place = w.enterBlock(TOP);
  if (isVue) w.declaration(place.scope).wildcards = optionsForMarkup(w);
  for (const [, one, other] of markup.matchAll(isVue ? VUE_LOCALS : SVELTE_LOCALS)) {
    for (const [name] of (one ?? other).matchAll(/[\w$]+/g)) w.declare({ kind: 'variable', name, parent: place.scope });
  }
  for (const { 1: tag, index } of markup.matchAll(COMPONENT_TAG)) {
    const name = isVue ? tag.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase()) : tag;
    facts.site('call', facts.call(facts.name(name, 0), ANY_ARGUMENTS), 0, index);
  }
  for (const [code, start] of CODE_IN[kind](markup)) {
    const source = treeOfCode(code, kind);
    if (!source) continue;
    w.source = source;
    w.shift = start - 1;
    walkStatements(w, source.statements, place);
  }
  if (!facts.declarations.some(({ name, parent }) => name === 'default' && parent === 0)) {
    w.declare({ kind: 'function', name: 'default', parent: 0, symbol: 0, flags: Flag.ExportOnly | Flag.AnyArguments });
  }
}
