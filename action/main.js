import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { CrgError, openRepository } from '../dist/index.js';
import { keepComment } from './comment.js';

const { env } = process;
const EXIT = { failed: 1, usage: 2, gate: 3 };

const input = (name) => env[`INPUT_${name.toUpperCase().replaceAll('-', '_')}`]?.trim() || undefined;

function choiceInput(name, options) {
  const value = input(name)?.toLowerCase() ?? options[0];
  if (!options.includes(value))
    throw new CrgError(`The input ${name} must be one of ${options.join(', ')}, not "${value}".`, 'usage');
  return value;
}

/** A workflow command. Its text is escaped, so that no name in it starts another. */
const annotate = (level, text) => console.log(`::${level}::${text.replace(/[%\r\n]/g, encodeURIComponent)}`);

const hasCommit = (id) => spawnSync('git', ['cat-file', '-e', `${id}^{commit}`], { stdio: 'ignore' }).status === 0;

/** A pull request is read at its own head, so that line numbers are those of its diff. */
function revisionsOf({ pull_request: pull, merge_group: queue, before }) {
  const base = input('base');
  if (!pull)
    return { base: base ?? queue?.base_sha ?? (before && hasCommit(before) ? before : undefined), head: 'HEAD' };
  return {
    base: base ?? pull.base.sha,
    ...(hasCommit(pull.head.sha) ? { head: pull.head.sha } : { prNumber: pull.number }),
  };
}

async function comment(number, report) {
  const target = {
    apiUrl: env.GITHUB_API_URL,
    token: input('github-token'),
    repository: env.GITHUB_REPOSITORY,
    number,
  };
  try {
    await keepComment(target, report);
  } catch (error) {
    const hint = error.status === 403 ? ' The token may be read-only, as it is for a fork.' : '';
    annotate('warning', `The comment was not written; the report is in the job summary.${hint} ${error.message}`);
  }
}

async function review(repository, dir) {
  const risk = choiceInput('fail-on-risk', ['none', 'low', 'medium', 'high', 'critical']);
  const others = ['breaking', 'api', 'unknown'].filter(
    (gate) => choiceInput(`fail-on-${gate}`, ['false', 'true']) === 'true',
  );
  const wantsComment = choiceInput('comment', ['true', 'false']) === 'true';
  const event = JSON.parse(fs.readFileSync(env.GITHUB_EVENT_PATH, 'utf8'));
  const options = {
    ...revisionsOf(event),
    coverage: input('coverage') || undefined,
    maxTokens: input('max-tokens') && Number(input('max-tokens')),
  };

  const packet = await repository.review({ ...options, format: 'markdown', failOn: [...others, risk] });
  const settled = { ...options, base: packet.base, head: packet.head, prNumber: undefined };
  if (input('sarif-file'))
    fs.writeFileSync(input('sarif-file'), (await repository.review({ ...settled, format: 'sarif' })).content);

  const report = `## crg review\n\n${packet.content}`;
  const reportFile = path.join(dir, 'review.md');
  fs.writeFileSync(reportFile, report);
  fs.appendFileSync(env.GITHUB_STEP_SUMMARY, report);
  fs.appendFileSync(
    env.GITHUB_OUTPUT,
    `comment-file=${reportFile}\nverdict=${packet.verdict}\nrisk-level=${packet.risk_level}\nrisk-score=${packet.risk_score}\n`,
  );
  console.log(packet.summary);
  if (wantsComment && event.pull_request) await comment(event.pull_request.number, report);
  if (!packet.gate?.tripped) return;
  annotate('error', `The gate (${packet.gate.fail_on}) failed. ${packet.gate.reason}`);
  process.exitCode = EXIT.gate;
}

let repository;
try {
  const dir = fs.mkdtempSync(path.join(env.RUNNER_TEMP ?? os.tmpdir(), 'crg-'));
  repository = await openRepository('.', { dataDir: env.CRG_DATA_DIR || path.join(dir, 'index') });
  await review(repository, dir);
} catch (error) {
  annotate('error', error.message);
  process.exitCode = error instanceof CrgError ? EXIT[error.code] : EXIT.failed;
} finally {
  await repository?.close();
}
