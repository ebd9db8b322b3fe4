import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const ENTRY = 'packages/cli/src/index.ts';
const ON_FIRST_USE = [
  'packages/mcp/src/',
  'packages/resolver/src/naming/',
  ...['search', 'rename', 'neighbours', 'wiki', 'export'].map((folder) => `packages/review/src/${folder}/`),
  'plugins/embeddings-openai/src/client.ts',
];

test('the command starts without the code that only some questions need', async () => {
  const { metafile } = await build({
    absWorkingDir: fileURLToPath(new URL('../../..', import.meta.url)),
    entryPoints: [ENTRY],
    tsconfig: 'tsconfig.base.json',
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    write: false,
    metafile: true,
  });
  const atStart = new Set([ENTRY]);
  for (const file of atStart)
    for (const { path, kind, external } of metafile.inputs[file].imports)
      if (kind !== 'dynamic-import' && !external) atStart.add(path);
  const among = (files) => ON_FIRST_USE.filter((place) => [...files].some((file) => file.startsWith(place)));
  expect(among(Object.keys(metafile.inputs))).toEqual(ON_FIRST_USE);
  expect(among(atStart)).toEqual([]);
});
