import { readFile } from 'node:fs/promises';
import type { QuerySource } from '@crg/core';
import { Language, Parser, Query, type Node, type QueryMatch, type Tree } from 'web-tree-sitter';
import { loadRuntime } from '../cursor.js';
import { MAX_DEPTH } from '../tree-reader.js';
import { isDefinition, isKnown, isRole, ROLES, type Capture, type Detail, type Match } from './captures.js';

export interface Matches {
  /** The outermost ones. */
  matches: Match[];
  /** The offsets of syntax errors. */
  errors: number[];
}

interface Matcher {
  match: (text: string) => Matches;
  captureNames: readonly string[];
}

type Captures = Map<string, Capture>;

function errorsIn(root: Node): number[] {
  const errors: number[] = [];
  const pending = root.hasError ? [root] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const inner = node.isError ? [] : node.children.filter((child) => child.hasError);
    // A token that is missing may be one that no node shows.
    if (inner.length === 0) errors.push(node.startIndex);
    pending.push(...inner);
  }
  return errors;
}

/** A match's captures, after its pattern's `#strip!` and `#set!`. */
function capturesOf(query: Query, { captures, patternIndex, setProperties = {} }: QueryMatch, text: string): Captures {
  const found: Captures = new Map();
  for (const { name, node } of captures) {
    const { startIndex: start, endIndex: end } = node;
    found.set(name, { start, end, text: text.slice(start, end) });
  }
  for (const { operator, operands } of query.predicatesForPattern(patternIndex)) {
    const [subject, pattern] = operands;
    if (operator !== 'strip!' || subject?.type !== 'capture' || pattern?.type !== 'string') continue;
    const capture = found.get(subject.name);
    if (capture) capture.text = capture.text.replace(new RegExp(pattern.value, 'g'), '');
  }
  const written = Object.entries(setProperties).map(([name, template]): [string, Capture] => {
    const { start, end } = found.get(name) ?? found.get(roleIn(found) ?? 'name') ?? { start: 0, end: 0 };
    const filled = (template ?? '').replace(/\{(\w+)\}/g, (_, part: string) => found.get(part)?.text ?? '');
    return [name, { start, end, text: filled }];
  });
  for (const [name, capture] of written) found.set(name, capture);
  return found;
}

const roleIn = (captures: Captures): Match['role'] | undefined => [...captures.keys()].find(isRole);

/**
 * Of the patterns that capture one name, the first with a role has it, and those without a role add to that one.
 * Likewise a module is imported whole only if no earlier pattern has it.
 */
function combine(found: readonly Captures[]): Match[] {
  const byName = new Map<number, Captures>();
  const modules = new Set<number>();
  const matches: Match[] = [];
  for (const captures of found) {
    const role = roleIn(captures);
    if (!role) continue;
    const node = captures.get(role)!;
    node.end = captures.get('end')?.end ?? node.end;
    if ((role === 'parameter' || role === 'local' || role === 'plain') && !captures.has('name'))
      captures.set('name', node);
    const [name, module] = [captures.get('name'), captures.get('module')];
    const isWhole = module && !captures.has('member') && !captures.has('implied');
    if (name ? byName.has(name.start) : isWhole && modules.has(module.start)) continue;
    if (name) byName.set(name.start, captures);
    if (module) modules.add(module.start);
    if (role !== 'plain') matches.push({ role, node, captures: captures as Map<Detail, Capture>, inner: [] });
  }
  for (const captures of found) {
    const owner = roleIn(captures) ? undefined : byName.get(captures.get('name')?.start ?? -1);
    for (const [name, capture] of captures) if (owner && !owner.has(name)) owner.set(name, capture);
  }
  return matches;
}

const inOrder = (a: Match, b: Match): number =>
  a.node.start - b.node.start || b.node.end - a.node.end || ROLES.indexOf(a.role) - ROLES.indexOf(b.role);

/** Makes each definition start at the decorators before it. */
function takeInDecorators(matches: readonly Match[], text: string): void {
  const byEnd = new Map<number, Match>();
  for (const match of matches)
    if (match.role === 'decorator' || match.role === 'comment') byEnd.set(match.node.end, match);
  for (const { role, node } of matches) {
    for (let at = node.start; isDefinition(role);) {
      while (at > 0 && !byEnd.has(at) && text.charCodeAt(at - 1) <= 32) at--;
      const before = byEnd.get(at);
      if (!before || before.node.start >= at) break;
      at = before.node.start;
      if (before.role === 'decorator') node.start = at;
    }
  }
}

/** Nests matches by their extents. Those that lie too deep are dropped, and reported like a syntax error. */
function nest(matches: Match[], errors: number[]): Match[] {
  const outermost: Match[] = [];
  const open: Match[] = [];
  for (const match of matches.sort(inOrder)) {
    while (open.length > 0 && open.at(-1)!.node.end <= match.node.start) open.pop();
    if (open.length >= MAX_DEPTH) errors.push(match.node.start);
    else {
      (open.at(-1)?.inner ?? outermost).push(match);
      open.push(match);
    }
  }
  return outermost;
}

export async function loadMatcher(source: QuerySource): Promise<Matcher> {
  const { grammar, queries, repairs = [] } = source;
  await loadRuntime();
  const language = await Language.load(await readFile(grammar));
  const parser = new Parser().setLanguage(language);
  const sources = await Promise.all(queries.map(async (file) => new TextDecoder().decode(await readFile(file))));
  const query = new Query(language, sources.join('\n'));
  const unknown = query.captureNames.find((name) => !isKnown(name));
  if (unknown) throw new Error(`The queries use @${unknown}, which means nothing to crg.`);

  const parse = (text: string): Tree => {
    const tree = parser.parse(text)!;
    if (!tree.rootNode.hasError) return tree;
    const variant = repairs.reduce((result, [pattern, rewrite]) => result.replace(pattern, rewrite), text);
    if (variant === text) return tree;
    const other = parser.parse(variant)!;
    const isBetter = errorsIn(other.rootNode).length <= errorsIn(tree.rootNode).length;
    (isBetter ? tree : other).delete();
    return isBetter ? other : tree;
  };
  const match = (text: string): Matches => {
    const tree = parse(source.prepare?.(text) ?? text);
    try {
      const found = query.matches(tree.rootNode).sort((a, b) => a.patternIndex - b.patternIndex);
      const matches = combine(found.map((match) => capturesOf(query, match, text)));
      takeInDecorators(matches, text);
      const errors = errorsIn(tree.rootNode);
      return { matches: nest(matches, errors), errors };
    } finally {
      tree.delete();
    }
  };
  return { match, captureNames: query.captureNames };
}
