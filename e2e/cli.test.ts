import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { functions, GLOW, HOME, lamp, names, numberedNames, Repo, scratch } from '../packages/review/test/support.js';

const CRG = fileURLToPath(new URL('../packages/cli/bin/run.js', import.meta.url));
const env = { PATH: process.env.PATH, XDG_DATA_HOME: scratch() };
const crg = (cwd: string, ...args: string[]) => spawnSync(CRG, args, { cwd, env, encoding: 'utf8' });

const users = `from home.lamp import glow\n${functions(numberedNames('f', 26), 'glow()')}`;
const repo = Repo.of({ ...HOME, 'use.py': users }).write({ 'home/lamp.py': lamp(2) });

test('a file is relative to the current folder, and text puts the verdict and the seeds first', () => {
  expect(crg(repo.at('home'), 'impact', 'lamp.py', '--format', 'text').stdout.split('\n').slice(0, 3)).toEqual([
    'Wide blast radius: 27 impacted symbols',
    '  1. function glow (score 1.00)  home/lamp.py:1',
    '  2. function evening (score 0.50)  home/room.py:4',
  ]);
});

test("a pipe gets JSON, and code-review-graph's flags work", () => {
  const impact = JSON.parse(
    crg(scratch(), 'impact', '--files', 'home/lamp.py', 'use.py', '--max-depth=1', '--repo', repo.root).stdout,
  );
  expect([impact.changed_files, names(impact.impacted_nodes)]).toEqual([
    ['home/lamp.py', 'use.py'],
    ['home/room.py::evening'],
  ]);
  expect(crg(repo.root, 'detect-changes', '--brief', '--churn').stdout).toMatch(
    /^Risk medium[^]*1 commit to its file in 90 days/,
  );
  expect(crg(repo.root, 'update', '-q', '--skip-flows')).toMatchObject({ status: 0, stdout: '' });
});

test('a tripped gate prints its report, and exits with 3', () => {
  const { status, stdout, stderr } = crg(repo.root, 'review', '--fail-on', 'Medium');
  expect([status, names(JSON.parse(stdout).review_priorities), stderr]).toEqual([
    3,
    [GLOW],
    'crg: the gate failed. The risk is medium.\n',
  ]);
  expect(crg(repo.root, 'detect-changes', '--fail-on', 'breaking').status).toBe(0);
});

test.each([
  [['impcat'], 2, 'There is no command "impcat". Did you mean "impact"?'],
  [['impact', '--dept', '1'], 2, 'There is no flag --dept. Did you mean --depth?'],
  [['impact', '--depth', 'far'], 2, '--depth must be a whole number of at least 0, not "far".'],
  [['impact', '--base', '--json'], 2, '--base needs a value.'],
  [['impact', '--engine', 'steam'], 2, 'There is no engine "steam": choose from sql, graph.'],
  [['review', '--max-tokens', '299'], 2, '--max-tokens must be a whole number of at least 300, not 299.'],
  [['query', 'callers_of'], 2, 'TARGET is required. See --help.'],
  [['hubs', 'many'], 2, 'The argument "many" was not expected. See --help.'],
  [['serve', '--tools', 'list_flow_tool'], 2, 'There is no tool "list_flow_tool". Did you mean "list_flows_tool"?'],
  [
    ['tests', '--base', '\u001b[2J'],
    1,
    String.raw`The base "\u001b[2J" is not a commit in this repository. Check its spelling, or fetch it first.`,
  ],
])('%j gets one sentence', (args, status, message) => {
  expect(crg(repo.root, ...args)).toMatchObject({ status, stdout: '', stderr: `crg: ${message}\n` });
});

test('help lists the commands, and the flags of one', () => {
  expect(crg(repo.root, '--help').stdout).toMatch(/detect-changes[^]*serve/);
  expect(crg(repo.root, 'tests', '-h').stdout).toMatch(/--pr=N[^]*--safe/);
});

test("the library's one-call forms answer, and let the process end", () => {
  const script = `const crg = await import('${new URL('../dist/index.js', import.meta.url)}');
    const repoPath = ${JSON.stringify(repo.root)};
    console.log(JSON.stringify([
      (await crg.getImpactRadius({ repoPath, changedFiles: ['home/lamp.py'], maxDepth: 1 })).total_impacted,
      (await crg.detectChanges({ repoPath })).risk_level,
      (await crg.reviewPr({ repoPath, maxDepth: 1 })).callers[0].total,
      (await crg.getHubNodes({ repoPath, topN: 1 })).hub_nodes[0].name,
      await crg.estimateFileTokens({ repoPath }),
    ]));`;
  const { stdout } = spawnSync('node', ['--input-type=module', '-e', script], { env, encoding: 'utf8' });
  expect(JSON.parse(stdout)).toEqual([27, 'medium', 27, 'glow', 7]);
});

test('the command, and a library that it loads after tuning V8, run from compiled code', () => {
  const probe = `const { loadScript, scripts } = require(${JSON.stringify(CRG.replace('run.js', 'script.js'))});
    loadScript('crg.script.js').cli().then(({ main }) => main(['build', '-q']))
      .then(() => console.log(JSON.stringify([...scripts].map(([name, script]) => [name, script.cachedDataRejected]))));`;
  const { stdout } = spawnSync(process.execPath, ['-e', probe], {
    cwd: Repo.of({ 'a.ts': 'f();\n' }).root,
    env,
    encoding: 'utf8',
  });
  expect(JSON.parse(stdout)).toEqual([
    ['crg.script.js', false],
    ['typescript.script.js', false],
  ]);
});

test('the bundle can load the parser of each kind of manifest', () => {
  const manifests = Repo.of(HOME).write({
    'pom.xml': '<project><artifactId>a</artifactId></project>',
    'Cargo.toml': '[package]\nname = "a"\n',
    'package.json': '{}',
    'pnpm-lock.yaml': "lockfileVersion: '9.0'\n",
  });
  expect(JSON.parse(crg(manifests.root, 'detect-changes', '--base', 'HEAD').stdout).warnings).toEqual([]);
});
