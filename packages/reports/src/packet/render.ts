import { codeBlock, mermaidLabel } from '../output/markdown.js';
import { toJson } from '../output/text.js';
import { gateLine } from '../phrases.js';
import { pathAndName } from './located.js';
import { leftOutPhrases, type Packet } from './packet.js';
import { sections } from './sections.js';
import { MARKDOWN, type Style, TEXT } from './style.js';

const GRAPH_TARGETS = 4;
const GRAPH_CALLERS = 3;

function unanalysedLine({ unanalysed_files: all, unknowns }: Packet, { code }: Style): string[] {
  const files = all.filter((file) => !unknowns?.some(({ file_path }) => file_path === file));
  return files.length > 0 ? [`Not analysed: ${files.map(code).join(', ')}.`] : [];
}

function leftOutLine({ left_out: all, commands, without_command: lacking, more }: Packet, style: Style): string[] {
  // The commands run every test file, named or not.
  const { test_files: _files, ...others } = all;
  const phrases = leftOutPhrases(commands.length > 0 && !all.commands && !lacking ? others : all);
  return phrases.length > 0 ? [`Left out: ${phrases.join(', ')}. ${style.prose(more!)}.`] : [];
}

function lines(packet: Packet, style: Style, figure: string[] = []): string[] {
  const filled = sections(packet, style).filter(([, items]) => items.length > 0);
  const gate = packet.gate ? [gateLine(packet.gate)] : [];
  const caveats = [...unanalysedLine(packet, style), ...leftOutLine(packet, style)];
  const isHarmless = packet.verdict === 'low' && filled.every(([title]) => title === 'Tests to run');
  if (isHarmless && !packet.left_out.priorities && !packet.without_command) {
    const tests = packet.commands.length > 0 ? [`Run: ${style.code(packet.commands.join(' && '))}`] : [];
    return [packet.summary, [`${packet.blast_radius}.`, ...gate, ...caveats, ...tests].join(' ')];
  }
  const { packet: own, reading_files: reading } = packet.tokens;
  const likelihood = packet.defect_likelihood ? ` Defect likelihood ${packet.defect_likelihood.toFixed(2)}.` : '';
  return [
    packet.summary,
    `${packet.blast_radius}.${likelihood}`,
    ...gate,
    ...filled.flatMap(([title, items]) => ['', style.title(title), ...items]),
    ...figure,
    '',
    ...caveats,
    `Base ${packet.base.slice(0, 12)}. ${own} tokens, against about ${reading} to read the changed files and their callers' files.`,
  ];
}

/** The first changed symbols, each with a few of its users. It is drawn only where no name had to give way. */
function mermaidGraph({ callers, left_out: leftOut }: Packet): string[] {
  if (callers.length === 0 || leftOut.callers || leftOut.broken_sites) return [];
  const ids = new Map<string, string>();
  const node = (name: string): string => {
    if (ids.has(name)) return ids.get(name)!;
    ids.set(name, `n${ids.size}`);
    return `${ids.get(name)}[${mermaidLabel(name.includes('::') ? pathAndName(name)[1] : name)}]`;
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
