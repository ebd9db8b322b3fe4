import assert from 'node:assert/strict';
import type { FileFacts, Language } from '@crg/core';
import { parserTools } from '@crg/tree-sitter/tools';
import type { Files } from '../memory-world.js';
import { resolveFiles } from '../resolve-files.js';

const CUTS_PER_FILE = 12;
const asData = (value: unknown): unknown => JSON.parse(JSON.stringify(value));
const hashesOf = ({ symbols }: FileFacts): string[] =>
  symbols.map(({ localName, tokenHash }) => `${localName} ${tokenHash}`);

export function checkShape(path: string, text: string, { symbols, declarations, expressions, sites }: FileFacts): void {
  assert.equal(symbols[0]?.kind, 'File', `${path}: the first symbol must be the file`);
  assert.equal(declarations[0]?.kind, 'file', `${path}: the first declaration must be the file`);
  assert.equal(
    new Set(symbols.map(({ localName }) => localName)).size,
    symbols.length,
    `${path}: two symbols share a name`,
  );
  const lineCount = text.split('\n').length;
  for (const { localName, lineStart, lineEnd, parent } of symbols) {
    assert.ok(
      lineStart >= 1 && lineStart <= lineEnd && lineEnd <= lineCount && symbols[parent],
      `${path}: ${localName} lies outside the file`,
    );
  }
  declarations.forEach(({ name, parent }, id) =>
    assert.ok(id === 0 || parent < id, `${path}: ${name} comes before its parent`),
  );
  for (const [, expression, source] of sites)
    assert.ok(expressions[expression] && symbols[source], `${path}: a site points at nothing`);
}

/** Facts are sound, depend on the text alone, ignore blank lines and survive broken text; edges join real nodes. */
export async function checkLanguage(language: Language, files: Files): Promise<void> {
  for (const extension of language.extensions)
    assert.match(extension, /^\.[^A-Z]+$/, 'an extension is in lower case, with its dot');
  const own = Object.entries(files).filter(([path]) =>
    language.extensions.some((extension) => path.toLowerCase().endsWith(extension)),
  );
  assert.ok(own.length > 0, `give checkPlugin some files in ${language.id}`);
  const parser = await language.createParser(parserTools);
  for (const [path, text] of own) {
    const facts = parser.parse(path, text);
    checkShape(path, text, facts);
    assert.deepEqual(facts.errorLines, [], `${path}: the parser finds a syntax error`);
    assert.deepEqual(
      hashesOf(parser.parse(path, `${text.replace('\n', '\n\n')}\n`)),
      hashesOf(facts),
      `${path}: a blank line changes a symbol`,
    );
    for (let i = 0; i < CUTS_PER_FILE; i++) {
      const cut = text.slice(0, Math.floor((text.length * i) / CUTS_PER_FILE));
      checkShape(path, cut, parser.parse(path, cut));
    }
    assert.deepEqual(asData(parser.parse(path, text)), asData(facts), `${path}: the parser keeps state between files`);
  }
  const { nodes, edges } = await resolveFiles([language], files);
  assert.ok(
    nodes.some(({ kind }) => kind !== 'File'),
    `${language.id} finds no symbol in the files`,
  );
  const names = new Set(nodes.map((node) => node.qualified_name));
  for (const { source, target } of edges)
    assert.ok(names.has(source) && names.has(target), `the edge from ${source} to ${target} dangles`);
}
