import fs from 'node:fs';
import { builtInPlugins } from '../src/plugins.js';
import { checkPlugin } from '../src/testkit.js';
import { FURTHER_SAMPLES } from './further-samples.js';

const cases = new URL('../../../e2e/cases/', import.meta.url);
const files = Object.assign(
  {},
  ...fs
    .readdirSync(cases)
    .filter((name) => !name.startsWith('file-'))
    .map((name) => JSON.parse(fs.readFileSync(new URL(name, cases), 'utf8')).files),
);
const plugin = (contributions) => ({ name: 'mine', apiVersion: 1, ...contributions });
const builtIn = (point) => builtInPlugins.flatMap((one) => one[point] ?? [])[0];

/** Without the code of other families, whose grammars would take most of a check's time to load. */
function filesIn(families) {
  const others = builtInPlugins
    .flatMap(({ languages = [] }) => languages)
    .filter(({ id, family = id }) => !families.includes(family))
    .flatMap(({ extensions }) => extensions);
  return Object.fromEntries(Object.entries(files).filter(([path]) => !others.some((end) => path.endsWith(end))));
}

function sampleFor({ languages, frameworks = [] }) {
  if (languages) return Object.assign({}, files, ...FURTHER_SAMPLES);
  const families = frameworks.flatMap((framework) => framework.families ?? []);
  return families.length > 0 ? filesIn(families) : files;
}

test.each(builtInPlugins.map((one) => [one.name, one]))('%s keeps its contract', (_, one) =>
  checkPlugin(one, { files: sampleFor(one) }),
);

describe('the kit refuses', () => {
  const factor = (assess) => plugin({ riskFactors: [{ id: 'mine', assess }] });
  const testsRaise = async (symbol, { analysis }) => ({
    value: 0,
    score: (await analysis('test-reach')).count(symbol, 1) / 10,
    reason: 'r',
  });
  const forgetful = {
    ...builtIn('stores'),
    id: 'mine',
    open: async (...args) => Object.assign(await builtIn('stores').open(...args), { edgesAt: () => [] }),
  };
  const stateful = {
    ...builtIn('languages'),
    createParser: async (tools) => {
      const parser = await builtIn('languages').createParser(tools);
      let count = 0;
      return {
        parse: (path, text) => ({
          ...parser.parse(path, text),
          sites: count++ > 0 ? [] : parser.parse(path, text).sites,
        }),
      };
    },
  };

  test.each([
    ['another API version', { name: 'mine', apiVersion: 0 }, 'plugin API 0'],
    ['a factor without a number', factor(() => ({ value: 1, score: NaN, reason: 'r' })), 'must score every symbol'],
    ['a factor that a test raises', factor(testsRaise), 'higher for a test'],
    ['an analysis without a result', plugin({ analyses: [{ id: 'mine', run() {} }] }), 'must give a result'],
    [
      'an engine that reaches nothing',
      plugin({ engines: [{ id: 'mine', traverse: async () => [] }] }),
      'must reach the same nodes',
    ],
    ['a store that loses edges', plugin({ stores: [forgetful] }), 'must keep the same graph'],
    ['a parser that keeps state', plugin({ languages: [stateful] }), 'keeps state'],
  ])('%s', (_, bad, message) =>
    expect(checkPlugin(bad, { files: filesIn(['typescript', 'python']) })).rejects.toThrow(message),
  );
});
