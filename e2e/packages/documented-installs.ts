import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {
  ENV,
  ROOT,
  SLOW,
  commitAll,
  editedRepository,
  expectMainJob,
  expectPluginsToWork,
  folderOf,
  offerSqliteOf,
  run,
} from './support.js';

/** Runs the first text in that file which matches, as a user who copies it would. */
function runAsWritten(file: string, pattern: RegExp, cwd: string, env: NodeJS.ProcessEnv = {}) {
  return run(cwd, ['sh', '-ec', writtenIn(file, pattern)], env);
}

function writtenIn(file: string, pattern: RegExp) {
  const found = pattern.exec(fs.readFileSync(path.join(ROOT, file), 'utf8'));
  if (!found) throw new Error(`${file} has nothing like ${pattern}.`);
  return found[0];
}

/** A repository of the checkout as it is now, with nothing built. */
function freshClone() {
  const dir = folderOf();
  for (const file of run(ROOT, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']).split('\0')) {
    if (file && fs.existsSync(path.join(ROOT, file))) fs.cpSync(path.join(ROOT, file), path.join(dir, file));
  }
  return commitAll(dir);
}

/** Makes the Node.js in that prefix, and that npm, the ones that `run` finds. */
function useToolchain(nodePrefix: string, npm: number) {
  const home = folderOf({ 'package.json': '{ "private": true }' });
  run(home, ['npm', 'install', `npm@${npm}`]);
  ENV.PATH = [path.join(home, 'node_modules/.bin'), path.join(nodePrefix, 'bin'), ENV.PATH].join(path.delimiter);
  if (fs.existsSync(path.join(nodePrefix, 'include/node'))) ENV.npm_config_nodedir = nodePrefix;
  expect(run(home, ['npm', '--version'])).toMatch(new RegExp(`^${npm}\\.`));
}

/** Every way to install that the docs give. The tests share one clone, so their order counts. */
export function testDocumentedInstalls({ nodePrefix, node, npm }: { nodePrefix: string; node: number; npm: number }) {
  let clone: string;
  const tarball = () =>
    path.join(
      clone,
      fs.readdirSync(clone).find((name) => name.endsWith('.tgz'))!,
    );
  const slowTest = (name: string, body: () => void) => test(name, body, SLOW);

  beforeAll(() => {
    useToolchain(nodePrefix, npm);
    clone = freshClone();
    expect(parseInt(run(clone, ['node', '--print', 'process.versions.node']))).toBe(node);
  }, SLOW);

  slowTest("the README's first command shows a broken use, in text", () => {
    expect(runAsWritten('README.md', /^npm .*/m, clone)).toMatch(/^Broken: 1 broken use\./m);
    offerSqliteOf(clone);
  });

  slowTest("the Action's steps review a change", () => {
    runAsWritten('action.yml', /(?<=run: )npm .*/, clone);
    const summary = path.join(folderOf(), 'summary.md');
    const repo = commitAll(editedRepository());
    runAsWritten('action.yml', /(?<=run: )node .*/, repo, {
      GITHUB_ACTION_PATH: clone,
      GITHUB_WORKSPACE: repo,
      GITHUB_STEP_SUMMARY: summary,
      GITHUB_OUTPUT: path.join(folderOf(), 'outputs'),
      GITHUB_EVENT_PATH: path.join(folderOf({ 'event.json': '{}' }), 'event.json'),
      RUNNER_TEMP: folderOf(),
      INPUT_BASE: 'HEAD~1',
      INPUT_COMMENT: 'false',
    });
    expect(fs.readFileSync(summary, 'utf8')).toContain('glow');
  });

  slowTest("the README's tarball installs globally", () => {
    const prefix = folderOf();
    runAsWritten('README.md', /^npm pack .*/m, clone, { npm_config_prefix: prefix });
    expectMainJob(path.join(prefix, 'bin/crg'));
    expectPluginsToWork(path.join(prefix, 'bin/crg'));
  });

  slowTest('the tarball installs into a project', () => {
    const project = folderOf({ 'package.json': `{ ${writtenIn('docs/packages.md', /"allowScripts": \{.*?\}/)} }` });
    run(project, ['npm', 'install', tarball()]);
    expectMainJob(path.join(project, 'node_modules/.bin/crg'));
  });

  slowTest('an install without its scripts says so in one sentence, whose cure works', () => {
    const prefix = folderOf();
    const crg = path.join(prefix, 'bin/crg');
    run(prefix, ['npm', 'install', '--global', '--ignore-scripts', tarball()], { npm_config_prefix: prefix });
    const { status, stderr } = spawnSync(crg, ['impact'], { cwd: editedRepository(), env: ENV, encoding: 'utf8' });
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^crg: SQLite is not built .*, so run: .*\n$/)]);
    run(folderOf(), ['sh', '-ec', stderr.split('so run: ')[1]]);
    expectMainJob(crg);
  });

  slowTest('the GitLab template installs from a git URL, as the docs do, and reviews', () => {
    const [prefix, repo] = [folderOf(), commitAll(editedRepository())];
    const install = writtenIn('docs/ci.md', /npm install .*(?= "git\+)/);
    expect(writtenIn('docs/packages.md', /npm install [^`]*(?= git\+)/)).toBe(install);
    const env = {
      npm_config_prefix: prefix,
      PATH: path.join(prefix, 'bin') + path.delimiter + ENV.PATH,
      CRG_GIT_URL: `file://${clone}`,
      CI_MERGE_REQUEST_DIFF_BASE_SHA: 'HEAD~1',
    };
    runAsWritten('docs/ci.md', /npm install .*/, repo, env);
    runAsWritten('docs/ci.md', /crg review --base "\$CI_.*/, repo, env);
    expect(fs.readFileSync(path.join(repo, 'review.md'), 'utf8')).toContain('glow');
    expectMainJob(path.join(prefix, 'bin/crg'));
    expectPluginsToWork(path.join(prefix, 'bin/crg'));
  });
}
