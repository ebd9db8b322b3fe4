/*
 * Tests frameworks by the files `samples/*.txt` beside a test. Each holds a small project, with `-- path` before every
 * file, and after `== wiring` all that must be found in it. Symbols are given by their name in their file:
 *
 *   GET /items/{id} -> guard, show      a Route, and all that it runs
 *   REQUESTS test_show -> GET /items/{id}      likewise TRIGGERS, DEPENDS_ON, and REFERENCES to a Route
 *   + REFERENCES a -> b                 any other edge that must be there
 *   - REFERENCES a -> b                 one that must not
 *   dead a, b                           all that dead-code lists, in doubt or not, or `dead none`. It may be left out
 *
 * Edges to Packages count only in a sample that names one.
 */
import fs from 'node:fs';
import { withRepository } from '../../preset/src/testkit.js';

const short = (name) => name.replace(/^.*?::/, '');

function wiringOf({ nodes, edges }, expected) {
  const kinds = new Map(nodes.map((node) => [node.qualified_name, node.kind]));
  const lineOf = ({ kind, source, target }) => `${kind} ${short(source)} -> ${short(target)}`;
  const isToPackage = (edge) => kinds.get(edge.target) === 'Package';
  const countsPackages = edges.some((edge) => isToPackage(edge) && expected.includes(lineOf(edge)));
  const isWired = (edge) =>
    ['REQUESTS', 'TRIGGERS', 'DEPENDS_ON'].includes(edge.kind) ||
    (edge.kind === 'REFERENCES' && kinds.get(edge.target) === 'Route');
  const routes = nodes
    .filter(({ kind }) => kind === 'Route')
    .map(({ qualified_name: name }) => {
      const run = edges.filter(({ kind, source }) => kind === 'ROUTES_TO' && source === name);
      return `${short(name)} -> ${run
        .map(({ target }) => short(target))
        .sort()
        .join(', ')}`.trim();
    });
  return [
    ...routes,
    ...edges.filter((edge) => isWired(edge) && (countsPackages || !isToPackage(edge))).map(lineOf),
    ...edges.map((edge) => `+ ${lineOf(edge)}`).filter((line) => expected.includes(line)),
    ...expected.filter((line) => line.startsWith('- ') && !edges.some((edge) => `- ${lineOf(edge)}` === line)),
  ];
}

export function filesIn(project) {
  const [, ...parts] = project.split(/^-- (\S+)\n/m);
  return Object.fromEntries(parts.flatMap((part, at) => (at % 2 ? [] : [[part, parts[at + 1]]])));
}

export function readSample(url) {
  const [project, wiring] = fs.readFileSync(url, 'utf8').split(/^== wiring\n/m);
  return { files: filesIn(project), expected: wiring.split('\n').filter(Boolean) };
}

export function describeWiring(testUrl) {
  const folder = new URL('samples/', testUrl);
  test.each(fs.readdirSync(folder))('wires %s', async (name) => {
    const { files, expected } = readSample(new URL(name, folder));
    await withRepository([], { files }, async (repository) => {
      const found = wiringOf(await repository.export(), expected);
      const { dead_code, doubtful_code, warnings } = await repository.deadCode();
      const dead = [...dead_code, ...doubtful_code];
      if (expected.some((line) => line.startsWith('dead '))) {
        found.push(
          `dead ${
            dead
              .map((node) => short(node.qualified_name))
              .sort()
              .join(', ') || 'none'
          }`,
        );
      }
      expect([...new Set(found), ...warnings].sort()).toEqual([...expected].sort());
    });
  });
}
