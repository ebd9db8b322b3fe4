import { counted, CrgError, type GraphNode } from '@crg/core';
import { clip, more } from '@crg/reports';
import { entryOf } from '../answers/entries.js';
import { answer, describe, linesOf, nodeRecord } from '../answers/records.js';
import type { Inquiry } from '../repository/inquiry.js';
import { checkLength, detailLevel, limit, question, required, text } from './question.js';
import { kind } from './shared-params.js';

/** No tool takes an endpoint: only the user says where source code may go. */
const embeddingParams = {
  provider: text('The embedding provider (default: the one that is switched on)', {
    flags: ['provider', 'embedding-provider'],
  }),
  model: text('The embedding model (default: CRG_OPENAI_MODEL)', { flags: ['model', 'embedding-model'] }),
  endpoint: text('The URL of an OpenAI-compatible API (default: CRG_OPENAI_BASE_URL)', { only: 'cli' }),
};

/** The first line of a declaration that holds its name: decorators come before that. */
function signatureOf({ snapshot }: Inquiry, node: GraphNode): string {
  const lines =
    node.kind === 'File'
      ? []
      : linesOf(snapshot.textOf(node.file_path), node.line_start, Math.min(node.line_end, node.line_start + 20));
  return clip(
    (lines.find((line) => line.includes(node.name) && !/^\s*@\S+(\(.*)?$/.test(line)) ?? lines[0] ?? '').trim(),
    160,
  );
}

const query = required(text('Words, an identifier or a URL', { positional: true }));

/** For a search of every registered repository. */
export const SEARCH_ALL_PARAMS = { query, kind, limit: limit(20, {}, 'The most from each'), maxResults: limit(50) };

export const search = question({
  command: 'search',
  tool: 'semantic_search_nodes_tool',
  isDefaultTool: true,
  description:
    'Rank symbols, routes and files by the words of their names, docs, strings and bodies. Ask when you lack a name.',
  params: {
    query,
    kind,
    limit: limit(20, { compactDefault: 5 }, 'The most listed; 5 if compact'),
    detailLevel: detailLevel(),
    ...embeddingParams,
    provider: { ...embeddingParams.provider, hidden: true },
    model: { ...embeddingParams.model, hidden: true },
  },
  async run(inquiry, args) {
    checkLength('query', args.query);
    const [{ byKeywords }, { connect, Meanings }] = await Promise.all([
      import('../search/keywords.js'),
      import('../search/meaning.js'),
    ]);
    const byKeyword = byKeywords(inquiry, args.query);
    const embedder = await connect(inquiry, args);
    const meanings = embedder && new Meanings(inquiry, embedder);
    // An endpoint in the environment must not get every repository that is searched.
    const isHybrid = meanings?.isEmpty === false;
    const ranked = isHybrid ? await meanings.fuse(args.query, byKeyword) : byKeyword;
    const found = ranked.filter(({ node }) => node.kind === (args.kind ?? node.kind));
    const how = isHybrid ? ' and meaning.' : meanings ? '. For meaning too, run crg embed once.' : '.';
    return answer(`${counted(found.length, 'match', 'matches')} by keyword${how}`, {
      query: args.query,
      search_mode: isHybrid ? 'hybrid' : 'keyword',
      results: found
        .slice(0, args.limit)
        .map(({ node, score }) => ({ ...nodeRecord(node), signature: signatureOf(inquiry, node), score })),
      results_total: found.length,
    });
  },
  text: ({ summary, results, results_total }) => [
    summary,
    ...results.map((node) => `  ${describe(node)}`),
    ...more(results_total, results.length),
  ],
  minimal: (result) => ({
    ...result,
    results: result.results.map(({ name, kind, file_path, score }) => ({ name, kind, file_path, score })),
  }),
  compact: ({ results, results_total }) => ({
    lists: { results: { entries: results.map((node) => entryOf(node)), total: results_total } },
  }),
});

export const embed = question({
  command: 'embed',
  tool: 'embed_graph_tool',
  writes: true,
  description:
    'Let search rank by meaning too. It sends the source of each production symbol to the endpoint that the user has set up.',
  params: embeddingParams,
  async run(inquiry, args) {
    const { connect, Meanings } = await import('../search/meaning.js');
    if (args.provider !== undefined) inquiry.host.get('embeddingProviders', args.provider);
    const embedder = await connect(inquiry, args);
    if (!embedder)
      throw new CrgError('Embeddings are off. Name an endpoint in CRG_OPENAI_BASE_URL, or with --endpoint.', 'usage');
    const { fresh, symbols } = await new Meanings(inquiry, embedder).refresh();
    return answer(`${counted(symbols.size, 'symbol')} embedded, ${fresh} of them now.`, {
      newly_embedded: fresh,
      total_embeddings: symbols.size,
    });
  },
  text: ({ summary }) => [summary],
});
