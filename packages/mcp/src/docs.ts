import { type Question, QUESTIONS } from '@crg/review';
import type { ToolSpec } from './tools.js';

const commandList = (): string =>
  Object.values(QUESTIONS as Record<string, Question>)
    .filter(({ tool, command }) => tool ?? command)
    .map(
      ({ tool, command, description }) =>
        `${[tool, command && `crg ${command}`].filter(Boolean).join(', ')}: ${description}`,
    )
    .join('\n');

const SECTIONS: Record<string, () => string> = {
  usage: () =>
    'Ask review_pr_tool about a change, get_impact_radius_tool with a symbol before an edit, ' +
    'and select_tests_tool before running tests. query_graph_tool follows one relation, ' +
    'and semantic_search_nodes_tool finds a name. Pass detail_level compact. Nothing needs building first.',
  'review-delta': () =>
    'Ask review_pr_tool with base "HEAD" for the edits that are not yet committed. Mend the broken uses, read the ' +
    'priorities with their callers, then run the commands.',
  'review-pr': () =>
    'Ask review_pr_tool with pr_number to fetch a pull request from origin, ' +
    'or with base and head for any two revisions. ' +
    'The checkout stays as it is.',
  commands: commandList,
  legal: () =>
    'crg has the MIT licence. ' +
    'It uses the network only to fetch a pull request from origin, and for an embedding endpoint that the user names.',
  watch: () =>
    'Every question refreshes the index first, so answers are fresh without a watcher. `crg watch` and ' +
    '`crg serve --auto-watch` only do that work ahead of the question.',
  embeddings: () =>
    'semantic_search_nodes_tool ranks by words. Once the user has set CRG_OPENAI_BASE_URL and CRG_OPENAI_MODEL for the ' +
    'server, embed_graph_tool lets it rank by meaning too.',
  languages: () =>
    'Each language is a plugin. list_graph_stats_tool names those found in this repository, ' +
    'and a changed file that no ' +
    'plugin reads is listed under unanalysed_files.',
  troubleshooting: () =>
    'Wrong repository: pass repo_root. Base beyond a shallow clone: run `git fetch --unshallow`. A missing symbol: ' +
    'see errors in list_graph_stats_tool, and .crgignore. The index in .crg/ is a cache, and may be deleted.',
};

export const DOCS_TOOL: ToolSpec = {
  name: 'get_docs_section_tool',
  description: 'A short section of help on using crg.',
  params: {
    sectionName: { schema: { type: 'string', enum: Object.keys(SECTIONS) }, required: true },
    repoRoot: { schema: { type: 'string' }, hidden: true },
  },
  call: async ({ sectionName: section }) =>
    JSON.stringify({ status: 'ok', section, content: SECTIONS[section as string]() }),
};
