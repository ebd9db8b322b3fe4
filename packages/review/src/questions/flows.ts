import { createHash } from 'node:crypto';
import { compareText, counted, CrgError, type Flow, type Flows, FLOWS, type GraphNode } from '@crg/core';
import { caveatLines, more, numbered, shortName } from '@crg/reports';
import { answer, capped, describe, linesOf, LIST_LIMIT, nodeRecord, page } from '../answers/records.js';
import type { Seeds } from '../impact/blast-radius.js';
import { scopeOf } from '../impact/scope.js';
import type { Inquiry } from '../repository/inquiry.js';
import { givenFiles } from './impact.js';
import { choice, detailLevel, integer, limit, question, text, toggle, withDefault } from './question.js';
import { kind, revisionParams } from './shared-params.js';

export interface FlowRecord {
  /** Follows from the entry point's qualified name, so it outlasts edits. */
  id: number;
  name: string;
  entry_point: string;
  criticality: number;
  depth: number;
  node_count: number;
  file_count: number;
}

const idOf = (entry: GraphNode): number => createHash('sha1').update(entry.qualified_name).digest().readUIntBE(0, 5);

const flowRecord = ({ entry, criticality, depth, nodeCount, fileCount }: Flow): FlowRecord => ({
  id: idOf(entry),
  name: shortName(entry),
  entry_point: entry.qualified_name,
  criticality,
  depth,
  node_count: nodeCount,
  file_count: fileCount,
});

const byCriticality = (a: FlowRecord, b: FlowRecord): number =>
  b.criticality - a.criticality || compareText(a.entry_point, b.entry_point);

export const flowLine = ({ entry_point, criticality, node_count, file_count }: FlowRecord): string =>
  `${entry_point} (criticality ${criticality.toFixed(2)}, ${counted(node_count, 'symbol')} in ${counted(file_count, 'file')})`;

const briefly = ({ name, criticality, node_count }: FlowRecord): object => ({ name, criticality, node_count });

/** The flows that hold a seed, or that called a deleted one. The most critical comes first. */
export async function affectedBy(inquiry: Inquiry, { present, deleted = [] }: Seeds): Promise<FlowRecord[]> {
  const orphans = deleted
    .flatMap(({ node, graph }) => graph.callersOf(node))
    .flatMap((caller) => inquiry.graph.node(caller.qualified_name) ?? []);
  const flows = await inquiry.analysis(FLOWS);
  return flows
    .entriesOf([...present, ...orphans])
    .map((entry) => flowRecord(flows.flow(entry)))
    .sort(byCriticality);
}

export const flows = question({
  command: 'flows',
  tool: 'list_flows_tool',
  description: 'Execution flows: each entry point with what it calls, ranked by criticality.',
  params: {
    sortBy: withDefault(
      choice('The order', ['criticality', 'depth', 'node_count', 'file_count', 'name'], { flags: ['sort'] }),
      'criticality',
    ),
    limit: limit(50),
    kind,
    detailLevel: detailLevel(),
  },
  async run(inquiry, { sortBy, ...args }) {
    const all = await inquiry.analysis(FLOWS);
    const records = all
      .entries()
      .filter((entry) => entry.kind === (args.kind ?? entry.kind))
      .map((entry) => flowRecord(all.flow(entry)));
    records.sort(
      (a, b) => (sortBy === 'name' ? compareText(a.name, b.name) : b[sortBy] - a[sortBy]) || byCriticality(a, b),
    );
    return answer(`${counted(records.length, 'flow')}.`, page('flows', records, args.limit));
  },
  text: (result) => [
    result.summary,
    ...numbered(result.flows.map(flowLine)),
    ...more(result.total, result.flows.length),
  ],
  minimal: (result) => ({ ...result, flows: result.flows.map(briefly) }),
});

function findEntry(all: Flows, id: number | undefined, name: string | undefined): GraphNode | undefined {
  if (id !== undefined) return all.entries().find((entry) => idOf(entry) === id);
  if (name === undefined) throw new CrgError('Give the id or the name of a flow.', 'usage');
  const entries = all.entries();
  const exact = entries.filter((entry) => [entry.qualified_name, shortName(entry), entry.name].includes(name));
  const matching =
    exact.length > 0 ? exact : entries.filter((entry) => shortName(entry).toLowerCase().includes(name.toLowerCase()));
  return matching.sort((a, b) => all.flow(b).criticality - all.flow(a).criticality)[0];
}

export const flow = question({
  command: 'flow',
  tool: 'get_flow_tool',
  description: 'The steps of one flow, nearest to its entry point first.',
  params: {
    flowId: integer('Its id', 0, { flags: ['id'] }),
    flowName: text('Its name, or a part of it', { flags: ['name'] }),
    includeSource: toggle('Add the source of each step', { flags: ['source'] }),
    maxSteps: limit(50),
    maxSourceLines: limit(400, {}, 'The most lines of source in all'),
  },
  async run(inquiry, args) {
    const all = await inquiry.analysis(FLOWS);
    const entry = findEntry(all, args.flowId, args.flowName);
    if (!entry)
      return {
        status: 'not_found' as const,
        summary: `No flow matches ${args.flowId ?? args.flowName}. List the flows to see their names.`,
      };
    const members = all.members(entry);
    let linesLeft = args.includeSource ? args.maxSourceLines : 0;
    let truncated = members.length > args.maxSteps;
    const steps = members.slice(0, args.maxSteps).map(({ node, depth }) => {
      const last = Math.min(node.line_end, node.line_start + linesLeft - 1);
      const source =
        linesLeft > 0
          ? { source: linesOf(inquiry.snapshot.textOf(node.file_path), node.line_start, last).join('\n') }
          : {};
      truncated ||= args.includeSource === true && last < node.line_end;
      linesLeft -= last - node.line_start + 1;
      return { ...nodeRecord(node), depth, ...source };
    });
    const record = flowRecord(all.flow(entry));
    return answer(flowLine(record), { flow: { ...record, steps, steps_total: members.length }, truncated });
  },
  text: (result) =>
    result.status === 'not_found'
      ? [result.summary]
      : [
          result.summary,
          ...result.flow.steps.flatMap((step) => [
            `  ${describe(step, `depth ${step.depth}`)}`,
            ...(step.source?.split('\n') ?? []).map((line) => `      ${line}`),
          ]),
          ...more(result.flow.steps_total, result.flow.steps.length),
        ],
});

export const affectedFlows = question({
  command: 'affected-flows',
  tool: 'get_affected_flows_tool',
  description: 'The flows that pass through some files, or through the current change.',
  params: { changedFiles: givenFiles, ...revisionParams, maxFlows: limit(50), detailLevel: detailLevel() },
  async run(inquiry, args) {
    const scope = await scopeOf(inquiry, args);
    const records = await affectedBy(inquiry, scope.seeds);
    return answer(`${counted(records.length, 'affected flow')}.`, {
      ...scope.revisions,
      ...capped('changed_files', scope.files, LIST_LIMIT),
      ...page('affected_flows', records, args.maxFlows),
      ...capped('unanalysed_files', scope.unanalysed, LIST_LIMIT),
      warnings: scope.warnings,
    });
  },
  text: (result) => [
    result.summary,
    ...numbered(result.affected_flows.map(flowLine)),
    ...more(result.total, result.affected_flows.length),
    ...caveatLines(result),
  ],
  minimal: (result) => ({ ...result, affected_flows: result.affected_flows.map(briefly) }),
});
