import { Flag } from '@crg/core';
import ts from 'typescript';
import { walkStatements } from './statements.js';
import { blank, parseTree } from './trees.js';
import { ANY_ARGUMENTS, TOP, type Walker } from './walker.js';

const ATTRIBUTES = String.raw`(?:"[^"]*"|'[^']*'|[^>"'])*`;
const BLOCK = new RegExp(String.raw`<!--[^]*?-->|(<(script|style)\b${ATTRIBUTES}>)([^]*?)</\2\s*>`, 'gi');
const VUE_CODE = /\{\{([^]*?)\}\}|\s(?:[:@]|v-(?!slot))[^\s=>"']*=(?:"([^"]*)"|'([^']*)')/dg;
const VUE_LOCALS = /\s(?:v-for=["']([^"']*?)\s(?:in|of)\s|(?:v-slot|#)[^\s=>]*=["']([^"']*))/g;
const SVELTE_LOCALS = /\{(?:#each\b.*?\bas|:then|:catch|#snippet)\s([^}]*)\}|\blet:(\w+)/g;
const COMPONENT_TAG = /<([A-Z][\w$]*|[a-z]\w*(?:-\w+)+)/g;

/** A Vue or Svelte file, split into two texts of its own length. */
export interface Component {
  script: string;
  markup: string;
  /** The `lang` of its scripts. */
  language: string;
  comments: [start: number, end: number][];
}

export function splitComponent(text: string): Component {
  const component: Component = { script: '', markup: '', language: 'js', comments: [] };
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

function* vueCode(markup: string): Generator<[code: string, start: number]> {
  for (const match of markup.matchAll(VUE_CODE)) {
    const group = [1, 2, 3].find((i) => match[i] !== undefined)!;
    const code = match[0].includes('v-for=') ? match[group].replace(/^[^]*?\s(?:in|of)\s/, blank) : match[group];
    yield [code, match.indices![group]![0]];
  }
}

/** The markup is the File's own code: it calls components, and whatever its expressions call. */
export function walkMarkup(w: Walker, { markup, comments }: Component, isVue: boolean): void {
  const { facts } = w;
  for (const [start, end] of comments) facts.ignore(start, end);
  for (const { 0: word, index } of markup.matchAll(/\S*\/[/*]\S*/g)) facts.verbatim(index, index + word.length);
  const place = w.enterBlock(TOP);
  for (const [, one, other] of markup.matchAll(isVue ? VUE_LOCALS : SVELTE_LOCALS)) {
    for (const [name] of (one ?? other).matchAll(/[\w$]+/g)) w.declare({ kind: 'variable', name, parent: place.scope });
  }
  for (const { 1: tag, index } of markup.matchAll(COMPONENT_TAG)) {
    const name = isVue ? tag.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase()) : tag;
    facts.site('call', facts.call(facts.name(name, 0), ANY_ARGUMENTS), 0, index);
  }
  for (const [code, start] of isVue ? vueCode(markup) : svelteCode(markup)) {
    const { source, errorOffsets } = parseTree(`(${code})`, ts.ScriptKind.TS);
    if (errorOffsets.length > 0) continue;
    w.source = source;
    w.shift = start - 1;
    walkStatements(w, source.statements, place);
  }
  if (!facts.declarations.some(({ name, parent }) => name === 'default' && parent === 0)) {
    w.declare({ kind: 'function', name: 'default', parent: 0, symbol: 0, flags: Flag.ExportOnly | Flag.AnyArguments });
  }
}
