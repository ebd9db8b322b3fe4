import { code, codeBlock, mermaidLabel, prose } from '../output/markdown.js';
import { printable, toJson } from '../output/text.js';
import { apiLine, dependencyLine, fileIn, gateLine, unknownLine } from '../phrases.js';
import { leftOutPhrases, type Located, type Packet } from './packet.js';

const GRAPH_TARGETS = 4;
const GRAPH_CALLERS = 3;

/** How a format spells the parts of a packet. */
interface Style {
  code(text: string): string;
  prose(text: string): string;
  title(text: string): string;
  item(text: string, depth?: number): string;
  commands(commands: readonly string[]): string[];
}

const TEXT: Style = {
  code: printable,
  prose: printable,
  title: (text) => `${text}:`,
  item: (text, depth = 1) => `${'  '.repeat(depth)}${text}`,
  commands: (commands) => commands.map((command) => `  $ ${printable(command)}`),
};

const MARKDOWN: Style = {
  code,
  prose,
  title: (text) => `### ${text}`,
  item: (text, depth = 1) => `${'  '.repeat(depth - 1)}- ${text}`,
  commands: (commands) => (commands.length > 0 ? ['', ...codeBlock('sh', commands)] : []),
};

function split(qualifiedName: string): [path: string, name: string] {
  const at = qualifiedName.indexOf('::');
  return at < 0 ? [qualifiedName, '(top level)'] : [qualifiedName.slice(0, at), qualifiedName.slice(at + 2)];
}

function sections(packet: Packet, style: Style): [title: string, lines: string[]][] {
  const { item } = style;
  const at = ({ qualified_name, line }: Located): string => {
    const [path, name] = split(qualified_name);
    return `${style.code(name)} ${style.code(`${path}:${line}`)}`;
  };
  const quote = (text: string | undefined): string => (text ? `  →  ${style.code(text)}` : '');
  return [
    ['Warnings', packet.warnings.map((warning) => item(style.prose(warning)))],
    [
      'Broken',
      packet.breaking_changes.flatMap(({ qualified_name, reason, sites }) => [
        item(`${style.code(qualified_name)}: ${reason}`),
        ...sites.map((site) =>
          item(`${style.code(`${fileIn(site)}:${site.line}`)} ${style.prose(site.reason)}${quote(site.code)}`, 2),
        ),
      ]),
    ],
    ['API changes', (packet.api_changes ?? []).map((change) => item(style.code(apiLine(change))))],
    ['Unknown', (packet.unknowns ?? []).map((unknown) => item(style.prose(unknownLine(unknown))))],
    [
      'May be broken',
      (packet.doubtful_uses ?? []).map((site) =>
        item(`${style.code(`${fileIn(site)}:${site.line}`)} ${style.prose(site.reason)}`),
      ),
    ],
    [
      'Review first',
      packet.review_priorities.flatMap((symbol) => [
        item(
          `${symbol.risk_score.toFixed(2)} ${at(symbol)} (${symbol.change}) ${style.prose(symbol.reasons.join(', '))}`,
        ),
        ...(symbol.before
          ? [item(`was ${style.code(symbol.before)}`, 2), item(`now ${style.code(symbol.after!)}`, 2)]
          : []),
      ]),
    ],
    ['Changed dependencies', (packet.changed_dependencies ?? []).map((one) => item(style.code(dependencyLine(one))))],
    ['Affected routes', (packet.affected_routes ?? []).map((name) => item(style.code(name)))],
    [
      'Used outside the diff',
      packet.callers.flatMap(({ of, total, sites }) => [
        item(`${style.code(of)} by ${sites.length < total ? `${sites.length} of ` : ''}${total}`),
        ...sites.map((site) =>
          item(`${at(site)}${site.kind ? ` (${style.prose(site.kind.toLowerCase())})` : ''}${quote(site.code)}`, 2),
        ),
      ]),
    ],
    [
      'In other repositories',
      (packet.impacted_elsewhere ?? []).map((one) => item(`${style.code(one.repository)}: ${at(one)}`)),
    ],
    ['Uses an import that now points elsewhere', packet.rewired.map((symbol) => item(at(symbol)))],
    [
      'No test reaches',
      packet.test_gaps
        .filter((gap) => !packet.not_run?.some((one) => one.qualified_name === gap.qualified_name))
        .map((symbol) => item(at(symbol))),
    ],
    ['No test ran', (packet.not_run ?? []).map((symbol) => item(`${at(symbol)} ${symbol.lines}`))],
    ['Tests to run', [...packet.test_files.map((file) => item(style.code(file))), ...style.commands(packet.commands)]],
    [
      'Not analysed',
      packet.unanalysed_files
        .filter((file) => !packet.unknowns?.some(({ file_path }) => file_path === file))
        .map((file) => item(style.code(file))),
    ],
  ];
}

function lines(packet: Packet, style: Style, figure: string[] = []): string[] {
  const body = sections(packet, style).flatMap(([title, items]) =>
    items.length > 0 ? ['', style.title(title), ...items] : [],
  );
  const { packet: own, reading_files: reading } = packet.tokens;
  const footer = [
    ...(packet.truncated
      ? [`Left out: ${leftOutPhrases(packet.left_out).join(', ')}. ${style.prose(packet.more!)}.`]
      : []),
    `Base ${packet.base.slice(0, 12)}. ${own} tokens, against about ${reading} to read the changed files and their callers' files.`,
  ];
  return [
    packet.summary,
    `${packet.blast_radius}.`,
    ...(packet.gate ? [gateLine(packet.gate)] : []),
    ...body,
    ...figure,
    '',
    ...footer,
  ];
}

/** The riskiest changed symbols, each with a few of its users. It is drawn only where no name had to give way. */
function mermaidGraph({ callers, left_out: leftOut }: Packet): string[] {
  if (callers.length === 0 || leftOut.callers || leftOut.broken_sites) return [];
  const ids = new Map<string, string>();
  const node = (name: string): string => {
    if (ids.has(name)) return ids.get(name)!;
    ids.set(name, `n${ids.size}`);
    return `${ids.get(name)}[${mermaidLabel(name.includes('::') ? split(name)[1] : name)}]`;
  };
  const edges = callers
    .slice(0, GRAPH_TARGETS)
    .flatMap(({ of, total, sites }, index) => [
      ...sites.slice(0, GRAPH_CALLERS).map((site) => `  ${node(site.qualified_name)} --> ${node(of)}`),
      ...(total > GRAPH_CALLERS ? [`  m${index}(["${total - GRAPH_CALLERS} more"]) -.-> ${node(of)}`] : []),
      `  style ${ids.get(of)} stroke-width:3px`,
    ]);
  return ['', ...codeBlock('mermaid', ['flowchart LR', ...edges])];
}

export const RENDERERS = {
  text: (packet: Packet): string => `${lines(packet, TEXT).join('\n')}\n`,
  markdown: (packet: Packet): string => `${lines(packet, MARKDOWN, mermaidGraph(packet)).join('\n')}\n`,
  json: (packet: Packet): string => `${toJson(packet)}\n`,
};
