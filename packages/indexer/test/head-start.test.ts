import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import rust from '@crg/lang-rust';
import { entriesOf, EVENING_CALLS_GLOW, HOME, lamp, PYTHON, Repo, scratch, WORKER_URL } from './support.js';

const PLUGINS_URL = new URL('plugins.js', WORKER_URL).href;

/** Python, whose parser runs `statement` before each file when it is in a worker. */
function pythonThat(statement: string) {
  const module = path.join(scratch(), 'plugin.mjs');
  fs.writeFileSync(
    module,
    `import fs from 'node:fs';
    import { builtInPlugins } from ${JSON.stringify(PLUGINS_URL)};
    const python = builtInPlugins.flatMap((plugin) => plugin.languages ?? []).find(({ id }) => id === 'python');
    const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    async function createParser(tools) {
      const parser = await python.createParser(tools);
      return { parse(path, text) { ${statement}; return parser.parse(path, text); } };
    }
    export default { languages: [{ ...python, createParser }] };`,
  );
  return [{ language: PYTHON, version: '1', moduleUrl: pathToFileURL(module).href }];
}

const inWorkers = (files, languages, workers = 1) => Repo.of(files, { languages, workerUrl: WORKER_URL, workers });
/** Long enough to be a batch of its own. */
const padded = (text: string) => `${text}#${' '.repeat(40_000)}\n`;

test('files are resolved while others are being parsed, each once', async () => {
  const files = { ...HOME, 'x.py': padded(''), 'z.py': 'from home.room import evening\nevening()\n' };
  const resolved: string[] = [];
  // The last parse waits for the sign, so that no machine is too slow. It gives up only if the sign never comes.
  const sign = path.join(scratch(), 'room-is-resolved');
  const [entry] = pythonThat(
    `for (let n = 0; path === 'z.py' && n < 1000 && !fs.existsSync(${JSON.stringify(sign)}); n++) sleep(10)`,
  );
  const isTestFile = (file: string) => {
    resolved.push(file);
    if (file === 'home/room.py') fs.writeFileSync(sign, '');
    return false;
  };
  let resolvedBeforeLastParse: string[] = [];
  const { graph } = await inWorkers(files, [{ ...entry, language: { ...PYTHON, isTestFile } }]).look({
    onProgress: (phase) => void (phase === 'parse' && (resolvedBeforeLastParse = [...resolved])),
  });
  expect(resolvedBeforeLastParse).toContain('home/room.py');
  expect(resolved.sort()).toEqual(Object.keys(files));
  expect(graph).toEqual((await Repo.of(files).look()).graph);
});

test('the calling thread takes a share of the files, empty ones too, and no file is lost', async () => {
  // More text than any pool is sent ahead.
  const large = Array.from({ length: 60 }, (_, n) => [
    `large${n}.py`,
    padded(`from home.room import evening\nevening()\n`),
  ]);
  const files = { ...HOME, ...Object.fromEntries(large), 'y.py': '', 'z.py': '' };
  const sign = path.join(scratch(), 'parsed-here');
  const [entry] = pythonThat(`for (let n = 0; n < 1000 && !fs.existsSync(${JSON.stringify(sign)}); n++) sleep(10)`);
  const createParser = (tools) => (fs.writeFileSync(sign, ''), PYTHON.createParser(tools));
  const languages = [{ ...entry, language: { ...PYTHON, createParser } }];
  const { graph, work } = await Repo.of(files, { languages, workerUrl: WORKER_URL }).look();
  expect(fs.existsSync(sign)).toBe(true);
  expect(work.parsed).toBe(Object.keys(files).length);
  expect(graph).toEqual((await Repo.of(files).look()).graph);
});

test.each([
  ['throws', "throw new Error('no')"],
  ['ends its worker', 'process.exit(1)'],
])('no edge is left to a file whose parser %s', async (_how, failure) => {
  // The package passes the module on, so nothing in a.py's imports says that it needs it.
  const files = {
    ...HOME,
    'a.py': padded('import home\nhome.late.f()\n'),
    'b.py': 'from home import late\nlate.f()\n',
    'home/__init__.py': '',
    'home/late.py': 'def f(): pass\n',
  };
  const { graph, skipped } = await inWorkers(files, pythonThat(`if (path === 'home/late.py') { ${failure} }`)).look();
  expect(skipped.map((file) => file.path)).toEqual(['home/late.py']);
  expect(graph.edges).toContain(EVENING_CALLS_GLOW);
  expect(graph).toEqual((await Repo.of({ ...files, 'home/late.py': '\0' }).look()).graph);
});

test('a file that was taken to exist, and then fails, decides no import', async () => {
  const files = {
    'a.py': 'from z.Lamp import glow\nglow()\n',
    'src/z/Lamp.py': lamp(1),
    'src/z/__init__.py': '',
    'z/Lamp.py': padded(lamp(2)),
    'z/__init__.py': '# Parsed last.\n',
  };
  const { graph } = await inWorkers(
    files,
    pythonThat("if (path === 'z/__init__.py') { sleep(1000); throw new Error('no'); }"),
  ).look();
  expect(graph).toEqual((await Repo.of({ ...files, 'z/__init__.py': '\0' }).look()).graph);
  expect(graph.edges).toContain('CALLS a.py src/z/Lamp.py::glow a.py:2');
});

test('a file that is waited for too long still gets its edges', async () => {
  const files = { 'a.py': padded('import home\nhome.lamp.glow()\n'), 'home/__init__.py': padded(''), ...HOME };
  const { graph } = await inWorkers(files, pythonThat("if (path === 'home/lamp.py') sleep(2500)")).look();
  expect(graph.edges).toContain('CALLS a.py home/lamp.py::glow a.py:2');
  expect(graph).toEqual((await Repo.of(files).look()).graph);
});

test.each([1, 3])('a method that another file adds to a type is found, with %i workers', async (workers) => {
  const files = {
    'Cargo.toml': '[package]\nname = "home"\n',
    'src/lib.rs': 'mod more;\npub struct Lamp;\nfn evening(lamp: Lamp) { lamp.glow(); }\n',
    'src/more.rs': 'use crate::Lamp;\nimpl Lamp { pub fn glow(&self) {} }\n',
  };
  const { graph } = await inWorkers(files, entriesOf(rust.languages!), workers).look();
  expect(graph.edges).toContain('CALLS src/lib.rs::evening src/more.rs::Lamp.glow src/lib.rs:3');
});
