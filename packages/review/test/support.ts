import { type OpenOptions, openRepository } from '@crg/preset';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { Repo } from '../../indexer/test/support.js';
export { HOME, lamp, Repo, scratch } from '../../indexer/test/support.js';

export const GLOW = 'home/lamp.py::glow';

const opened = [];
afterEach(() => Promise.all(opened.splice(0).map((repository) => repository.close())));

export async function open(repo: Repo, options?: OpenOptions) {
  const repository = await openRepository(repo.root, options);
  opened.push(repository);
  return repository;
}

/** A repository with `before` committed, and `after` written over it. */
export const edited = (before, after, options?: OpenOptions) => open(Repo.of(before).write(after), options);

export const names = (nodes) => nodes.map((node) => node.qualified_name);

export const changes = (report) =>
  report.changed_functions.map((symbol) => `${symbol.change} ${symbol.qualified_name}`).sort();

export const tokensOf = (text: string) => countTokens(text, { disallowedSpecial: new Set() });

/** Python functions that each return this expression. */
export const functions = (list: string[], body: string | number) =>
  list.map((name) => `def ${name}():\n    return ${body}\n`).join('');

export const numberedNames = (stem: string, length: number) => Array.from({ length }, (_, index) => `${stem}${index}`);

export async function withEnvironment(variables: Record<string, string>, work: () => Promise<unknown>) {
  Object.assign(process.env, variables);
  try {
    await work();
  } finally {
    for (const name of Object.keys(variables)) delete process.env[name];
  }
}
