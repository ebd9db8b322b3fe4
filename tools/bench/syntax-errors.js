// node tools/bench/syntax-errors.js FOLDER...
// Parses every source file under each folder, and prints the first line of each that crg takes for a syntax error.
// Its time, on one thread, is the floor of a first index.
import fs from 'node:fs';
import path from 'node:path';
import { loadFromSources } from './sources.js';

const { builtInPlugins, parserTools } = await loadFromSources(`
  export { builtInPlugins } from './packages/preset/src/plugins.ts';
  export { parserTools } from '@crg/tree-sitter/tools';`);
const languages = builtInPlugins.flatMap((plugin) => plugin.languages ?? []);
const parsers = new Map();

for (const folder of process.argv.slice(2)) {
  const [counts, start] = [{}, performance.now()];
  for (const entry of fs.readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const extension = path.extname(entry.name).toLowerCase();
    const language = languages.find(({ extensions }) => extensions.includes(extension));
    if (!language || !entry.isFile()) continue;
    if (!parsers.has(language)) parsers.set(language, await language.createParser(parserTools));
    const file = path.join(entry.parentPath, entry.name);
    const text = new TextDecoder().decode(fs.readFileSync(file)).replace(/\r\n?/g, '\n');
    const [line] = parsers.get(language).parse(path.relative(folder, file), text).errorLines;
    const count = (counts[extension] ??= { files: 0, faulty: 0 });
    count.files++;
    if (!line) continue;
    count.faulty++;
    console.log(`${file}:${line}: ${text.split('\n')[line - 1].trim().slice(0, 140)}`);
  }
  const totals = Object.entries(counts).map(([extension, { files, faulty }]) => `${extension} ${faulty} of ${files}`);
  console.log(`# ${folder}: ${totals.join(', ')}, in ${((performance.now() - start) / 1000).toFixed(2)} s`);
}
