import { withRepository } from '../../../packages/preset/src/testkit.js';

test('a long sum in Kotlin is worked out once for each part', async () => {
  const sum = Array.from({ length: 40 }, (_, at) => `"part ${at}"`).join(' + ');
  const code = `fun send(path: String, body: Any) {}\nfun run() {\n  val body = ${sum}\n  send("/notes", body)\n}\n`;
  await withRepository([], { files: { 'Notes.kt': '' }, change: { 'Notes.kt': code } }, async (repository) => {
    expect((await repository.detectChanges()).warnings).toEqual([]);
  });
});
