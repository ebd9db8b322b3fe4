import fs from 'node:fs';
import { createResolver } from '@crg/resolver';
import { resolveFiles, worldOf } from '@crg/testkit';
import { parserTools } from '@crg/tree-sitter/tools';
import fc from 'fast-check';
import { checkLanguage, checkShape } from '../src/contracts/language.js';

const MARK = /(?:\/\/|#|--) => (.*)$/;

/** A sample is one text in which `=== path` starts each file. */
export function readSample(url) {
  const [, ...parts] = fs
    .readFileSync(url, 'utf8')
    .replaceAll('\r\n', '\n')
    .split(/^=== (.*)\n/m);
  return Object.fromEntries(parts.flatMap((part, i) => (i % 2 ? [] : [[part, parts[i + 1]]])));
}

/** Where the graph differs from the marks. */
function faultsIn(files, { nodes, edges }) {
  return Object.entries(files).flatMap(([path, text]) =>
    text.split('\n').flatMap((line, index) => {
      const marks =
        MARK.exec(line)?.[1]
          .split('; ')
          .map((mark) => (/^(no )?[A-Z_]{4,} /.test(mark) ? mark : `CALLS ${mark}`)) ?? [];
      const found = [
        ...edges
          .filter((edge) => edge.file_path === path && edge.line === index + 1)
          .map(({ kind, target }) => [kind, target]),
        ...nodes
          .filter((node) => node.kind === 'Test' && node.file_path === path && node.line_start === index + 1)
          .map((node) => ['TEST', node.qualified_name]),
      ];
      const fits = (mark, [kind, target]) => {
        const name = mark.slice(kind.length + 1);
        return (
          mark.startsWith(`${kind} `) &&
          (target === name || target.endsWith(`::${name}`) || target.endsWith(`/${name}`))
        );
      };
      const lacking = marks.filter((mark) => !mark.startsWith('no ') && !found.some((fact) => fits(mark, fact)));
      const surplus = found.filter((fact) =>
        ['CALLS', 'TEST'].includes(fact[0])
          ? !marks.some((mark) => fits(mark, fact))
          : marks.some((mark) => mark.startsWith('no ') && fits(mark.slice('no '.length), fact)),
      );
      const at = `${path}:${index + 1}`;
      return [...lacking.map((mark) => `${at} lacks ${mark}`), ...surplus.map((fact) => `${at} has ${fact.join(' ')}`)];
    }),
  );
}

/**
 * Tests a language plugin on the `sample.txt` and other `.txt` beside a test file. A comment
 * `=> a; B.c; INHERITS D; TEST t` lists the edges and tests that start on its line. Calls and tests must be listed in
 * full; other kinds of edge may be left out, or ruled out as in `no REFERENCES e`.
 */
export function describeSample({ languages }, testUrl) {
  const files = readSample(new URL('sample.txt', testUrl));
  const filesIn = (language) =>
    Object.entries(files).filter(([path]) =>
      language.extensions.some((extension) => path.toLowerCase().endsWith(extension)),
    );

  const samples = fs.readdirSync(new URL('.', testUrl)).filter((name) => name.endsWith('.txt'));
  test.each(samples)('%s has exactly the marked calls and tests', async (name) => {
    const marked = readSample(new URL(name, testUrl));
    expect(faultsIn(marked, await resolveFiles(languages, marked))).toEqual([]);
  });

  describe.each(languages.map((language) => [language.id, language]))('%s', (_, language) => {
    test('keeps the contract of a language', () => checkLanguage(language, files));

    test('reads its own library without a syntax error', async () => {
      const parser = await language.createParser(parserTools);
      expect(
        Object.entries(language.library ?? {}).filter(([name, text]) => parser.parse(name, text).errorLines.length),
      ).toEqual([]);
    });

    test('gives no symbol another hash for a comment', async () => {
      const parser = await language.createParser(parserTools);
      const hashes = (path, text) =>
        parser.parse(path, text).symbols.map(({ tokenHash, signatureHash }) => [tokenHash, signatureHash]);
      for (const [path, text] of filesIn(language)) {
        expect([path, hashes(path, text.replace(new RegExp(MARK, 'gm'), ''))]).toEqual([path, hashes(path, text)]);
      }
    });

    test('gives sound facts for a file with any stretch cut out, and keeps the symbols above the cut', async () => {
      const parser = await language.createParser(parserTools);
      const cuts = fc.tuple(fc.constantFrom(...filesIn(language)), fc.nat(), fc.integer({ min: 1, max: 30 }));
      fc.assert(
        fc.property(cuts, ([[path, text], at, length]) => {
          const above = text.slice(0, at % text.length);
          const cut = above + text.slice(above.length + length);
          const facts = parser.parse(path, cut);
          checkShape(path, cut, facts);
          const { symbols } = parser.parse(path, text);
          const cutLine = above.split('\n').length;
          const intact = symbols.filter(({ parent, lineEnd }, id) => id > 0 && parent === 0 && lineEnd < cutLine);
          expect(facts.symbols.map(({ name }) => name)).toEqual(expect.arrayContaining(intact.map(({ name }) => name)));
        }),
        { seed: 1, numRuns: Number(process.env.CRG_TEST_RUNS ?? 40) },
      );
    });
  });

  return {
    async testFilesAmong(paths) {
      const { project } = createResolver(await worldOf(languages, files));
      return paths.filter((path) => languages[0].isTestFile(path, project));
    },
  };
}
