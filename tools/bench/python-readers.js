// node tools/bench/python-readers.js FOLDER
// Reads every Python file under FOLDER with the quick reader and with tree-sitter, and compares the facts. Exits 1 if
// any differ.
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { loadFromSources } from './sources.js';

const READERS = `
  export { createTreeSitterParser } from '@crg/tree-sitter';
  export { createParser, extraction } from './plugins/lang-python/src/parser.ts';
  export { readPlain } from './plugins/lang-python/src/syntax/statements.ts';`;

/** The first item that differs, or undefined. */
function differenceOf(quick, grammar) {
  for (const part of Object.keys(grammar)) {
    for (let at = 0; at < Math.max(quick[part].length, grammar[part].length); at++) {
      const [ours, theirs] = [quick[part][at], grammar[part][at]];
      if (!isDeepStrictEqual(ours, theirs))
        return `${part}[${at}]\n  quick:       ${JSON.stringify(ours)}\n  tree-sitter: ${JSON.stringify(theirs)}`;
    }
  }
}

const [folder] = process.argv.slice(2);
if (!folder || !fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
  console.error('usage: node tools/bench/python-readers.js FOLDER');
  process.exit(2);
}

const { createParser, createTreeSitterParser, extraction, readPlain } = await loadFromSources(READERS);
const [quick, grammar] = [await createParser(), await createTreeSitterParser(extraction)];
const files = fs
  .readdirSync(folder, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile() && /\.pyi?$/.test(entry.name))
  .map((entry) => path.join(entry.parentPath, entry.name))
  .sort();
const counts = { same: 0, different: 0, 'left to tree-sitter': 0 };
for (const file of files) {
  const text = new TextDecoder().decode(fs.readFileSync(file)).replace(/\r\n?/g, '\n');
  if (!readPlain(text)) {
    counts['left to tree-sitter']++;
    continue;
  }
  const name = path.relative(folder, file);
  const difference = differenceOf(quick.parse(name, text), grammar.parse(name, text));
  counts[difference ? 'different' : 'same']++;
  if (difference) console.log(`${name}: ${difference}`);
}
console.log(`${files.length} files:`, counts);
process.exitCode = counts.different ? 1 : 0;
