import { posix } from 'node:path';
import { appendTo, counted } from '@crg/core';
import type { ApiChange, Unknown } from '../findings.js';
import { apiLine, dependencyLine, fileIn, notableTitle, unknownLine } from '../phrases.js';
import { type Located, pathAndName } from './located.js';
import type { Packet } from './packet.js';
import type { Priority } from './priorities.js';
import type { Style } from './style.js';

/** Two signatures longer than this are shown without the parameters that they share. */
const LONG_SIGNATURE = 100;

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): [key: string, items: Item[]][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) appendTo(groups, keyOf(item), item);
  return [...groups];
}

/** `a, b and 3 more`. */
const someOf = (names: readonly string[], total: number, { code }: Style): string =>
  `${names.map(code).join(', ')}${total > names.length ? ` and ${total - names.length} more` : ''}`;

function at({ qualified_name, line }: Located, { code }: Style): string {
  const [path, name] = pathAndName(qualified_name);
  return `${code(name)} ${code(`${path}:${line}`)}`;
}

/** A line for each file, with its symbols. */
const byFile = (symbols: readonly Located[], style: Style): string[] =>
  grouped(symbols, ({ qualified_name: name }) => pathAndName(name)[0]).map(([path, own]) => {
    const names = own.map(({ qualified_name: name, line }) => style.code(`${pathAndName(name)[1]}:${line}`));
    return own.length === 1 ? at(own[0], style) : `${style.code(path)}: ${names.join(', ')}`;
  });

const quote = (text: string | undefined, { code }: Style): string => (text ? `  →  ${code(text)}` : '');

function abridged(signature: string, other: string): string {
  if (Math.max(signature.length, other.length) <= LONG_SIGNATURE) return signature;
  const shared = new Set(other.split(', '));
  const parts = signature.split(', ').map((part, index) => (index > 0 && shared.has(part) ? '…' : part));
  return parts.filter((part, index) => part !== '…' || parts[index - 1] !== '…').join(', ');
}

function alikeLine({ total, likeness, edit, names }: NonNullable<Priority['alike']>, { code }: Style): string {
  const shown = [...new Set(names.map((name) => code(pathAndName(name)[1]))), ...(total > names.length ? ['…'] : [])];
  return `and ${total} more ${likeness}${edit ? `: ${code(edit)}` : ''} (${shown.join(', ')})`;
}

function priorityLines(symbol: Priority, style: Style): string[] {
  const { item, code, prose } = style;
  const { before = '', after = '', alike, possible_callers: possible, reasons } = symbol;
  const facts = [symbol.role, symbol.change, `risk ${symbol.risk_score.toFixed(2)}`].filter(Boolean).join(', ');
  const details = [
    ...(before && !alike ? [`was ${code(abridged(before, after))}`, `now ${code(abridged(after, before))}`] : []),
    ...(alike ? [alikeLine(alike, style)] : []),
    ...(possible ? [`may be called by ${possible.map((caller) => at(caller, style)).join(', ')}`] : []),
  ];
  return [
    item(`${at(symbol, style)} (${facts})${reasons.length > 0 ? `: ${prose(reasons.join('; '))}` : ''}`),
    ...details.map((line) => item(line, 2)),
  ];
}

type Callers = Packet['callers'][number];

function callerLines({ of, total, sites }: Callers, style: Style): string[] {
  const { item, code, prose } = style;
  const kindOf = (kind: string | undefined): string => (kind ? ` (${prose(kind.toLowerCase())})` : '');
  const quoted = sites.filter((site) => site.code);
  return [
    item(`${code(of)} by ${sites.length < total ? `${sites.length} of ` : ''}${total}`),
    ...quoted.map((site) => item(`${at(site, style)}${kindOf(site.kind)}${quote(site.code, style)}`, 2)),
    ...byFile(
      sites.filter((site) => !site.code),
      style,
    ).map((line) => item(line, 2)),
  ];
}

/** Symbols that only side code uses share one item. */
function useLines(callers: readonly Callers[], style: Style): string[] {
  const aside = callers.filter(({ sites }) => sites.every(({ role }) => role));
  if (aside.length < 2) return callers.flatMap((group) => callerLines(group, style));
  const sites = aside.flatMap((group) => group.sites);
  const roles = [...new Set(sites.map(({ role }) => role))].join(' and ');
  const places = [...new Set(sites.map(({ qualified_name: name }) => pathAndName(name)[0]))];
  return [
    ...callers.filter((group) => !aside.includes(group)).flatMap((group) => callerLines(group, style)),
    style.item(`${counted(aside.length, 'symbol')} by ${roles} code: ${places.map(style.code).join(', ')}`),
  ];
}

/** The symbols that are gone from one file for one reason share a line. */
function apiLines(changes: readonly ApiChange[], { code }: Style): string[] {
  const keyOf = (change: ApiChange): string =>
    change.after === null ? `${pathAndName(change.qualified_name)[0]}\0${change.reason}` : apiLine(change);
  return grouped(changes, keyOf).map(([, [first, ...others]]) => {
    const names = others.map(({ qualified_name: name }) => code(pathAndName(name)[1]));
    return `${code(apiLine(first))}${names.length > 0 ? `. Likewise ${names.join(', ')}` : ''}`;
  });
}

/** Unknowns that differ only in their file, or in the package that their reason starts with, share a line. */
function unknownLines(unknowns: readonly Unknown[], style: Style): string[] {
  const predicateOf = ({ reason }: Unknown): string => reason.slice(reason.indexOf(' '));
  const inOneFile = grouped(unknowns, (one) => `${one.file_path}\0${predicateOf(one)}`).map(([, alike]) => {
    const subjects = alike.map(({ reason }) => reason.split(' ')[0]).join(', ');
    return alike.length > 1 ? { ...alike[0], reason: subjects + predicateOf(alike[0]) } : alike[0];
  });
  return grouped(inOneFile, ({ reason }) => reason).map(([reason, alike]) =>
    style.prose(unknownLine({ file_path: alike.map(({ file_path: path }) => path).join(', '), reason })),
  );
}

/** `GET, PUT /items/{id}`. */
const byPath = (routes: readonly string[]): string[] =>
  grouped(routes, (name) => name.slice(name.indexOf(' '))).map(
    ([path, names]) => `${names.map((name) => name.split(' ')[0]).join(', ')}${path}`,
  );

function testLines({ test_files: files, commands, without_command: lacking }: Packet, style: Style): string[] {
  const unnamed = files.filter((file) => !commands.some((command) => command.includes(posix.parse(file).name)));
  return [
    ...(unnamed.length > 0 ? [style.item(unnamed.map(style.code).join(', '))] : []),
    ...(lacking
      ? [style.item(`No command is known for ${commands.length > 0 ? `${lacking} of the test files` : 'them'}.`)]
      : []),
    ...style.commands(commands),
  ];
}

/** The packet's lists, by worth. */
export function sections(packet: Packet, style: Style): [title: string, lines: string[]][] {
  const { item, code, prose } = style;
  const items = (lines: readonly string[]): string[] => lines.map((line) => item(line));
  const siteLine = (site: Packet['breaking_changes'][number]['sites'][number]): string =>
    `${code(`${fileIn(site)}:${site.line}`)} ${prose(site.reason)}${quote(site.code, style)}`;
  const { notable = [], shared_reasons: shared, not_run: notRun = [] } = packet;
  const routes = (packet.affected_routes ?? []).filter(
    (name) => !notable.some(({ subjects }) => subjects.includes(name)),
  );
  const gaps = packet.test_gaps.filter((gap) => !notRun.some((one) => one.qualified_name === gap.qualified_name));
  return [
    ['Warnings', items(packet.warnings.map(prose))],
    [
      'Broken',
      packet.breaking_changes.flatMap(({ qualified_name, reason, sites }) => [
        item(`${code(qualified_name)}: ${reason}`),
        ...sites.map((site) => item(siteLine(site), 2)),
      ]),
    ],
    ['API changes', items(apiLines(packet.api_changes ?? [], style))],
    ['Unknown', items(unknownLines(packet.unknowns ?? [], style))],
    ['May be broken', items((packet.doubtful_uses ?? []).map(siteLine))],
    ['Note', items(notable.map((one) => `${prose(notableTitle(one))}: ${someOf(one.subjects, one.total, style)}`))],
    [
      'Review first',
      [
        ...packet.review_priorities.flatMap((symbol) => priorityLines(symbol, style)),
        ...(shared ? [item(`Each of these: ${prose(shared.join('; '))}`)] : []),
      ],
    ],
    ['Changed dependencies', items((packet.changed_dependencies ?? []).map((one) => code(dependencyLine(one))))],
    ['Affected routes', items(byPath(routes).map(code))],
    ['Used outside the diff', useLines(packet.callers, style)],
    [
      'In other repositories',
      items((packet.impacted_elsewhere ?? []).map((one) => `${code(one.repository)}: ${at(one, style)}`)),
    ],
    ['Uses an import that now points elsewhere', items(byFile(packet.rewired, style))],
    ['No test reaches', items(byFile(gaps, style))],
    ['No test ran', items(notRun.map((symbol) => `${at(symbol, style)} ${symbol.lines}`))],
    ['Tests to run', testLines(packet, style)],
  ];
}
