import { appendTo, type GraphNode } from '@crg/core';
import type { Route } from '@crg/linker';
import { type Notable, shortName } from '@crg/reports';
import type { Change, ChangedSymbol } from '../change/change.js';
import { signatureIn } from '../change/signatures.js';
import type { Inquiry } from '../repository/inquiry.js';
import { isMigration } from './file-roles.js';
import { handlersOf } from './routes.js';

const DECORATOR = /@[\w.]+(\([^()]*(\([^()]*\)[^()]*)*\))?|\[Authorize[^\]]*\]|\[AllowAnonymous\]/g;
const GUARD_WORD = /auth|login|guard|permi|role|secur|admin|anonymous|csrf/i;
/** Where a handler's signature says what it answers with, from the surest place to the least. */
const RESPONSE = [
  /\bresponse_?(?:model|type)\s*[=:]\s*((?:[\w.| ]|\[[^\]]*\])+)/i,
  /\)\s*(?:->|:)\s*([^()]+)$/,
  /\bpublic (?:async )?(\w+(?:<.*>)?) \w+\(/,
];

const responseIn = (signature: string): string | undefined =>
  RESPONSE.map((pattern) => pattern.exec(signature)?.[1].trim()).find(Boolean);

/** A decorator with a path among its arguments registers the route, whatever words it has. */
const guardsIn = (signature = ''): string[] =>
  (signature.match(DECORATOR) ?? []).filter((one) => GUARD_WORD.test(one.split('(')[0]) && !/\(["']\//.test(one));

const middlewareOf = ({ middleware, wire }: Route): string[] =>
  [...middleware, wire.middleware].flatMap((code) => code?.ends.flatMap(({ name }) => name || []) ?? []);

function difference(before: readonly string[], after: readonly string[]): string | undefined {
  const only = (verb: string, some: readonly string[], others: readonly string[]): string[] => {
    const names = [...new Set(some)].filter((name) => !others.includes(name));
    return names.length > 0 ? [`${verb} ${names.join(', ')}`] : [];
  };
  return [...only('loses', before, after), ...only('gains', after, before)].join(' and ') || undefined;
}

function changesOf(
  route: Route,
  old: Route | undefined,
  handler: ChangedSymbol | undefined,
): Omit<Notable, 'subjects'>[] {
  if (!old) return [{ kind: 'new route' }];
  const { before = '', after = '' } = handler?.signatures ?? {};
  const guard = difference([...middlewareOf(old), ...guardsIn(before)], [...middlewareOf(route), ...guardsIn(after)]);
  const [was = 'none', is = 'none'] = [before, after].map(responseIn);
  return [
    ...(guard ? [{ kind: 'guard or middleware' as const, detail: guard }] : []),
    ...(was === is ? [] : [{ kind: 'response model' as const, detail: `${was} → ${is}` }]),
  ];
}

/** The changed types that a handler says it answers with. */
function editedResponses(change: Change, types: readonly GraphNode[], handler: GraphNode): GraphNode[] {
  const { name, file_path: path, line_start: lineStart, line_end: lineEnd } = handler;
  const words = responseIn(signatureIn(change.headText(path), { name, lineStart, lineEnd }))?.split(/\W+/);
  return types.filter((type) => words?.includes(type.name));
}

function byName(routes: readonly Route[]): Map<string, Route[]> {
  const named = new Map<string, Route[]>();
  for (const route of routes) appendTo(named, route.name, route);
  return named;
}

/** Routes of one name are told apart by their files, then by their handlers, and then by their order. */
function counterpartOf(route: Route, news: readonly Route[], olds: readonly Route[]): Route | undefined {
  let [ours, theirs] = [news, olds];
  for (const keyOf of [({ wire }: Route): string => wire.file, (one: Route): string => handlersOf(one).join()]) {
    const isAlike = (other: Route): boolean => keyOf(other) === keyOf(route);
    if (theirs.some(isAlike)) [ours, theirs] = [ours.filter(isAlike), theirs.filter(isAlike)];
  }
  return theirs[ours.indexOf(route)] ?? theirs[0];
}

function ofRoutes({ snapshot, graph }: Inquiry, change: Change): Notable[] {
  const routes = snapshot.linker.routes.filter(({ isTest }) => !isTest);
  if (routes.length === 0) return [];
  const [olds, news] = [byName(change.comparison.linker().routes), byName(routes)];
  const changed = new Map(change.seeds.map((symbol) => [symbol.node.qualified_name, symbol]));
  const typesByUser = new Map<GraphNode, GraphNode[]>();
  for (const { node, change: how } of change.seeds)
    if ((node.kind === 'Class' || node.kind === 'Type') && how !== 'added' && how !== 'deleted')
      for (const { source } of graph.edgesInto(node)) appendTo(typesByUser, source, node);
  const asked = new Set(change.files.map(({ path }) => path));
  const isNarrowed = asked.size < change.comparison.changes.length;
  return routes.flatMap((route) => {
    const [name] = handlersOf(route);
    const handler = graph.node(name ?? '');
    const old = counterpartOf(route, news.get(route.name)!, olds.get(route.name) ?? []);
    const types = handler && typesByUser.get(handler);
    return [
      ...(isNarrowed && !asked.has(route.wire.file) ? [] : changesOf(route, old, changed.get(name))),
      ...(types ? editedResponses(change, [...new Set(types)], handler) : []).map((type) => ({
        kind: 'response model' as const,
        detail: `${shortName(type)} is edited`,
      })),
    ].map((one) => ({ ...one, subjects: [route.name] }));
  });
}

const ORDER: Notable['kind'][] = ['guard or middleware', 'migration', 'response model', 'new route'];

/** The kinds of thing that changed, where crg knows them. One change to several routes or files is said once. */
export function notableChanges(inquiry: Inquiry, change: Change): Notable[] {
  const migrations = change.files
    .filter(({ path }) => isMigration(path))
    .map(({ path, status }): Notable => ({ kind: 'migration', detail: status, subjects: [path] }));
  const alike = new Map<string, Notable[]>();
  for (const one of [...migrations, ...ofRoutes(inquiry, change)]) appendTo(alike, `${one.kind} ${one.detail}`, one);
  return [...alike.values()]
    .map((group) => ({ ...group[0], subjects: [...new Set(group.flatMap(({ subjects }) => subjects))].sort() }))
    .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
}
