import { neighbours, type Params, SEARCH_ALL_PARAMS } from '@crg/review';
import { outputParams, printResult } from './ask.js';
import { type CommandSpec, say } from './command.js';
import { open } from './repository.js';

const word = (description: string, required = false): Params[string] => ({
  schema: { type: 'string', description },
  positional: true,
  required,
});

/** The commands about the user's registry of repositories. */
export const REGISTRY_COMMANDS: Record<string, CommandSpec> = {
  register: {
    description: 'Add a repository to your registry, for --with, search-repos, watch --all and serve --http.',
    params: {
      path: word('A folder of the repository (default: the current one)'),
      alias: { schema: { type: 'string', description: "Its short name (default: its folder's)" } },
    },
    async run(args) {
      const { register } = await neighbours();
      const { alias, path } = await register(
        (args.path as string | undefined) ?? '.',
        args.alias as string | undefined,
      );
      return say(`Registered ${path} as ${alias}.`);
    },
  },
  unregister: {
    description: 'Remove a repository from your registry. Its files stay.',
    params: { repository: word('Its path or alias', true) },
    run: async (args) =>
      say(`Unregistered ${(await (await neighbours()).unregister(args.repository as string)).path}.`),
  },
  repos: {
    description: 'List the registered repositories.',
    params: outputParams,
    async run(args) {
      const result = (await neighbours()).listRepositories();
      const lines = result.repos.map(({ alias, path, exists }) => `  ${alias}  ${path}${exists ? '' : ' (missing)'}`);
      return printResult(args, result, [result.summary, ...lines]);
    },
  },
  'search-repos': {
    description: 'Search every registered repository.',
    params: { ...SEARCH_ALL_PARAMS, ...outputParams },
    async run(args) {
      const { searchRepositories } = await neighbours();
      const result = await searchRepositories(
        async (repoRoot, use) => {
          const repository = await open({ repoRoot });
          return use(repository).finally(repository.close);
        },
        args as Parameters<typeof searchRepositories>[1],
      );
      const lines = result.results.map((one) => `  ${one.name}  ${one.repository}:${one.file_path}:${one.line_start}`);
      return printResult(args, result, [result.summary, ...lines, ...result.warnings]);
    },
  },
};
