// node tools/bench/sample.js REPOSITORY LANGUAGE [SEED]
// Draws CALLS edges and call sites to check against the source, for a language that has no oracle. A site is any
// `name(` or `.name` whose name the project defines, so the reader skips those that are no call into the project, and
// counts the first 40 that are.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { CRG, output, scratch } from './run.js';

const [EDGES, SITES] = [40, 150];
const [repository, language, seed = '1'] = process.argv.slice(2);
if (!language) {
  console.error('usage: sample.js REPOSITORY LANGUAGE [SEED]');
  process.exit(2);
}

const { nodes, edges } = JSON.parse(
  output('node', [CRG, 'export', '--format', 'json'], repository, { CRG_DATA_DIR: scratch() }),
);
const own = nodes.filter((node) => node.language === language);
const linesOf = (file) => fs.readFileSync(path.join(repository, file), 'utf8').split('\n');
const files = new Map(own.filter(({ kind }) => kind === 'File').map(({ file_path: file }) => [file, linesOf(file)]));
const names = new Set(own.filter(({ kind }) => kind === 'Function' || kind === 'Class').map(({ name }) => name));
const calls = edges.filter(({ kind, file_path: file }) => kind === 'CALLS' && files.has(file));

const rank = (item) =>
  createHash('sha1')
    .update(seed + JSON.stringify(item))
    .digest()
    .readUInt32BE();
const draw = (items, count) =>
  items
    .map((item) => [rank(item), item])
    .sort(([a], [b]) => a - b)
    .slice(0, count)
    .map(([, item]) => item);
const quote = (file, line) => `${file}:${line}  ${files.get(file)[line - 1].trim()}`;

const sites = [...files].flatMap(([file, lines]) =>
  lines.flatMap((text, index) =>
    (text.match(/\w+[?!]?(?=\(|\.new\b)|(?<=\.)\w+[?!]?/g) ?? [])
      .filter((name) => names.has(name))
      .map((name) => [file, index + 1, name]),
  ),
);

for (const { file_path: file, line, target } of draw(calls, EDGES))
  console.log(`edge  ${quote(file, line)}\n        ${target}`);
for (const [file, line, name] of draw(sites, SITES)) {
  const targets = calls.filter((edge) => edge.file_path === file && edge.line === line).map(({ target }) => target);
  console.log(`site  ${name}  ${quote(file, line)}\n        ${targets.join('  ') || 'no edge'}`);
}
