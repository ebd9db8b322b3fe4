import fs from 'node:fs';

/**
 * The services' part holds the classes of syntax nodes. Their methods that need the rest of the services are left
 * broken.
 */
const KEPT = /^\/\/ src\/(compiler\/|services\/services\.ts)/;

/** Turns the table of 2,000 messages into variables, of which the parser uses a tenth. */
const withSeparateMessages = (code) =>
  code
    .replace(/^var Diagnostics = \{\n([^]*?)^\};/m, (_, entries) =>
      entries.replace(/^ {2}(\w+): diag\(/gm, 'var Diagnostics_$1 = /* @__PURE__ */ diag(').replace(/\),$/gm, ');'),
    )
    .replace(/\bDiagnostics\.(?=\w)/g, 'Diagnostics_');

/**
 * An esbuild plugin that lets the compiler be shaken down to its parser, which loads several times sooner. The package
 * is one
 * CommonJS file of top-level declarations, with a comment before each source file. This makes an ES module of it, whose
 * default
 * export has only the members that `sources` spell as `ts.name`.
 */
export const typescriptParserOnly = (sources) => ({
  name: 'typescript-parser-only',
  setup(build) {
    build.onResolve({ filter: /^source-map-support$/ }, () => ({ external: true }));
    build.onLoad({ filter: /[\\/]typescript[\\/]lib[\\/]typescript\.js$/ }, ({ path }) => {
      const [head, exports, ...sections] = fs.readFileSync(path, 'utf8').split(/^(?=\/\/ src\/)/m);
      const code = withSeparateMessages(sections.filter((section) => KEPT.test(section)).join(''));
      const locals = new Map(
        [...exports.matchAll(/^ {2}(\w+): \(\) => (\w+)/gm)].map(([, name, local]) => [name, local]),
      );
      const used = new Set(
        sources.flatMap((file) => [...fs.readFileSync(file, 'utf8').matchAll(/\bts\.(\w+)/g)].map(([, name]) => name)),
      );
      const members = [...used].filter((name) => locals.has(name)).map((name) => `${name}: ${locals.get(name)}`);
      if (!code || !members.length) throw new Error(`${path} is not laid out as tools/typescript-parser.js expects.`);
      return {
        contents: `${head.replace('var ts = {}; ((module) => {', '')}${code}\nexport default { ${members.join(', ')} };\n`,
      };
    });
  },
});
