import type { Repository } from '@crg/review';

const OPEN_REPOSITORIES = 4;

const close = (repository: Promise<Repository>): Promise<void> =>
  repository.then(
    (opened) => opened.close(),
    () => undefined,
  );

/** Keeps the repositories that were last used open, so that their graphs and analyses stay warm. */
export class Pool {
  readonly #open = new Map<string, { repository: Promise<Repository>; users: number }>();

  constructor(private readonly openAt: (root: string) => Promise<Repository>) {}

  readonly lend = async <Result>(root: string, use: (repository: Repository) => Promise<Result>): Promise<Result> => {
    const entry = this.#open.get(root) ?? { repository: this.openAt(root), users: 0 };
    entry.repository.catch(() => this.#open.delete(root));
    this.#open.delete(root);
    this.#open.set(root, entry);
    entry.users++;
    try {
      return await use(await entry.repository);
    } finally {
      entry.users--;
      for (const [oldest, { repository, users }] of [...this.#open].slice(0, -OPEN_REPOSITORIES))
        if (users === 0 && this.#open.delete(oldest)) void close(repository);
    }
  };

  async close(): Promise<void> {
    await Promise.all([...this.#open.values()].map(({ repository }) => close(repository)));
  }
}
