import { setTimeout as sleep } from 'node:timers/promises';

/** code-review-graph's own marker, so that its comment is taken over and not doubled. */
const MARKER = '<!-- code-review-graph-report -->';
/** GitHub refuses a comment of more than 65,536 characters. */
export const MAX_REPORT_LENGTH = 65_536 - `${MARKER}\n`.length;
const PAGE_SIZE = 100;
const ATTEMPTS = 3;
const PATIENCE_MS = 30_000;

class ApiError extends Error {
  constructor(status, message) {
    super(`GitHub answered ${status}: ${message}`);
    this.status = status;
  }
}

function client(apiUrl, token) {
  const headers = {
    accept: 'application/vnd.github+json',
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
  };
  return async function request(method, path, body, attempt = 1) {
    const response = await fetch(apiUrl + path, {
      method,
      headers,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const data = await response.json().catch(() => undefined);
    if (response.ok) return data;
    // A POST that failed may still have made its comment, so it is not sent again.
    if (response.status < 500 || method === 'POST' || attempt === ATTEMPTS) {
      throw new ApiError(response.status, data?.message ?? response.statusText);
    }
    await sleep(500 * attempt);
    return request(method, path, body, attempt + 1);
  };
}

/**
 * Anyone can post the marker, so a comment counts only if this token's own account wrote it. A workflow's token is a
 * bot's.
 */
async function findOwnComment(request, commentsPath) {
  const self = await request('GET', '/user').catch(() => undefined);
  const isOwn = ({ user, body }) =>
    body?.startsWith(MARKER) && (self?.login ? user?.login === self.login : user?.type === 'Bot');
  for (let page = 1; ; page++) {
    const comments = await request('GET', `${commentsPath}?per_page=${PAGE_SIZE}&page=${page}`);
    const own = comments.find(isOwn);
    if (own || comments.length < PAGE_SIZE) return own;
  }
}

/** Creates the pull request's one comment, or brings it up to date. */
export async function keepComment({ apiUrl, token, repository, number }, report) {
  const request = client(apiUrl, token);
  const commentsPath = `/repos/${repository}/issues/${number}/comments`;
  const body = `${MARKER}\n${report}`;
  const own = await findOwnComment(request, commentsPath);
  if (!own) await request('POST', commentsPath, { body });
  else if (own.body.trim() !== body.trim())
    await request('PATCH', `/repos/${repository}/issues/comments/${own.id}`, { body });
}
