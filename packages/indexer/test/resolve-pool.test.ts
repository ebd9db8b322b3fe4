import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { builtInPlugins } from '../../preset/src/plugins.js';
import { entriesOf, Repo, scratch, WORKER_URL } from './support.js';

const PARTS = Array.from({ length: 20 }, (_, n) => n);
const FILES = {
  'package.json': '{ "dependencies": { "express": "4" } }',
  'server.js': `const app = require('express')();\n${PARTS.map((n) => `app.get('/p${n}', function p${n}() {});\n`).join('')}`,
  ...Object.fromEntries(
    PARTS.flatMap((n) => [
      [`java/P${n}.java`, `package p; class P${n} extends P${n + 1} { void on() { new P${n + 2}().on(); } }`],
      [
        `py/p${n}.py`,
        `from py.p${n + 1} import make as inner\nclass P:\n    def on(self): pass\ndef make():\n    inner().on()\n    return P()\n`,
      ],
      [`web/p${n}.js`, `export const load = () => fetch('/p${n}');\n`],
    ]),
  ),
};
const languages = entriesOf(builtInPlugins.flatMap((plugin) => plugin.languages ?? []));
const frameworks = builtInPlugins
  .flatMap((plugin) => plugin.frameworks ?? [])
  .map((framework) => ({ framework, version: '1' }));

/**
 * Options with a framework that lists the files which workers resolve, and runs `statement` there. The calling thread
 * waits for the first, so that no machine leaves the workers without a share.
 */
function watched(resolvers: number, statement = '') {
  const [log, module] = ['log', 'plugin.mjs'].map((name) => path.join(scratch(), name));
  fs.writeFileSync(
    module,
    `import fs from 'node:fs';
    function note(_, { file }) { fs.appendFileSync(${JSON.stringify(log)}, file + '\\n'); ${statement} }
    export default { frameworks: [{ id: 'watch', families: ['jvm', 'python', 'javascript'], modules: [[/./, note]] }] };`,
  );
  function wait() {
    for (let n = 0; n < 2000 && !fs.existsSync(log); n++)
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  }
  const framework = { id: 'watch', families: ['jvm', 'python', 'javascript'], modules: [[/./, wait]] };
  return {
    inWorkers: () => fs.readFileSync(log, 'utf8').trim().split('\n'),
    options: {
      languages,
      frameworks: [...frameworks, { framework, version: '1', moduleUrl: pathToFileURL(module).href }],
      workerUrl: WORKER_URL,
      resolvers,
    },
  };
}

const alone = async (files = FILES) => (await Repo.of(files, { languages, frameworks }).look()).graph;

test.each([1, 3])('%i workers give the graph that one thread does, and an edit then refreshes it', async (count) => {
  const { options, inWorkers } = watched(count);
  const repo = Repo.of(FILES, options);
  const { graph } = await repo.look();
  expect(graph.edges).toContain('REQUESTS web/p3.js::load server.js::GET /p3 web/p3.js:1');
  expect(graph).toEqual(await alone());
  expect(inWorkers().length).toBeGreaterThan(0);
  expect(new Set(inWorkers()).size).toBe(inWorkers().length);

  const edit = Object.fromEntries(
    PARTS.filter((n) => n % 2).map((n) => [`py/p${n}.py`, 'def make():\n    return 1\n']),
  );
  expect((await repo.write(edit).look()).graph).toEqual(await alone({ ...FILES, ...edit }));
});

test('the files of a worker that dies are resolved all the same', async () => {
  const { options, inWorkers } = watched(2, 'process.exit(1)');
  const { graph, skipped } = await Repo.of(FILES, options).look();
  expect(inWorkers().length).toBeGreaterThan(0);
  expect(skipped).toEqual([]);
  expect(graph).toEqual(await alone());
});

test('a refresh that is cancelled while workers resolve leaves the index usable', async () => {
  const repo = Repo.of(FILES, watched(2).options);
  const controller = new AbortController();
  const onProgress = (phase) => void (phase === 'resolve' && controller.abort());
  await expect(repo.look({ signal: controller.signal, onProgress })).rejects.toThrow(/abort/);
  expect((await repo.look()).graph).toEqual(await alone());
});
