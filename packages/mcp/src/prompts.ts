import type { Prompt } from '@modelcontextprotocol/sdk/types.js';

export interface PromptSpec extends Prompt {
  /** `serves` says whether a tool is there to be named. */
  text(args: Record<string, string | undefined>, serves: (tool: string) => boolean): string;
}

const base = { name: 'base', description: 'The revision to compare with; by default crg chooses' };
const withBase = (args: Record<string, string | undefined>): string =>
  args.base ? ` with base ${JSON.stringify(args.base)}` : '';

export const PROMPTS: readonly PromptSpec[] = [
  {
    name: 'review_changes',
    description: 'Review the current change',
    arguments: [base],
    text: (args) =>
      `Review the current change. Call review_pr_tool${withBase(args)}. Report the broken uses first. ` +
      'Then read each priority in the diff, and check it against the callers that the packet quotes. ' +
      'End with the test gaps and what was not analysed.',
  },
  {
    name: 'architecture_map',
    description: 'Describe how the code is organised',
    text: (_, serves) =>
      'Describe how this code is organised. ' +
      (serves('get_architecture_overview_tool')
        ? 'Call get_architecture_overview_tool for its communities and their links. '
        : '') +
      'Call get_hub_nodes_tool for what most code depends on, ' +
      'and query_graph_tool with importers_of on the files of the top hubs. ' +
      'Answer with a Mermaid diagram and a line on each part.',
  },
  {
    name: 'debug_issue',
    description: 'Trace a fault to its cause',
    arguments: [{ name: 'description', description: 'What goes wrong' }],
    text: ({ description }) =>
      'Find the cause of a fault. Call semantic_search_nodes_tool with its key words, then query_graph_tool with ' +
      'callers_of and callees_of on the best matches. ' +
      'Call detect_changes_tool to see whether the current change touches them.' +
      (description ? `\n\nThe fault, as reported:\n${description}` : ''),
  },
  {
    name: 'onboard_developer',
    description: 'Introduce the code to a newcomer',
    text: (_, serves) =>
      'Introduce this code to a new developer. Call get_hub_nodes_tool, and query_graph_tool with file_summary and ' +
      'tests_for on the top hubs. ' +
      `${serves('list_flows_tool') ? 'Call list_flows_tool for the main entry points. ' : ''}` +
      'Say which five files to read first, and what is risky to change.',
  },
  {
    name: 'pre_merge_check',
    description: 'Decide whether the change is ready to merge',
    arguments: [base],
    text: (args) =>
      `Decide whether the current change is ready to merge. Call detect_changes_tool${withBase(args)}, ` +
      `then select_tests_tool${withBase(args)}, and run its commands. It is not ready if a use is broken, ` +
      'a test fails or the analysis is incomplete. ' +
      'List the test gaps and the files that were not analysed.',
  },
];
