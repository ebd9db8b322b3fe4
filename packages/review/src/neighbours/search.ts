import fs from 'node:fs';
import { compareText, counted, CrgError } from '@crg/core';
import { answer, page } from '../answers/records.js';
import { checkLength } from '../questions/question.js';
import { SEARCH_ALL_PARAMS } from '../questions/search.js';
import type { CallOptions } from '../repository/asker.js';
import { messageOf } from '../repository/inquiry.js';
import type { Repository } from '../repository/repository.js';
import { registered } from './registry.js';

type Request = Pick<Parameters<Repository['search']>[0], 'query' | 'kind' | 'limit'> & { maxResults?: number };

export function listRepositories() {
  const repos = registered().map((one) => ({ ...one, exists: fs.existsSync(one.path) }));
  return answer(`${counted(repos.length, 'registered repository', 'registered repositories')}.`, { repos });
}

/** `lend` opens a repository for as long as `use` runs. One that fails is named, and the others still answer. */
export async function searchRepositories(
  lend: <Result>(root: string, use: (repository: Repository) => Promise<Result>) => Promise<Result>,
  { query, kind, limit, maxResults = SEARCH_ALL_PARAMS.maxResults.schema.default as number }: Request,
  call: CallOptions = {},
) {
  checkLength('query', query);
  const checkouts = registered();
  if (checkouts.length === 0) throw new CrgError('No repository is registered. Run crg register in each.', 'usage');
  const results: (Awaited<ReturnType<Repository['search']>>['results'][number] & { repository: string })[] = [];
  const [searched, warnings]: string[][] = [[], []];
  for (const { alias, path } of checkouts) {
    try {
      const found = await lend(path, (repository) => repository.search({ query, kind, limit }, call));
      results.push(...found.results.map((result) => ({ ...result, repository: alias })));
      searched.push(alias);
    } catch (error) {
      call.signal?.throwIfAborted();
      warnings.push(`${alias} was not searched: ${messageOf(error)}`);
    }
  }
  if (searched.length === 0) throw new CrgError(warnings.join(' '));
  results.sort((a, b) => b.score - a.score || compareText(a.repository, b.repository));
  const where = counted(searched.length, 'repository', 'repositories');
  return answer(`${counted(results.length, 'match', 'matches')} in ${where}.`, {
    query,
    ...page('results', results, maxResults),
    repos_searched: searched,
    warnings,
  });
}
