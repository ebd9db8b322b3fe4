// node tools/bench/sample.js REPOSITORY LANGUAGE [SEED]
// Draws CALLS edges and call sites to check against the source, for a language that has no oracle. A site is any
// `name(` whose name the project defines, so the reader skips those that are no call into the project, and
// counts the first 40 that are.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { CRG, output, scratch } from './run.js';

const [EDGES, SITES] = [40, 150];
const CALL = /[\w.]*\w[?!]?(?=\()/g;
/** Where a site is written in another way. Terraform has no calls, so its sample is of references. */
const SITE_IN = {
  bash: /(?<=(?:^|[;|&(!]|\b(?:if|then|do|run))\s*)[\w:-]+(?![\w=(])/g,
  objc: /\w+(?=\(|\])|(?<=(?:\[[\w.]+|\]) )\w+(?=:)/g,
  ruby: /\w+[?!]?(?=\(|\.new\b)|(?<=\.)\w+[?!]?/g,
  astro: /\w+(?=\()|(?<=<)[A-Z]\w*/g,
  terraform: /\b(?:data\.)?\w+\.[\w-]+/g,
};
const COMMENT = /^\s*(\/\/|#|--|\/?\*|iex>|"#|@spec)/;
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
const [edgeKind, targetKinds] =
  language === 'terraform' ? ['REFERENCES', ['Variable']] : ['CALLS', ['Function', 'Class']];
const isTarget = (node) => targetKinds.includes(node.kind) || node.name.endsWith('.astro');
const names = new Set(nodes.filter(isTarget).map(({ name }) => name.replace(/(?<!:):(?!:).*|\.astro$/, '')));
const calls = edges.filter(({ kind, file_path: file }) => kind === edgeKind && files.has(file));

const defines = (file, line, name) =>
  own.some(
    (node) => node.file_path === file && node.name.split(':')[0] === name && [0, 1].includes(line - node.line_start),
  ) || /^\s*(defp?|@callback|@type|test_that)\b/.test(files.get(file)[line - 1]);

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
    ((!COMMENT.test(text) && text.match(SITE_IN[language] ?? CALL)) || [])
      .map((path) => (names.has(path) ? path : path.split('.').at(-1)))
      .filter((name) => names.has(name) && !defines(file, index + 1, name))
      .map((name) => [file, index + 1, name]),
  ),
);

for (const { file_path: file, line, target } of draw(calls, EDGES))
  console.log(`edge  ${quote(file, line)}\n        ${target}`);
for (const [file, line, name] of draw(sites, SITES)) {
  const targets = calls.filter((edge) => edge.file_path === file && edge.line === line).map(({ target }) => target);
  console.log(`site  ${name}  ${quote(file, line)}\n        ${targets.join('  ') || 'no edge'}`);
}
