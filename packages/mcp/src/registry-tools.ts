import { fitResult, neighbours, SEARCH_ALL_PARAMS } from '@crg/review';
import { maxTokens } from './params.js';
import type { ToolSpec } from './tools.js';

/** These are about no one repository, so they work wherever the server was started. */
export const REGISTRY_TOOLS: readonly ToolSpec[] = [
  {
    name: 'list_repos_tool',
    description: 'The repositories that the user has registered. Their aliases serve in `with`.',
    params: { maxTokens },
    call: async (args) => fitResult({}, (await neighbours()).listRepositories(), args.maxTokens as number),
  },
  {
    name: 'cross_repo_search_tool',
    description: 'Search every registered repository. Each result names its repository.',
    params: { ...SEARCH_ALL_PARAMS, maxTokens },
    async call(args, { lend }, call) {
      const { searchRepositories } = await neighbours();
      const found = await searchRepositories(lend, args as Parameters<typeof searchRepositories>[1], call);
      return fitResult({ cuts: ['results'] }, found, args.maxTokens as number);
    },
  },
];
