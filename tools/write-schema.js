// Writes crg.schema.json from the settings that the code and the built-in plugins declare. Run it after a build.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { ROOT, readJson } from './workspaces.js';

const contents = `
  import { PluginHost } from '@crg/core/host';
  import { configSchema } from '@crg/review';
  import { builtInPlugins } from './packages/preset/src/plugins.ts';
  export default configSchema(new PluginHost(builtInPlugins.map((plugin) => ({ plugin }))), { allowsOtherPlugins: true });`;
const outfile = path.join(ROOT, 'dist/schema.js');
const { dependencies, devDependencies } = readJson('package.json');
await build({
  stdin: { contents, resolveDir: ROOT },
  outfile,
  bundle: true,
  format: 'esm',
  platform: 'node',
  tsconfig: path.join(ROOT, 'tsconfig.base.json'),
  external: Object.keys({ ...dependencies, ...devDependencies }),
});
const { default: schema } = await import(pathToFileURL(outfile)).finally(() => fs.rmSync(outfile));
const published = { $schema: 'http://json-schema.org/draft-07/schema#', title: 'crg.config.json', ...schema };
fs.writeFileSync(path.join(ROOT, 'crg.schema.json'), `${JSON.stringify(published, null, 2)}\n`);
