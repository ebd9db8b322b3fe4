import { EVENING_CALLS_GLOW, Repo } from './support.js';

test.each([
  ['cannot be chosen', () => Promise.reject(new Error('no base')), 'no base'],
  ['cannot be read', () => Promise.resolve('1'.repeat(40)), /git/],
])('a base that %s fails its read, and not the next', async (_, base, message) => {
  const repo = Repo.of();
  const [earlier, failing, next] = [repo.look(), repo.look({ base: base() }), repo.look()];
  await expect(failing).rejects.toThrow(message);
  for (const read of [earlier, next]) expect((await read).graph.edges).toContain(EVENING_CALLS_GLOW);
});
