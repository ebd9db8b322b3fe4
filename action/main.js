import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { CrgError, openRepository } from '../dist/index.js';
import { findCheckout } from './checkout.js';
import { keepComment, MAX_REPORT_LENGTH } from './comment.js';
import { revisionsOf } from './revisions.js';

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

const reportOf = (packet) => `## crg review\n\n${packet.content}`;

/** A report that is too long for a comment is made again with a smaller budget, so that it keeps what matters most. */
async function shortened(packet, ask) {
  const excess = reportOf(packet).length / MAX_REPORT_LENGTH;
  return excess > 1 ? shortened(await ask(Math.floor((0.9 * packet.tokens.packet) / excess)), ask) : packet;
}

function comparisonIn(checkout, event) {
  const own = revisionsOf(checkout, event);
  const [base, head] = [input('base') ?? own.base, own.head];
  const fork = checkout.git('merge-base', checkout.commitOf(base) ?? `${head}~1`, head);
  checkout.complete(fork ? [fork, head] : [head]);
  return { base, head };
}

async function review(repository, checkout, event, dir) {
  const risk = choiceInput('fail-on-risk', ['none', 'low', 'medium', 'high', 'critical']);
  const others = ['breaking', 'api', 'unknown'].filter(
    (gate) => choiceInput(`fail-on-${gate}`, ['false', 'true']) === 'true',
  );
  const wantsComment = choiceInput('comment', ['true', 'false']) === 'true';
  const options = {
    ...comparisonIn(checkout, event),
    coverage: input('coverage') && path.resolve(input('coverage')),
    maxTokens: input('max-tokens') && Number(input('max-tokens')),
  };

  const ask = (maxTokens = options.maxTokens) =>
    repository.review({ ...options, maxTokens, format: 'markdown', failOn: [...others, risk] });
  const packet = await ask();
  const sarifFile = input('sarif-file');
  if (sarifFile) {
    fs.mkdirSync(path.dirname(sarifFile), { recursive: true });
    fs.writeFileSync(sarifFile, (await repository.review({ ...options, format: 'sarif' })).content);
  }

  const report = reportOf(packet);
  const reportFile = path.join(dir, 'review.md');
  fs.writeFileSync(reportFile, report);
  fs.appendFileSync(env.GITHUB_STEP_SUMMARY, report);
  fs.appendFileSync(
    env.GITHUB_OUTPUT,
    `comment-file=${reportFile}\nverdict=${packet.verdict}\nrisk-level=${packet.risk_level}\nrisk-score=${packet.risk_score}\n`,
  );
  console.log(packet.summary);
  if (wantsComment && event.pull_request)
    await comment(event.pull_request.number, reportOf(await shortened(packet, ask)));
  if (!packet.gate?.tripped) return;
  annotate('error', `The gate (${packet.gate.fail_on}) failed. ${packet.gate.reason}`);
  process.exitCode = EXIT.gate;
}

let repository;
try {
  const dir = fs.mkdtempSync(path.join(env.RUNNER_TEMP ?? os.tmpdir(), 'crg-'));
  const event = JSON.parse(fs.readFileSync(env.GITHUB_EVENT_PATH, 'utf8'));
  const { pull_request: pull } = event;
  const checkout = findCheckout(path.resolve(input('path') ?? '.'), [env.GITHUB_SHA, pull?.head.sha, pull?.base.sha]);
  repository = await openRepository(checkout.root, { dataDir: env.CRG_DATA_DIR || path.join(dir, 'index') });
  await review(repository, checkout, event, dir);
} catch (error) {
  annotate('error', error.message);
  process.exitCode = error instanceof CrgError ? EXIT[error.code] : EXIT.failed;
} finally {
  await repository?.close();
}
